import type { ReactNode } from 'react';
import { isActive } from '../../../shared/run.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { Popover } from '../../ui/popover.tsx';
import { type Browse, stopRun } from '../runs/store.ts';
import { coverageOf, describeScope, fractionRead } from './coverage.ts';
import { CoverageReport, WholeTopicButton } from './coverage-report.tsx';
import { isWholeTopic } from './request.ts';

/** More than this would each be thinner than a pixel. */
const MOST_BARS = 128;

/** Above the matches: how many there are, where they were looked for, and how far each partition has got. */
export function SearchSummary({ tab, run }: { tab: TopicTab; run: Browse }): ReactNode {
  const { phase, rowCount, counts, browse } = run.status;
  const { range } = run.request;
  const partitions = browse?.partitions ?? [];
  const { unread, unreadable } = coverageOf(partitions);
  const reading = isActive(phase) && phase.kind !== 'live';
  const gap =
    !isActive(phase) && unread > 0 ? 'Stopped early' : unreadable.length > 0 && 'Some partitions cannot be read';
  const bars = (
    <button type="button" className="partition-bars" aria-label="Progress by partition" title="Progress by partition">
      {partitions.slice(0, MOST_BARS).map((progress) => (
        <span key={progress.partition} data-problem={progress.problem !== undefined}>
          <span style={{ scale: `${fractionRead(progress)} 1` }} />
        </span>
      ))}
    </button>
  );
  return (
    <section
      className="bar slim search-summary"
      aria-label="Matches"
      data-partial={Boolean(gap) || !isWholeTopic(range)}
    >
      <strong>
        {groupDigits(rowCount)} {rowCount === 1 ? 'match' : 'matches'}
        {reading && ' so far'}
      </strong>
      <span className="muted truncate">
        in {counted(counts.read, 'record')} · {describeScope(range)}
      </span>
      {gap && <strong className="search-gap">{gap}</strong>}
      {!isWholeTopic(range) && <WholeTopicButton tab={tab} />}
      <span className="fill" />
      {reading && <Button onClick={() => stopRun(tab.id)}>Stop searching</Button>}
      <Popover label="Coverage" className="coverage-popover" trigger={bars}>
        {() => <CoverageReport tab={tab} run={run} />}
      </Popover>
    </section>
  );
}
