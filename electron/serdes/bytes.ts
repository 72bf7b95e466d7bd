import { isUtf8 } from 'node:buffer';
import type { Cell } from '../../shared/cell.ts';

/** Text where the bytes are UTF-8, and otherwise the bytes themselves. */
export function bytesToCell(bytes: Buffer | null): Cell {
  if (bytes === null) return null;
  return isUtf8(bytes) ? bytes.toString('utf8') : { kind: 'bytes', hex: bytes.toString('hex') };
}
