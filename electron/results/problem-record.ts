import type { RecordProblem } from '../../shared/run.ts';
import { bytesToCell } from '../serdes/bytes.ts';

const KEPT_BYTES = 16 * 1024;

/** Cuts between characters, so that text does not turn into bytes. */
function startOf(bytes: Buffer | null): Buffer | null {
  let end = KEPT_BYTES;
  while (end > KEPT_BYTES - 3 && ((bytes?.[end] ?? 0) & 0xc0) === 0x80) end--;
  return bytes?.subarray(0, end) ?? null;
}

/** As much of a record as the list of problems keeps. */
export function describeRecord(
  key: Buffer | null,
  value: Buffer | null,
): Pick<RecordProblem, 'key' | 'value' | 'truncated'> {
  const truncated = value !== null && value.length > KEPT_BYTES;
  return { key: bytesToCell(startOf(key)), value: bytesToCell(startOf(value)), truncated };
}
