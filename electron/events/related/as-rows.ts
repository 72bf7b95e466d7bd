import { cellOfDigits } from '../../../shared/cell.ts';
import type { Relative } from '../../../shared/related-events.ts';
import type { Column } from '../../../shared/result.ts';
import { inBatches, type ResultSnapshot } from '../../runs/served-result.ts';

const TEXT = { kind: 'STRING' } as const;
const COLUMNS: readonly Column[] = [
  { name: 'Created', type: { kind: 'BIGINT' }, role: 'time' },
  { name: 'Stream', type: TEXT },
  { name: 'Revision', type: { kind: 'BIGINT' } },
  { name: 'Type', type: TEXT },
  { name: 'Id', type: TEXT },
  { name: 'Cause', type: TEXT },
];

function byAge(one: Relative, other: Relative): number {
  const inLog = one.position && other.position ? Number(one.position.prepare - other.position.prepare) : 0;
  return one.created - other.created || inLog;
}

/** The events of a causation tree, oldest first. */
export function relativesAsRows(relatives: readonly Relative[]): ResultSnapshot {
  const rows = relatives.toSorted(byAge).map(({ created, stream, revision, type, id, cause }) => ({
    cells: [created, stream, cellOfDigits(String(revision)), type, id, cause],
  }));
  return { columns: COLUMNS, rowCount: rows.length, batches: inBatches(rows) };
}
