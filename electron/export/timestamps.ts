import type { Cell } from '../../shared/cell.ts';
import type { Column, Row } from '../../shared/result.ts';
import type { ResultSnapshot } from '../runs/served-result.ts';

/** A number that is no time of the years 1 to 9999 stays as it is. */
function isoTime(cell: Cell): Cell {
  if (typeof cell !== 'number' || !Number.isInteger(cell)) return cell;
  const date = new Date(cell);
  const year = date.getUTCFullYear();
  return year >= 1 && year <= 9999 ? date.toISOString() : cell;
}

/** With ISO-8601 text in UTC where the rows have epoch milliseconds that the grid shows as times. */
export function withTimestamps({ columns, rowCount, batches }: ResultSnapshot): ResultSnapshot {
  const isTime = columns.map(({ role }) => role === 'time');
  async function* converted(): AsyncGenerator<Row[]> {
    for await (const rows of batches) {
      yield rows.map(({ cells }) => ({ cells: cells.map((cell, index) => (isTime[index] ? isoTime(cell) : cell)) }));
    }
  }
  const retyped = (column: Column): Column =>
    column.role === 'time' ? { ...column, type: { kind: 'TIMESTAMP' }, role: undefined } : column;
  return { columns: columns.map(retyped), rowCount, batches: converted() };
}
