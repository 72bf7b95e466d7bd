import { type ReactNode, useState } from 'react';
import type { PartitionProgress } from '../../../shared/browse.ts';
import { isActive } from '../../../shared/run.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { formatShortTime, timeZone } from '../../lib/format.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { describePartitions } from '../query/range-text.ts';
import type { Browse } from '../runs/store.ts';
import { ProblemsDialog } from '../status/problems-dialog.tsx';
import { updateTab } from '../tabs/actions.ts';
import { coverageOf, describeOffsets, describeScope, fractionRead } from './coverage.ts';
import { isWholeTopic, narrows, unchosenRange } from './request.ts';
import { changeTopicView, readRecords } from './store.ts';

interface Props {
  readonly tab: TopicTab;
  readonly run: Browse;
}

/** What a read has looked at, and every way in which a record could have escaped it. */
export function CoverageReport({ tab, run }: Props): ReactNode {
  const { request, status } = run;
  const partitions = status.browse?.partitions ?? [];
  const { read, unread, heldBack, unreadable, oldestTime, trimmed } = coverageOf(partitions);
  const [listing, setListing] = useState(false);
  const endedEarly = !isActive(status.phase) && status.phase.kind !== 'done' && (unread > 0 || partitions.length === 0);
  return (
    <section className="coverage" aria-label="Coverage">
      <p className="muted prose">
        {counted(status.counts.read, 'record')} read, over {counted(read, 'offset')} in{' '}
        {counted(partitions.length, 'partition')}.{' '}
        {oldestTime !== undefined &&
          `The oldest retained record is from ${formatShortTime(oldestTime)} ${timeZone()}. `}
        {trimmed && 'Earlier records have been deleted.'}
      </p>
      {endedEarly && (
        <Banner
          tone="warning"
          message={`Stopped early${unread > 0 ? `, with ${counted(unread, 'offset')} not read` : ''}.`}
        >
          <Button onClick={() => readRecords(tab)}>Read again</Button>
        </Banner>
      )}
      {narrows(request) && !isWholeTopic(request.range) && (
        <Banner tone="warning" message={`Only this range is covered: ${describeScope(request.range)}.`}>
          <WholeTopicButton tab={tab} />
        </Banner>
      )}
      {heldBack > 0 && (
        <Banner tone="warning" message={`An open transaction holds back ${counted(heldBack, 'offset')}.`}>
          <Button onClick={() => updateTab(tab.id, { uncommitted: true })}>Include uncommitted</Button>
        </Banner>
      )}
      {unreadable.length > 0 && (
        <Banner tone="error" message={`Riffle cannot read ${describePartitions(unreadable)}.`} />
      )}
      {status.counts.undecodable > 0 && (
        <Banner tone="warning" message={`${counted(status.counts.undecodable, 'record')} could not be decoded.`}>
          <Button onClick={() => setListing(true)}>List them</Button>
        </Banner>
      )}
      {request.filters.length > 0 && (
        <Banner tone="info" message={`Records must pass ${counted(request.filters.length, 'filter')}.`}>
          <Button onClick={() => changeTopicView(tab, () => ({ filters: [] }))}>Remove filters</Button>
        </Banner>
      )}
      {partitions.length > 0 && <PartitionTable partitions={partitions} />}
      {listing && <ProblemsDialog run={run} kind="undecodable" onClose={() => setListing(false)} />}
    </section>
  );
}

export function WholeTopicButton({ tab }: { tab: TopicTab }): ReactNode {
  return <Button onClick={() => updateTab(tab.id, unchosenRange(tab))}>Search the whole topic</Button>;
}

const COLUMNS: readonly Column<PartitionProgress>[] = [
  { title: 'Partition', width: 80, cell: ({ partition }) => partition },
  {
    title: 'Progress',
    width: 84,
    cell: (progress) => <progress aria-label={`Partition ${progress.partition}`} value={fractionRead(progress)} />,
  },
  { title: 'Offsets read', cell: ({ start, position }) => describeOffsets(start, position) },
  {
    title: 'Found',
    width: 80,
    numeric: true,
    cell: ({ matched }) => groupDigits(matched),
    sortBy: ({ matched }) => matched,
  },
  {
    title: 'Oldest retained',
    width: 176,
    cell: ({ oldest }) => oldest?.time !== undefined && formatShortTime(oldest.time),
  },
];

const NOT_READ: Column<PartitionProgress> = {
  title: 'Not read',
  cell: ({ problem, heldBack }) => problem ?? (heldBack && `${describeOffsets(heldBack.from, heldBack.to)} held back`),
};

function PartitionTable({ partitions }: { partitions: readonly PartitionProgress[] }): ReactNode {
  const columns = partitions.some(({ heldBack, problem }) => heldBack || problem) ? [...COLUMNS, NOT_READ] : COLUMNS;
  return (
    <DataTable label="Partitions read" columns={columns} rows={partitions} rowKey={({ partition }) => partition} />
  );
}
