import { type Cell, cellNumber } from '../cell.ts';
import { parseIsoTime } from '../time.ts';

/** 1973 in seconds, and a day into 1970 in milliseconds. Smaller numbers count from some start of their own. */
const LEAST_SECONDS = 1e8;
/** From 1973 to 5138, a number's size tells its unit. */
const LEAST_MILLIS = 1e11;
const LEAST_MICROS = 1e14;
const DIGITS = /^\d{5,}(\.\d+)?$/;

/** A number that would be taken for epoch seconds. */
export function looksLikeSeconds(number: number): boolean {
  return number >= LEAST_SECONDS && number < LEAST_MILLIS;
}

/** A count of milliseconds that is about to grow into what looks like seconds. No placeholder for "unknown" is here. */
export function nearsSeconds(number: number): boolean {
  return number >= LEAST_SECONDS / 10 && number < LEAST_SECONDS;
}

/** Epoch milliseconds of ISO-8601 text or an epoch time in any unit, or NaN. */
export function eventTimeOf(cell: Cell): number {
  if (typeof cell === 'number' && cell >= LEAST_MILLIS && cell < LEAST_MICROS) return Math.floor(cell);
  if (typeof cell === 'string' && (cell.charCodeAt(4) === 0x2d || !DIGITS.test(cell))) {
    return (cell.length >= 10 ? parseIsoTime(cell) : undefined) ?? Number.NaN;
  }
  const text = typeof cell === 'string' ? cell : typeof cell === 'object' && cell?.kind === 'number' ? cell.text : '';
  // A double would round nanoseconds, at times into the next millisecond.
  if (/^\d{18,19}$/.test(text)) return Number(text.slice(0, -6));
  const epoch = typeof cell === 'string' ? Number(cell) : cellNumber(cell);
  if (epoch === null || !(epoch >= 0 && epoch < 1e17)) return Number.NaN;
  return Math.floor(looksLikeSeconds(epoch) ? epoch * 1000 + 1e-3 : epoch < LEAST_MICROS ? epoch : epoch / 1000);
}
