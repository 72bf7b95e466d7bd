import type { Cell } from '../../../shared/cell.ts';

/** A server's DOUBLE, however it is spelt. What no double can hold stays as it was written. */
export function asDouble(cell: Cell): Cell {
  const double = typeof cell === 'object' && cell?.kind === 'number' ? Number(cell.text) : Number.NaN;
  return Number.isFinite(double) ? double : cell;
}
