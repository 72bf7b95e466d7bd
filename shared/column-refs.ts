import type { ColumnRef } from './calls/profiles.ts';
import type { Cell } from './cell.ts';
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
  return 'part' in ref ? ref.part : ref.name;
}

export interface FoundColumn extends Pick<Column, 'field'> {
  readonly cell: (row: Row) => Cell;
  /** Its numbers are epoch milliseconds. */
  readonly isTime: boolean;
}

export function findColumn(columns: readonly Column[], ref: ColumnRef): FoundColumn | undefined {
  if ('part' in ref) return { cell: ROW_PARTS[ref.part], isTime: ref.part === 'Time' || ref.part === 'Window' };
  const [index, column] = [...columns.entries()].filter(([, { name }]) => name === ref.name)[ref.nth] ?? [];
  if (index === undefined) return undefined;
  return { cell: ({ cells }) => cells[index], isTime: column?.role === 'time', field: column?.field };
}
