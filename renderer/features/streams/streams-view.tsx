import './streams.css';
import { KeyRound } from 'lucide-react';
import { type ReactNode, useRef, useState } from 'react';
import type { FoundStreams, StreamQuery } from '../../../shared/calls/streams.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import type { StreamsTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import type { RowRange } from '../../ui/data-table.tsx';
import { EmptyState, ErrorState, LoadingState } from '../../ui/states.tsx';
import { EnterSecretsButton } from '../connections/enter-secrets-button.tsx';
import { useConnections } from '../connections/store.ts';
import { openStreamTab } from '../events/actions.ts';
import { updateTab } from '../tabs/actions.ts';
import { IndexNote } from './index-note.tsx';
import { QueryBar } from './query-bar.tsx';
import { ScanSummary } from './scan-summary.tsx';
import { StreamTable } from './stream-table.tsx';
import { useFound } from './use-found.ts';
import { type ShownLookUp, useLookUp } from './use-look-up.ts';

const EVERY_STREAM: StreamQuery = {};
const TOP: RowRange = { start: 0, end: 0 };

function whyEmpty({ phase, coverage }: ShownLookUp, { name, category, type, changedWithinMs }: StreamQuery): string {
  if (phase.kind === 'scanning') return 'Looking…';
  if (!coverage.complete) return 'No match so far. Look further back, or open a stream by its exact name.';
  if (category || type) return 'No stream matches. A category or an event type must be given whole, in its own case.';
  return name || changedWithinMs ? 'No stream matches.' : 'No streams yet. Open one by name to append its first event.';
}

/** Goes on with where the scan has looked. */
function describeCount(
  { total, fromIndexes }: Pick<FoundStreams, 'total' | 'fromIndexes'> = { total: 0, fromIndexes: 0 },
): string {
  const all = counted(total, 'stream');
  if (fromIndexes === 0) return all;
  return `${all}: ${groupDigits(fromIndexes)} from a projection, and ${groupDigits(total - fromIndexes)}`;
}

export function StreamsView({ tab: { id, connectionId, query = EVERY_STREAM } }: { tab: StreamsTab }): ReactNode {
  // An edited connection may lead to another store.
  const connection = useConnections().find((each) => each.id === connectionId);
  const lookUp = useLookUp(connection, (runId) => window.riffle.call('streams.find', { runId, connectionId }));
  const [range, setRange] = useState(TOP);
  const found = useFound(lookUp, query, range.start);
  const list = useRef<HTMLDivElement>(null);
  const error = lookUp.phase.kind === 'failed' ? lookUp.phase.error : undefined;
  const refused = error?.code === 'FORBIDDEN';
  // A user who is refused $all may still be granted a projection's stream.
  const hasList =
    lookUp.coverage.examined > 0 || found?.indexes.some(({ state }) => state === 'whole') || Boolean(found?.total);

  const body = (): ReactNode => {
    if (refused && !hasList) {
      return (
        <EmptyState
          icon={KeyRound}
          title="Open a stream by its name"
          hint="Listing streams means reading $all, which this user may not do. Type the exact name above, and press Enter."
        />
      );
    }
    if (error && !hasList) {
      return (
        <ErrorState error={error}>
          <EnterSecretsButton connectionId={connectionId} error={error} />
          <Button onClick={lookUp.restart}>Try again</Button>
        </ErrorState>
      );
    }
    if (!found) return <LoadingState label="Looking for streams…" />;
    return (
      <StreamTable
        key={lookUp.runId}
        connectionId={connectionId}
        found={found}
        range={range}
        onRange={setRange}
        empty={whyEmpty(lookUp, query)}
      />
    );
  };

  return (
    <div className="column streams-view">
      <QueryBar
        query={query}
        found={found}
        nameOnly={refused && !hasList && !query.category && !query.type}
        onChange={(change) => {
          updateTab(id, { query: { ...query, ...change } });
          list.current?.querySelector('.data-table')?.scrollTo({ top: 0 });
        }}
        onOpenName={(name) => name && openStreamTab(connectionId, name)}
        onEnterList={() => list.current?.querySelector<HTMLElement>('tr[tabindex]')?.focus()}
        onRefresh={lookUp.restart}
      />
      {(hasList || !error) && <ScanSummary {...lookUp}>{describeCount(found)}</ScanSummary>}
      {error && hasList && <Banner tone={refused ? 'info' : 'error'} {...error} />}
      <div ref={list} className="fill">
        {body()}
      </div>
      {found && hasList && <IndexNote found={found} />}
    </div>
  );
}
