import { type Cell, cellText } from '../../../shared/cell.ts';
import { hexOf } from '../../../shared/hex.ts';

export function cellBytes(cell: Cell): Uint8Array {
  if (cell === undefined || cell === null) return new Uint8Array();
  if (typeof cell !== 'object' || cell.kind !== 'bytes') return new TextEncoder().encode(cellText(cell));
  return Uint8Array.from(cell.hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** Lines of an offset, `width` bytes in hex, and the printable ones among them. Offsets count from `first`. */
export function hexDump(bytes: Uint8Array, first = 0, width = 16): string {
  const lines: string[] = [];
  for (let offset = 0; offset < bytes.length; offset += width) {
    const line = bytes.subarray(offset, offset + width);
    const hex = hexOf(line, ' ');
    const text = String.fromCharCode(...line).replace(/[^ -~]/g, '.');
    lines.push(`${(first + offset).toString(16).padStart(6, '0')}  ${hex.padEnd(width * 3)} ${text}`);
  }
  return lines.join('\n');
}
