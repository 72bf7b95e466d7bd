import type { ColumnRef } from './calls/profiles.ts';
import { type Cell, cellOfDigits } from './cell.ts';
import { jsonEntries } from './json-entries.ts';
import type { Column, Row } from './result.ts';

export type RowPart = Extract<ColumnRef, { part: unknown }>['part'];

export const ROW_PARTS: Readonly<Record<RowPart, (row: Row) => Cell>> = {
  Time: ({ origin }) => origin?.timestamp,
  Partition: ({ origin }) => origin?.partition,
  Offset: ({ origin }) => origin && { kind: 'number', text: origin.offset },
  Key: ({ origin }) => origin?.key,
  Window: ({ key }) => key?.[0],
};

export function refAt(columns: readonly Column[], index: number): ColumnRef {
  const name = columns[index]?.name ?? '';
  return { name, nth: columns.slice(0, index).filter((column) => column.name === name).length };
}

export function refName(ref: ColumnRef): string {
  return ['part' in ref ? ref.part : ref.name, ...(ref.path ?? [])].join('.');
}

export interface FoundColumn extends Pick<Column, 'field'> {
  readonly cell: (row: Row) => Cell;
  /** Its numbers are epoch milliseconds. */
  readonly isTime: boolean;
}

/** The field at `path` inside a cell's JSON, with all its digits. Of a repeated name, the last counts. */
export function nestedCell(cell: Cell, path: readonly string[]): Cell {
  let inner = cell;
  for (const step of path) {
    if (typeof inner !== 'object' || inner?.kind !== 'json') return undefined;
    inner = jsonEntries(inner.text).findLast(([name]) => name === step)?.[1];
  }
  return typeof inner === 'object' && inner?.kind === 'number' ? cellOfDigits(inner.text) : inner;
}

export function findColumn(columns: readonly Column[], ref: ColumnRef): FoundColumn | undefined {
  const [whole, { path = [] }] = [findWholeColumn(columns, ref), ref];
  return whole && path.length > 0 ? { cell: (row) => nestedCell(whole.cell(row), path), isTime: false } : whole;
}

function findWholeColumn(columns: readonly Column[], ref: ColumnRef): FoundColumn | undefined {
  if ('part' in ref) return { cell: ROW_PARTS[ref.part], isTime: ref.part === 'Time' || ref.part === 'Window' };
  const [index, column] = [...columns.entries()].filter(([, { name }]) => name === ref.name)[ref.nth] ?? [];
  if (index === undefined) return undefined;
  return { cell: ({ cells }) => cells[index], isTime: column?.role === 'time', field: column?.field };
}
