import { isUtf8 } from 'node:buffer';
import type { Cell } from '../../shared/cell.ts';

/** Text where the bytes are UTF-8, and otherwise the bytes themselves. */
export function bytesToCell(bytes: Buffer | null): Cell {
  if (bytes === null) return null;
  const text = bytes.toString('utf8');
  // Decoding puts this character for every fault, and looking for it costs less than a second call into Node.
  return !text.includes('\uFFFD') || isUtf8(bytes) ? text : { kind: 'bytes', hex: bytes.toString('hex') };
}
