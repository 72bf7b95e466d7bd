import { HardDriveDownload, Inbox, Radio, SearchX } from 'lucide-react';
import type { ReactNode } from 'react';
import { isActive } from '../../../shared/run.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { EmptyState, ErrorState, LoadingState, Spinner } from '../../ui/states.tsx';
import { EnterSecretsButton } from '../connections/enter-secrets-button.tsx';
import type { Browse } from '../runs/store.ts';
import { coverageOf } from './coverage.ts';
import { CoverageReport } from './coverage-report.tsx';
import { narrows } from './request.ts';
import { readFirstRecords, readRecords } from './store.ts';

const READ_TO_THE_END = "Timestamps can go backwards, so a span is looked for up to the topic's end.";

function heading({ request, status: { phase, browse } }: Browse): [icon: ReactNode, title: string] {
  const searching = narrows(request);
  if (phase.kind === 'live') {
    return searching
      ? [<SearchX key="icon" />, 'Not found, and watching new records']
      : [<Radio key="icon" />, 'No records yet, and watching for new ones'];
  }
  if (isActive(phase))
    return [!browse?.paused && <Spinner key="icon" />, searching ? 'No match so far' : 'No records so far'];
  const partly = phase.kind === 'stopped' && (!browse || coverageOf(browse.partitions).unread > 0);
  if (searching) return [<SearchX key="icon" />, partly ? 'Not found in the part that was read' : 'Not found'];
  return [<Inbox key="icon" />, partly ? 'Stopped before the first record' : 'No records in this range'];
}

export function NoRecords({ tab, run }: { tab: TopicTab; run: Browse }): ReactNode {
  const { phase, browse } = run.status;
  if (phase.kind === 'failed' && phase.error.code === 'LARGE_READ') {
    return (
      <EmptyState
        icon={HardDriveDownload}
        title={phase.error.message}
        hint={`${run.request.range.to.kind === 'time' ? READ_TO_THE_END : ''} ${phase.error.hint ?? ''}`}
      >
        <Button variant="primary" onClick={() => readRecords(tab, { allowLargeRead: true })}>
          Read anyway
        </Button>
        <Button onClick={() => readFirstRecords(tab)}>
          Pause at the first {narrows(run.request) ? 'match' : 'records'}
        </Button>
      </EmptyState>
    );
  }
  if (phase.kind === 'failed') {
    return (
      <ErrorState error={phase.error}>
        <EnterSecretsButton connectionId={tab.connectionId} error={phase.error} />
        <Button onClick={() => readRecords(tab)}>Try again</Button>
      </ErrorState>
    );
  }
  const reading = isActive(phase) && phase.kind !== 'live';
  if (reading && !(browse && narrows(run.request))) {
    return <LoadingState label={phase.kind === 'starting' ? 'Connecting…' : 'Reading…'} />;
  }
  const [icon, title] = heading(run);
  return (
    <div className="state no-records" aria-busy={reading}>
      {icon}
      <p className="state-title">{title}</p>
      <CoverageReport tab={tab} run={run} />
    </div>
  );
}
