import type { ReactNode } from 'react';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Popover } from '../../ui/popover.tsx';
import { useBrowse } from '../runs/store.ts';
import { Count, ProblemCount, StatusFrame } from '../status/status-bar.tsx';
import { coverageOf, describeScope } from './coverage.ts';
import { CoverageReport } from './coverage-report.tsx';

export function RecordsStatus({ tab }: { tab: TopicTab }): ReactNode {
  const run = useBrowse(tab.id, (whole) => whole);
  if (!run?.status.browse) return <StatusFrame run={run}>{null}</StatusFrame>;
  const { range } = run.request;
  const { heldBack } = coverageOf(run.status.browse.partitions);
  const opensCoverage = (trigger: ReactNode): ReactNode => (
    <Popover label="Coverage" className="coverage-popover" trigger={trigger}>
      {() => <CoverageReport tab={tab} run={run} />}
    </Popover>
  );
  return (
    <StatusFrame run={run}>
      {heldBack > 0 &&
        opensCoverage(
          <button type="button" className="status-problems held-back" title="Offsets behind an open transaction">
            <Count count={heldBack} label="held back" />
          </button>,
        )}
      {opensCoverage(
        <button type="button" className="status-range truncate" title="What has been read of each partition">
          {describeScope(range)}
          {range.to.kind === 'live' && ', then live'}
        </button>,
      )}
      <Count count={run.status.counts.read} label="read" />
      {/* Records are decoded only as they are searched or shown, so a zero would prove nothing. */}
      {run.status.counts.undecodable > 0 && <ProblemCount key={run.id} run={run} kind="undecodable" />}
    </StatusFrame>
  );
}
