import type { Numeric, RowFilter, Scale } from '../../shared/calls/profiles.ts';
import type { Cell } from '../../shared/cell.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { Column, Row } from '../../shared/result.ts';
import { type CellTest, conditionTest, isoTime } from './conditions.ts';
import { compareCells } from './key-order.ts';
import { idOfRef, valueId } from './value-id.ts';

export type RowTest = (row: Row) => boolean;

/** Where a cell lies on a scale, if anywhere. */
export function measure(cell: Cell, scale: Scale): Numeric | undefined {
  if (scale === 'iso') return isoTime(cell);
  if (typeof cell === 'number') return Number.isFinite(cell) ? cell : undefined;
  return typeof cell === 'object' && cell?.kind === 'number' ? cell : undefined;
}

async function cellTest(filter: RowFilter): Promise<CellTest> {
  if (filter.test === 'is') {
    const wanted = idOfRef(filter.value);
    return (cell) => valueId(cell) === wanted;
  }
  if (filter.test !== 'within') return conditionTest(filter);
  const { scale, from, to } = filter;
  return (cell) => {
    const place = measure(cell, scale);
    return place !== undefined && compareCells(place, from) >= 0 && compareCells(place, to) < 0;
  };
}

export async function rowTest(filters: readonly RowFilter[], columns: readonly Column[]): Promise<RowTest> {
  const tests = await Promise.all(
    filters.map(async (filter) => ({ column: findColumn(columns, filter.column), holds: await cellTest(filter) })),
  );
  return (row) => tests.every(({ column, holds }) => holds(column?.cell(row)));
}
