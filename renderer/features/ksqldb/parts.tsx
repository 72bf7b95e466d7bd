import type { ReactNode } from 'react';
import type { ServerField, ServerLag } from '../../../shared/ksqldb.ts';
import { typeName } from '../../../shared/types.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { CopyButton } from '../../ui/copy-button.tsx';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { behind } from './lag.ts';
import { RoleMark } from './marks.tsx';

export const REFRESH_MS = 5000;

const FIELD_COLUMNS: readonly Column<ServerField>[] = [
  {
    title: 'Column',
    width: 260,
    cell: ({ name, role }) => (
      <>
        {name} <RoleMark role={role} />
      </>
    ),
    sortBy: ({ name }) => name,
  },
  { title: 'Type', cell: ({ type }) => <span title={typeName(type)}>{typeName(type)}</span> },
];

export function FieldTable({ fields }: { fields: readonly ServerField[] }): ReactNode {
  return <DataTable label="Columns" columns={FIELD_COLUMNS} rows={fields} rowKey={({ name }) => name} />;
}

const LAG_COLUMNS: readonly Column<ServerLag>[] = [
  { title: 'Consumer group', cell: ({ group }) => <span title={group}>{group}</span>, sortBy: ({ group }) => group },
  { title: 'Topic', width: 160, cell: ({ topic }) => <span title={topic}>{topic}</span>, sortBy: ({ topic }) => topic },
  { title: 'Partition', width: 84, numeric: true, cell: (row) => row.partition, sortBy: (row) => row.partition },
  { title: 'First offset', width: 110, numeric: true, cell: ({ start }) => start },
  { title: 'Committed', width: 110, numeric: true, cell: ({ consumed }) => consumed },
  { title: 'End offset', width: 110, numeric: true, cell: ({ end }) => end },
  {
    title: 'Lag',
    width: 100,
    numeric: true,
    cell: (row) => groupDigits(behind([row])),
    sortBy: (row) => behind([row]),
  },
];

export function LagTable({ lag, empty }: { lag: readonly ServerLag[]; empty: string }): ReactNode {
  const rowKey = ({ group, topic, partition }: ServerLag): string => `${group} ${topic} ${partition}`;
  return <DataTable label="Lag" columns={LAG_COLUMNS} rows={lag} rowKey={rowKey} empty={empty} />;
}

export function ServerText({ label, text }: { label: string; text: string }): ReactNode {
  if (!text.trim()) return <p className="server-text muted">The server gives no {label}.</p>;
  return (
    <>
      <pre className="server-text">{text}</pre>
      <div className="server-text-copy">
        <CopyButton label={`Copy the ${label}`} text={() => text} />
      </div>
    </>
  );
}
