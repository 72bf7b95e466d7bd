import { Radio, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive } from '../../../shared/run.ts';
import type { ViewTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import { Segments } from '../../ui/segments.tsx';
import { ExportBanner } from '../export/export-banner.tsx';
import { ExportButton } from '../export/export-button.tsx';
import { FeedResultButton } from '../feldera-feed/feed-button.tsx';
import { WithInspector } from '../results/with-inspector.tsx';
import { stopRun, useRun } from '../runs/store.ts';
import { SaveSnapshotButton } from '../snapshots/save-button.tsx';
import { StatusBar } from '../status/status-bar.tsx';
import { updateTab } from '../tabs/actions.ts';
import { NotLoaded } from '../tabs/asleep.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { listen, showViewAs, viewTitle } from './actions.ts';

const FORMS = { table: 'Table', changes: 'Changes' } as const;

export function ViewTabView({ tab }: { tab: ViewTab }): ReactNode {
  const inFront = useInFront();
  const running = useRun(tab.id, ({ status }) => isActive(status.phase));
  const hasRows = useRun(tab.id, ({ status }) => status.rowCount > 0);
  const begin = (): void => void listen(tab);
  const stop = (): void => stopRun(tab.id);
  useCommand('run', begin, inFront && !running);
  useCommand('stop', stop, inFront && running === true);

  function choose(form: string): void {
    const as = form === FORMS.table ? 'table' : 'changes';
    if (as === tab.as) return;
    // The server may be unable to send these rows again.
    if (hasRows) {
      showViewAs(tab, as);
      return;
    }
    const isRenamed = tab.title !== viewTitle(tab.view, tab.as);
    updateTab(tab.id, { as, title: isRenamed ? tab.title : viewTitle(tab.view, as) });
    if (running) void listen({ ...tab, as });
  }

  return (
    <div className="column">
      <div className="bar toolbar">
        <Button
          variant="primary"
          icon={Radio}
          title={`Listen afresh (${shortcutLabel('run')})`}
          disabled={running}
          onClick={begin}
        >
          Listen
        </Button>
        <Button
          icon={Square}
          title={`Stop listening and keep the rows (${shortcutLabel('stop')})`}
          disabled={!running}
          onClick={stop}
        >
          Stop
        </Button>
        <span className="divider" />
        <Segments label="Show as" options={Object.values(FORMS)} value={FORMS[tab.as]} onChange={choose} />
        <span className="fill muted truncate">
          {tab.view} in {tab.pipeline}
        </span>
        <SaveSnapshotButton tab={tab} />
        <FeedResultButton tab={tab} />
        <ExportButton tab={tab} />
      </div>
      <ExportBanner tabId={tab.id} />
      {running === undefined ? (
        <div className="fill">
          <NotLoaded verb="Listen to" subject={tab.view} onLoad={begin} />
        </div>
      ) : (
        <WithInspector tab={tab} />
      )}
      <StatusBar tabId={tab.id} />
    </div>
  );
}
