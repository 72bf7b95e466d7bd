import { type Cell, cellText } from '../../../shared/cell.ts';

const BYTES_PER_LINE = 16;

export function cellBytes(cell: Cell): Uint8Array {
  if (cell === undefined || cell === null) return new Uint8Array();
  if (typeof cell !== 'object' || cell.kind !== 'bytes') return new TextEncoder().encode(cellText(cell));
  return Uint8Array.from(cell.hex.match(/../g) ?? [], (pair) => Number.parseInt(pair, 16));
}

/** Lines of an offset, sixteen bytes in hex, and the printable ones among them. */
export function hexDump(bytes: Uint8Array): string {
  const lines: string[] = [];
  for (let offset = 0; offset < bytes.length; offset += BYTES_PER_LINE) {
    const line = [...bytes.subarray(offset, offset + BYTES_PER_LINE)];
    const hex = line.map((byte) => byte.toString(16).padStart(2, '0')).join(' ');
    const text = String.fromCharCode(...line).replace(/[^ -~]/g, '.');
    lines.push(`${offset.toString(16).padStart(6, '0')}  ${hex.padEnd(BYTES_PER_LINE * 3)} ${text}`);
  }
  return lines.join('\n');
}
