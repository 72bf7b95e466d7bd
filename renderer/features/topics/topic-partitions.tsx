import type { ReactNode } from 'react';
import type { PartitionDetail } from '../../../shared/admin.ts';
import { SANDBOX } from '../../../shared/connections.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { PolledView } from '../tabs/polled-view.tsx';
import { usePolled } from '../tabs/use-polled.ts';

const REFRESH_MS = 5000;

function span({ offsets }: PartitionDetail): number {
  return offsets ? Number(BigInt(offsets.highWatermark) - BigInt(offsets.first)) : 0;
}

function offsetColumn(
  title: string,
  field: keyof NonNullable<PartitionDetail['offsets']>,
  help: string,
): Column<PartitionDetail> {
  return { title, help, width: 122, numeric: true, cell: ({ offsets }) => offsets?.[field] ?? '–' };
}

const PARTITION: Column<PartitionDetail> = {
  title: 'Partition',
  width: 88,
  cell: ({ partition }) => partition,
  sortBy: ({ partition }) => partition,
};

const REPLICATION: readonly Column<PartitionDetail>[] = [
  { title: 'Leader', width: 72, cell: ({ leader }) => leader ?? '–', sortBy: ({ leader }) => leader ?? -1 },
  { title: 'Replicas', width: 84, cell: ({ replicas }) => replicas.join(', ') },
  { title: 'In sync', width: 84, cell: ({ inSync }) => inSync.join(', ') || '–' },
  { title: 'Offline', width: 66, cell: ({ offline }) => offline.join(', ') || '–' },
];

const OFFSETS: readonly Column<PartitionDetail>[] = [
  offsetColumn('First offset', 'first', 'The oldest that is retained'),
  offsetColumn('Last stable', 'lastStable', 'Where a read of committed records ends'),
  offsetColumn('High watermark', 'highWatermark', 'The offset that follows the last replicated record'),
  {
    title: 'Offsets',
    help: 'At most this many records: compaction and transaction markers leave gaps',
    width: 116,
    numeric: true,
    cell: (row) => (row.offsets ? groupDigits(span(row)) : '–'),
    sortBy: span,
  },
  { title: 'Status', cell: (row) => <Status {...row} />, sortBy: (row) => (row.problem ? 0 : isShort(row) ? 1 : 2) },
];

function isShort({ inSync, replicas }: PartitionDetail): boolean {
  return inSync.length < replicas.length;
}

function Status(row: PartitionDetail): ReactNode {
  if (row.problem) return <span className="tone-danger">{row.problem}</span>;
  const isHeld = row.offsets?.lastStable !== row.offsets?.highWatermark;
  const notes = [isShort(row) && 'Under-replicated', isHeld && 'Open transaction'];
  return <span className="tone-warning">{notes.filter(Boolean).join(', ')}</span>;
}

function summarize(partitions: readonly PartitionDetail[]): string {
  const offsets = partitions.reduce((sum, row) => sum + span(row), 0);
  const unread = partitions.filter(({ problem }) => problem).length;
  const short = partitions.filter(isShort).length;
  return [
    counted(partitions.length, 'partition'),
    counted(offsets, 'offset'),
    short > 0 && `${groupDigits(short)} under-replicated`,
    unread > 0 && `${groupDigits(unread)} unavailable`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function TopicPartitions({ tab: { connectionId, topic } }: { tab: TopicTab }): ReactNode {
  const polled = usePolled('topic.partitions', { connectionId, topic }, { everyMs: REFRESH_MS });
  const inSandbox = connectionId === SANDBOX.id;
  return (
    <PolledView connectionId={connectionId} polled={polled} subject="partitions">
      {(partitions) => (
        <>
          <div className="bar slim admin-bar">
            <span className="fill truncate">{summarize(partitions)}</span>
            {inSandbox && (
              <span className="muted truncate">The Sandbox has no brokers, so no leaders or replicas.</span>
            )}
          </div>
          <div className="fill">
            <DataTable
              label="Partitions"
              columns={[PARTITION, ...(inSandbox ? [] : REPLICATION), ...OFFSETS]}
              rows={partitions}
              rowKey={({ partition }) => partition}
            />
          </div>
        </>
      )}
    </PolledView>
  );
}
