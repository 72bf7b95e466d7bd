import type { ReactNode } from 'react';
import { type GroupDetail, type GroupMember, type Lag, totalLag } from '../../../shared/admin.ts';
import { type Column, DataTable, matchesFilter } from '../../ui/data-table.tsx';
import { describeLag, describeType } from './wording.ts';

interface Row extends GroupMember {
  readonly assigned: string;
  readonly lag?: Lag;
}

const COLUMNS: readonly Column<Row>[] = [
  {
    title: 'Client',
    width: 200,
    cell: ({ clientId, instanceId }) => (instanceId ? `${clientId} (${instanceId})` : clientId),
    sortBy: ({ clientId }) => clientId,
  },
  { title: 'Host', width: 130, cell: ({ host }) => host, sortBy: ({ host }) => host },
  {
    title: 'Lag',
    width: 104,
    numeric: true,
    cell: ({ lag }) => describeLag(lag),
    sortBy: ({ lag }) => lag?.count ?? -1,
  },
  { title: 'Assignment', cell: ({ assigned }) => assigned || <span className="muted">None</span> },
  { title: 'Member id', width: 200, cell: ({ memberId }) => <span className="muted">{memberId}</span> },
];

/** "orders: 0, 1; refunds: 2" */
function describeAssignment({ assignment }: GroupMember): string {
  const ordered = assignment.toSorted((a, b) => a.partition - b.partition);
  const partitionsOf = (name: string): number[] =>
    ordered.filter(({ topic }) => topic === name).map(({ partition }) => partition);
  const topics = [...new Set(assignment.map(({ topic }) => topic))].sort();
  return topics.map((topic) => `${topic}: ${partitionsOf(topic).join(', ')}`).join('; ');
}

function whyNone({ members, problem, type }: GroupDetail): string {
  if (!members) return problem ?? `Riffle cannot list the members of a ${describeType(type)} group.`;
  return members.length > 0 ? 'No member matches the filter.' : 'No consumer is in this group now.';
}

export function MemberTable({ detail, filter }: { detail: GroupDetail; filter: string }): ReactNode {
  const rows = (detail.members ?? [])
    .map(
      (member): Row => ({
        ...member,
        assigned: describeAssignment(member),
        lag: totalLag(detail.partitions.filter(({ memberId }) => memberId === member.memberId)),
      }),
    )
    .filter((row) => matchesFilter(filter, row.clientId, row.instanceId, row.host, row.memberId, row.assigned))
    .sort((a, b) => (a.memberId < b.memberId ? -1 : 1));
  return (
    <DataTable
      label="Members"
      columns={COLUMNS}
      rows={rows}
      rowKey={({ memberId }) => memberId}
      empty={whyNone(detail)}
    />
  );
}
