import type { RecordProblem } from '../../shared/run.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import type { Cursor } from './cursor.ts';

const KEPT_BYTES = 16 * 1024;

/** Cuts between characters, so that text does not turn into bytes. */
function startOf(bytes: Buffer | null): Buffer | null {
  let end = KEPT_BYTES;
  while (end > KEPT_BYTES - 3 && ((bytes?.[end] ?? 0) & 0xc0) === 0x80) end--;
  return bytes?.subarray(0, end) ?? null;
}

export function describeProblem(
  cursor: Cursor | undefined,
  position: string,
  cause: string,
): Omit<RecordProblem, 'kind'> {
  const key = cursor?.batch.key(cursor.index) ?? null;
  const value = cursor?.batch.value(cursor.index) ?? null;
  const truncated = value !== null && value.length > KEPT_BYTES;
  return { position, cause, key: bytesToCell(startOf(key)), value: bytesToCell(startOf(value)), truncated };
}
