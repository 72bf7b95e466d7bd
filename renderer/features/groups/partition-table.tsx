import { ArrowUpRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { type GroupDetail, type GroupPartition, partitionKey } from '../../../shared/admin.ts';
import { counted } from '../../../shared/wording.ts';
import { IconButton } from '../../ui/button.tsx';
import { type Column, DataTable, matchesFilter } from '../../ui/data-table.tsx';
import { openTopicTab } from '../tabs/actions.ts';
import { type History, STUCK_MS, standingMs } from './history.ts';
import { describeElapsed, describeHeldBack, describeLag } from './wording.ts';

/** Past one commit of a consumer with default settings. */
const STANDING_MS = 8000;
/** The record and enough of what follows it, without reading a backlog of millions. */
const OFFSETS_OPENED = 1000n;

interface PartitionTableProps {
  readonly connectionId: string;
  readonly detail: GroupDetail;
  readonly history: History;
  readonly filter: string;
}

function openRecord(connectionId: string, { topic, partition }: GroupPartition, offset: string): void {
  const to = { kind: 'offset', offset: String(BigInt(offset) + OFFSETS_OPENED) } as const;
  openTopicTab(connectionId, topic, { range: { from: { kind: 'offset', offset }, to, partitions: [partition] } });
}

function Status({ row, stood }: { row: GroupPartition; stood: number }): ReactNode {
  const { problem, committed, first = '0', end = '0', lag } = row;
  if (problem) return <span className="tone-danger">{problem}</span>;
  if (committed === undefined) return <span className="muted">No commit</span>;
  const lost = Number(BigInt(first) - BigInt(committed));
  const warning = [
    lost > 0 && `${counted(lost, 'offset')} deleted unread`,
    BigInt(committed) > BigInt(end) && 'Committed past the end',
    describeHeldBack(lag),
  ].find(Boolean);
  return (
    <span className="group-status">
      {stood >= STUCK_MS && <span className="group-stuck">Stuck for {describeElapsed(stood)}</span>}
      {stood >= STANDING_MS && stood < STUCK_MS && (
        <span className="muted">Not moved for {describeElapsed(stood)}</span>
      )}
      {warning && <span className="tone-warning">{warning}</span>}
    </span>
  );
}

export function PartitionTable({ connectionId, detail, history, filter }: PartitionTableProps): ReactNode {
  const clients = new Map(
    detail.members?.map(({ memberId, instanceId, clientId }) => [memberId, instanceId ?? clientId]),
  );
  const owner = ({ memberId }: GroupPartition): string => (memberId && (clients.get(memberId) || memberId)) ?? '–';
  const columns: Column<GroupPartition>[] = [
    { title: 'Topic', cell: ({ topic }) => topic, sortBy: ({ topic }) => topic },
    { title: 'Partition', width: 76, numeric: true, cell: ({ partition }) => partition },
    { title: 'Committed', width: 104, numeric: true, cell: ({ committed }) => committed ?? '–' },
    { title: 'End', width: 104, numeric: true, cell: ({ end }) => end ?? '–' },
    {
      title: 'Lag',
      width: 92,
      numeric: true,
      cell: ({ lag }) => <span className={lag?.count ? undefined : 'muted'}>{describeLag(lag)}</span>,
      sortBy: ({ lag }) => lag?.count ?? -1,
    },
    { title: 'Member', width: 96, cell: owner, sortBy: owner },
    {
      title: 'Status',
      cell: (row) => <Status row={row} stood={standingMs(history, row)} />,
      sortBy: (row) => -standingMs(history, row),
    },
    {
      title: 'Next record',
      heading: 'Next',
      width: 50,
      cell: ({ next, ...row }) =>
        next !== undefined && (
          <IconButton
            label="Next record"
            icon={ArrowUpRight}
            title={`Open the first record that the group has not committed, at offset ${next}`}
            onClick={() => openRecord(connectionId, row, next)}
          />
        ),
    },
  ];
  return (
    <DataTable
      label="Lag by partition"
      columns={columns}
      rows={detail.partitions.filter((row) => matchesFilter(filter, row.topic, row.memberId, owner(row)))}
      rowKey={partitionKey}
      empty={
        detail.partitions.length > 0
          ? 'No partition matches the filter.'
          : 'No committed offsets or assigned partitions.'
      }
    />
  );
}
