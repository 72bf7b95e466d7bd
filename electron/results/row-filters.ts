import type { Numeric, RowFilter, Scale } from '../../shared/calls/profiles.ts';
import type { Cell } from '../../shared/cell.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { Column, Row } from '../../shared/result.ts';
import { parseIsoTime } from '../../shared/time.ts';
import { compareCells } from './key-order.ts';
import { idOfRef, valueId } from './value-id.ts';

/** ISO 8601 also takes "1001" for a year, which is likelier an id. */
const DATE_LENGTH = 10;

/** Where a cell lies on a scale, if anywhere. */
export function measure(cell: Cell, scale: Scale): Numeric | undefined {
  if (scale === 'iso') return typeof cell === 'string' && cell.length >= DATE_LENGTH ? parseIsoTime(cell) : undefined;
  if (typeof cell === 'number') return Number.isFinite(cell) ? cell : undefined;
  return typeof cell === 'object' && cell?.kind === 'number' ? cell : undefined;
}

function cellTest(filter: RowFilter): (cell: Cell) => boolean {
  if (filter.test === 'is') {
    const wanted = idOfRef(filter.value);
    return (cell) => valueId(cell) === wanted;
  }
  const { scale, from, to } = filter;
  return (cell) => {
    const place = measure(cell, scale);
    return place !== undefined && compareCells(place, from) >= 0 && compareCells(place, to) < 0;
  };
}

export function rowTest(filters: readonly RowFilter[], columns: readonly Column[]): (row: Row) => boolean {
  const tests = filters.map((filter) => ({ column: findColumn(columns, filter.column), holds: cellTest(filter) }));
  return (row) => tests.every(({ column, holds }) => holds(column?.cell(row)));
}
