import { crc32c } from './crc.ts';
import { ATTRIBUTES, BATCH_MAGIC, CRC, Damage, entryEnd, MAGIC, viewOf } from './layout.ts';

/** Above this size a batch takes longer to copy than a call to the native CRC does. */
const SMALL_BATCH_BYTES = 4 * 1024;
const scratch = Buffer.allocUnsafeSlow(64 * 1024);
const scratchView = viewOf(scratch);

/** Checks the batch at `start`, and perhaps some after it. Returns where the checked ones end. */
export function checkBatches(log: Buffer, view: DataView, start: number): number {
  let runEnd = start;
  while (log[runEnd + MAGIC] === BATCH_MAGIC) {
    const next = entryEnd(view, runEnd);
    if (next - runEnd > SMALL_BATCH_BYTES || next - start > scratch.length) break;
    runEnd = next;
  }
  const end = entryEnd(view, start);
  if (runEnd > end && isRunIntact(log, view, start, runEnd)) return runEnd;
  if (crc32c(log.subarray(start + ATTRIBUTES, end)) === view.getUint32(start + CRC)) return end;
  throw new Damage('a checksum does not match');
}

/**
 * Checks many batches with one call, on a copy. A sound batch leaves the complement of its CRC in the register, so
 * those four bytes clear it, zeros keep it clear, and inverting the next four is the same as starting afresh. Damage
 * anywhere leaves a difference that carries through to the end, where the last batch's CRC should come out.
 */
function isRunIntact(log: Buffer, view: DataView, start: number, end: number): boolean {
  log.copy(scratch, 0, start, end);
  let stated = view.getUint32(start + CRC);
  for (let entry = entryEnd(view, start); entry < end; entry = entryEnd(view, entry)) {
    const at = entry - start;
    scratchView.setInt32(at, ~stated, true);
    scratchView.setFloat64(at + 4, 0);
    scratchView.setFloat64(at + 12, 0);
    scratch[at + 20] = 0;
    scratchView.setInt32(at + ATTRIBUTES, ~view.getInt32(entry + ATTRIBUTES));
    stated = view.getUint32(entry + CRC);
  }
  return crc32c(scratch.subarray(ATTRIBUTES, end - start)) === stated;
}
