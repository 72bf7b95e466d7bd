import type { ReactNode } from 'react';
import { CHANGE_FIELD, isChangeLog, matchFields } from '../../../shared/feed.ts';
import type { Relation, RelationColumn } from '../../../shared/feldera.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';

interface Pair {
  readonly key: string;
  readonly column?: RelationColumn;
  readonly field?: string;
  /** The field of a change log that tells an insert from a delete. */
  readonly isKind?: boolean;
}

const COLUMNS: readonly Column<Pair>[] = [
  { title: 'From', cell: ({ field }) => field ?? <span className="feed-gap">Missing</span> },
  {
    title: 'To column',
    cell: ({ column, isKind }) =>
      column?.name ??
      (isKind ? <span className="muted">Inserts or deletes the row</span> : <span className="feed-gap">Left out</span>),
  },
  {
    title: 'Type',
    cell: ({ column }) =>
      column && <span className="muted">{`${column.typeText}${column.nullable ? '' : ' NOT NULL'}`}</span>,
  },
];

interface ColumnMatchProps {
  readonly table: Relation;
  readonly fields: readonly string[];
  /** The fields have no names of their own. */
  readonly inOrder: boolean;
}

/** Shows which field fills each column, and what only one side has, before a row is sent. */
export function ColumnMatch({ table, fields, inOrder }: ColumnMatchProps): ReactNode {
  const matches = inOrder ? table.columns.map((_, index) => index) : matchFields(table.columns, fields);
  const isLog = isChangeLog(table.columns, fields);
  const pairs: Pair[] = [
    ...table.columns.map((column, index) => ({ key: `to ${index}`, column, field: fields[matches[index] ?? -1] })),
    ...fields.flatMap((field, index) =>
      matches.includes(index) ? [] : { key: `from ${index}`, field, isKind: isLog && field === CHANGE_FIELD },
    ),
  ];
  return <DataTable label="Columns" columns={COLUMNS} rows={pairs} rowKey={({ key }) => key} />;
}
