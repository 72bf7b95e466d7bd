import { compareExact, parseExact, SHORT_DIGITS } from '../../../shared/values/exact.ts';
import type { JsonOutput } from '../../serdes/json/output.ts';
import { MINUS, NINE, POINT, ZERO } from '../../serdes/json/syntax.ts';
import type { Site } from './layout.ts';
import { type Measures, SCALES, SEEN } from './places.ts';
import { TokenColumn } from './token-column.ts';

const BIGINT_DIGITS = 19;
const PARTS = /^-?(\d+)(?:\.(\d+))?(?:e(.+))?$/i;

function survivesDouble(text: string): boolean {
  const nearest = Number(text);
  if (String(nearest) === text) return true;
  const [written, printed] = Number.isFinite(nearest) ? [parseExact(text), parseExact(String(nearest))] : [];
  return written !== undefined && printed !== undefined && compareExact(written, printed) === 0;
}

function measureLong(measures: Measures, text: string): void {
  const [, whole = '', fraction = '', exponent] = PARTS.exec(text)!;
  const shift = Number(exponent ?? 0);
  measures.whole = Math.max(measures.whole, whole.length + shift);
  measures.scale = Math.max(measures.scale, fraction.length - shift);
  if (exponent !== undefined) measures.seen |= SEEN.exponent;
  else if (!fraction && whole.length === BIGINT_DIGITS && BigInt.asIntN(64, BigInt(text)) !== BigInt(text))
    measures.seen |= SEEN.pastBigint;
  if (!(measures.seen & SEEN.pastDouble) && !survivesDouble(text)) measures.seen |= SEEN.pastDouble;
}

/** Takes a valid number into the measures. */
export function measureNumber(measures: Measures, bytes: Buffer, start: number, end: number): void {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let point = end;
  let hasExponent = false;
  for (let position = first; position < end; position++) {
    const byte = bytes[position]!;
    if (byte === POINT) point = position;
    else if (byte > NINE) hasExponent = true;
  }
  measures.seen |= SEEN.number;
  const whole = point - first;
  const mayTellMore = end - first > SHORT_DIGITS && (whole === BIGINT_DIGITS || !(measures.seen & SEEN.pastDouble));
  if (hasExponent || mayTellMore) {
    measureLong(measures, bytes.toString('latin1', start, end));
    return;
  }
  if (whole > measures.whole) measures.whole = whole;
  if (end - point - 1 > measures.scale) measures.scale = end - point - 1;
}

/** Measures a valid number and adds it to a column of its scale, unless only text would keep it as it is written. */
export function addShortNumber(
  { place, numbers }: Site,
  row: number,
  bytes: Buffer,
  start: number,
  end: number,
): boolean {
  const first = bytes[start] === MINUS ? start + 1 : start;
  if (end - first > SHORT_DIGITS) return false;
  let point = end;
  let digits = 0;
  for (let position = first; position < end; position++) {
    const byte = bytes[position]!;
    if (byte > NINE) return false;
    if (byte === POINT) point = position;
    else digits = digits * 10 + (byte - ZERO);
  }
  const scale = point === end ? 0 : end - point - 1;
  if (scale >= SCALES.length || (digits === 0 && first > start)) return false;
  numbers[scale] ??= new TokenColumn();
  numbers[scale].addLong(row, first > start ? -digits : digits);
  place.seen |= SEEN.number;
  if (point - first > place.whole) place.whole = point - first;
  if (scale > place.scale) place.scale = scale;
  return true;
}

/** The text that `addShortNumber` was given. */
export function writeShortNumber(output: JsonOutput, digits: number, scale: number): void {
  if (digits < 0) output.byte(MINUS);
  const fraction = Math.abs(digits) % 10 ** scale;
  output.integer((Math.abs(digits) - fraction) / 10 ** scale);
  if (scale === 0) return;
  output.byte(POINT);
  output.digits(fraction, scale);
}
