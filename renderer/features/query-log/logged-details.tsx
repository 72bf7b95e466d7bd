import { Bookmark, Play, SquareTerminal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import type { LoggedQuery } from '../../../shared/calls/query-log.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { Facts } from '../../ui/facts.tsx';
import { ConnectionBand } from '../connections/colour.tsx';
import { useConnections } from '../connections/store.ts';
import { LANGUAGE_LABELS } from '../fluent/language-switch.tsx';
import { QueryCode } from '../query/query-code.tsx';
import { describeRangeAndPartitions } from '../query/range-text.ts';
import { openQueryTab } from '../query/run-tab.ts';
import { showDialog } from '../saved-queries/actions.ts';
import { describeChoices } from '../snapshots/wording.ts';
import { useInFront } from '../tabs/in-front.ts';
import { useWorkspace } from '../workspace/store.ts';
import { fieldsOf, runAgain } from './actions.ts';
import { whyNotAgain } from './obstacle.ts';

/** Colouring a very long text would hold the window up. */
const SHOWN_LENGTH = 20_000;

export function LoggedDetails({ query, onDelete }: { query: LoggedQuery; onDelete: () => void }): ReactNode {
  const { settings, preamble = '', text, error } = query;
  const connection = useConnections().find(({ id }) => id === query.connectionId);
  const settingsKey = useWorkspace((state) => state.status.settingsKeys[query.connectionId]);
  const obstacle = whyNotAgain(query, connection && { settingsKey });
  const save = (): void => showDialog({ kind: 'save', query: fieldsOf(query) });
  const inFront = useInFront();
  useCommand('run', () => runAgain(query), inFront && !obstacle);
  useCommand('save', save, inFront);
  const whole = preamble + text;
  const onSnapshots = readsSnapshots(settings.language);
  const isLive = settings.range.to.kind === 'live' && !onSnapshots;
  const range = describeRangeAndPartitions(settings.range) + (isLive ? ', then live' : '');
  const variables = Object.entries(settings.variables ?? {}).map((pair) => pair.join(' = '));
  return (
    <section className="logged-details" aria-label="Selected query">
      <ConnectionBand connectionId={query.connectionId} />
      <div className="bar">
        <Button
          variant="primary"
          icon={Play}
          title={`In a new tab (${shortcutLabel('run')})`}
          disabled={obstacle !== undefined}
          onClick={() => runAgain(query)}
        >
          Run again
        </Button>
        <Button
          icon={SquareTerminal}
          title="In a new tab, without running it (Enter)"
          onClick={() => openQueryTab(fieldsOf(query))}
        >
          Open
        </Button>
        <Button
          variant="quiet"
          icon={Bookmark}
          title={`Keep it in the workspace (${shortcutLabel('save')})`}
          onClick={save}
        >
          Save…
        </Button>
        <span className="fill" />
        <Button variant="quiet" icon={Trash2} title="Take it out of the history (Delete)" onClick={onDelete}>
          Delete
        </Button>
      </div>
      {error && <Banner tone="error" message={error} />}
      {obstacle && <Banner tone="info" {...obstacle} />}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it */}
      <div className="logged-text" tabIndex={0}>
        <Facts
          facts={{
            Connection: query.connectionName,
            Language: LANGUAGE_LABELS[settings.language ?? 'ksql'],
            Pipeline: settings.pipeline,
            Range: settings.pipeline === undefined && connection?.kind !== 'ksqldb' ? range : undefined,
            Records: onSnapshots && settings.snapshots ? describeChoices(settings.snapshots) : undefined,
            'Time field': settings.timeField,
            Variables: variables.join(', ') || undefined,
          }}
        />
        <QueryCode
          text={whole.length > SHOWN_LENGTH ? `${whole.slice(0, SHOWN_LENGTH)}…` : whole}
          language={settings.language}
        />
      </div>
    </section>
  );
}
