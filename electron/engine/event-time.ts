import { type Cell, cellNumber } from '../../shared/cell.ts';
import { parseIsoTime } from '../../shared/time.ts';

/** 1973 in seconds, and a day into 1970 in milliseconds: times mostly below it count from some start of their own. */
export const SMALLEST_EPOCH = 1e8;
const DIGITS = /^\d{5,}(\.\d+)?$/;

/** From 1973 to 5138, a number's size tells its unit. */
function epochMillis(epoch: number): number {
  return epoch < 1e11 ? Math.floor(epoch * 1000 + 1e-3) : Math.floor(epoch / (epoch < 1e14 ? 1 : 1000));
}

/**
 * Epoch milliseconds of a time field's value, or NaN. With `smallNumbers`, the field's numbers are too small to be
 * epoch times in any unit, and are milliseconds, as in ksqlDB.
 */
export function eventTimeOf(cell: Cell, smallNumbers: boolean): number {
  if (typeof cell === 'string' && (cell.charCodeAt(4) === 0x2d || !DIGITS.test(cell))) {
    return (cell.length >= 10 ? parseIsoTime(cell) : undefined) ?? Number.NaN;
  }
  if (typeof cell === 'number' && cell >= 1e11 && cell < 1e14) return Math.floor(cell);
  const text = typeof cell === 'string' ? cell : typeof cell === 'object' && cell?.kind === 'number' ? cell.text : '';
  // A double would round nanoseconds, at times into the next millisecond.
  if (/^\d{18,19}$/.test(text)) return Number(text.slice(0, -6));
  const epoch = typeof cell === 'string' ? Number(cell) : cellNumber(cell);
  if (epoch === null || !(epoch >= 0 && epoch < 1e17)) return Number.NaN;
  return smallNumbers && epoch < 1e11 ? Math.floor(epoch) : epochMillis(epoch);
}
