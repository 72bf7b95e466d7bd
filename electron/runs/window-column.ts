import { type Column, type ResultShape, type Row, showsWindow } from '../../shared/result.ts';
import { freeName } from '../../shared/wording.ts';
import type { ResultSnapshot } from './served-result.ts';

async function* withWindowCells(batches: ResultSnapshot['batches']): AsyncGenerator<Row[]> {
  for await (const rows of batches) yield rows.map((row) => ({ ...row, cells: [row.key?.[0], ...row.cells] }));
}

/** With the first column that the grid adds, without which the rows of different windows look alike. */
export function withWindowColumn(snapshot: ResultSnapshot, shape: ResultShape | undefined): ResultSnapshot {
  const { columns, rowCount, batches } = snapshot;
  if (!showsWindow(shape, columns)) return snapshot;
  const taken = columns.map(({ name }) => name);
  const window: Column = { name: freeName('Window', taken), type: { kind: 'BIGINT' }, role: 'time' };
  return { columns: [window, ...columns], rowCount, batches: withWindowCells(batches) };
}
