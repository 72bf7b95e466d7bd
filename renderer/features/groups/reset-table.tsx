import type { CSSProperties, ReactNode } from 'react';
import { partitionKey, type ResetRow } from '../../../shared/admin.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { type Column, DataTable } from '../../ui/data-table.tsx';
import { ignoreEnter } from './reset-target.tsx';
import { describeLag } from './wording.ts';

interface ResetTableProps {
  readonly rows: readonly ResetRow[];
  readonly isChosen: (row: ResetRow) => boolean;
  readonly onChoose: (rows: readonly ResetRow[], chosen: boolean) => void;
}

export function describeChange(count: number): string {
  return `${count > 0 ? '+' : ''}${groupDigits(count)}`;
}

/** A partition without a commit had no lag. */
export function lagChange({ lagBefore, lagAfter }: ResetRow): number {
  return lagAfter ? lagAfter.count - (lagBefore?.count ?? 0) : 0;
}

export function ResetTable({ rows, isChosen, onChoose }: ResetTableProps): ReactNode {
  const checkbox = (label: string, own: readonly ResetRow[]): ReactNode => (
    <input
      type="checkbox"
      onKeyDown={ignoreEnter}
      aria-label={label}
      checked={own.every(isChosen)}
      onChange={(event) => onChoose(own, event.target.checked)}
    />
  );
  const ifMoved =
    (text: (row: ResetRow) => ReactNode) =>
    (row: ResetRow): ReactNode =>
      isChosen(row) && row.to !== undefined ? text(row) : <span className="muted">–</span>;
  const number = { width: 100, numeric: true };
  const columns: Column<ResetRow>[] = [
    {
      title: 'Chosen',
      heading: checkbox('All partitions', rows),
      width: 38,
      cell: (row) => checkbox(`Partition ${row.partition} of ${row.topic}`, [row]),
    },
    { title: 'Topic', cell: ({ topic }) => topic },
    { title: 'Partition', width: 72, numeric: true, cell: ({ partition }) => partition },
    { title: 'Old offset', ...number, cell: ({ from }) => from ?? '–' },
    { title: 'New offset', ...number, cell: ifMoved(({ to }) => <strong>{to}</strong>) },
    { title: 'Lag after', ...number, cell: ifMoved(({ lagAfter }) => describeLag(lagAfter)) },
    { title: 'Change', ...number, cell: ifMoved((row) => describeChange(lagChange(row))) },
    { title: 'Note', cell: (row) => isChosen(row) && <span className="tone-warning">{row.note}</span> },
  ];
  return (
    <div className="reset-table" style={{ '--rows': rows.length } as CSSProperties}>
      <DataTable label="Preview" columns={columns} rows={rows} rowKey={partitionKey} />
    </div>
  );
}
