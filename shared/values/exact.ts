import { Decimal } from 'decimal.js';
import { LIMITS } from '../limits.ts';

/**
 * An INT, BIGINT or DECIMAL. Each value has one form: a `number` where that prints its digits back, otherwise a
 * `bigint` if it is whole, otherwise a Decimal. Everyday values so cost no allocation, and compare as they are.
 */
export type Exact = number | bigint | Decimal;

const MAX_DIGITS = LIMITS.decimalPrecision.max;
const LongDecimal = Decimal.clone({ precision: MAX_DIGITS, toExpNeg: -MAX_DIGITS, toExpPos: MAX_DIGITS });

/** Any decimal of up to 15 digits survives the trip through a double. */
export const SHORT_DIGITS = 15;
export const SHORT_LIMIT = 10 ** SHORT_DIGITS;
export const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export function toDecimal(value: Exact): Decimal {
  return typeof value === 'object' ? value : new LongDecimal(typeof value === 'bigint' ? value.toString() : value);
}

export function fromBigInt(value: bigint): number | bigint {
  return value >= Number.MIN_SAFE_INTEGER && value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

export function fromDecimal(value: Decimal): Exact {
  if (value.isInteger()) return value.e < MAX_DIGITS ? fromBigInt(BigInt(value.toFixed())) : value;
  const nearest = value.toNumber();
  return value.eq(nearest) ? nearest : value;
}

const NUMBER_TEXT = /^[+-]?(\d+(\.\d*)?|\.\d+)([eE][+-]?\d{1,15})?$/;
const WHOLE_TEXT = /^-?\d{1,40}$/;

/** `undefined` also for a number so large or small that arithmetic on it would never end. */
export function parseExact(text: string): Exact | undefined {
  if (WHOLE_TEXT.test(text)) return fromBigInt(BigInt(text));
  if (!NUMBER_TEXT.test(text)) return undefined;
  const nearest = Number(text);
  if (!Number.isInteger(nearest) && String(nearest) === text) return nearest;
  const value = new LongDecimal(text);
  return isInRange(value) && value.sd() <= MAX_DIGITS ? fromDecimal(value) : undefined;
}

const LARGEST = 10n ** BigInt(MAX_DIGITS) - 1n;

/** Whether its first digit lies within the limit on precision from the point, as that of any number that is read does. */
export function isInRange(value: Exact): boolean {
  if (typeof value === 'number') return true;
  return typeof value === 'bigint' ? value <= LARGEST && -value <= LARGEST : Math.abs(value.e) < MAX_DIGITS;
}

export function isTooLong(text: string): boolean {
  return NUMBER_TEXT.test(text) && parseExact(text) === undefined;
}

export function toDouble(value: Exact): number {
  return typeof value === 'object' ? value.toNumber() : Number(value);
}

export function isWhole(value: Exact): value is number | bigint {
  return typeof value === 'bigint' || Number.isInteger(value);
}

export function compareExact(left: Exact, right: Exact): number {
  if (typeof left === 'object' || typeof right === 'object') return toDecimal(left).cmp(toDecimal(right));
  return left < right ? -1 : left > right ? 1 : 0;
}

/** The number of decimal places, or -1 for a value of more than 15 digits. */
export function shortScale(value: Exact): number {
  if (typeof value !== 'number') return -1;
  for (let scale = 0; scale <= SHORT_DIGITS; scale++) {
    const factor = POWERS_OF_TEN[scale] as number;
    const units = Math.round(value * factor);
    if (Math.abs(units) >= SHORT_LIMIT) break;
    if (units / factor === value) return scale;
  }
  return -1;
}

function unitsOf(value: Exact, scale: number): number {
  return Math.round((value as number) * (POWERS_OF_TEN[scale] as number));
}

/** `units` × 10^-`scale`, where that is short enough for a double to be exact. */
function fromShortUnits(units: number, scale: number): number | undefined {
  const factor = POWERS_OF_TEN[scale];
  return factor !== undefined && Math.abs(units) < SHORT_LIMIT ? units / factor + 0 : undefined;
}

export function addExact(left: Exact, right: Exact): Exact {
  const leftScale = shortScale(left);
  const rightScale = shortScale(right);
  if (leftScale >= 0 && rightScale >= 0) {
    const scale = Math.max(leftScale, rightScale);
    const sum = fromShortUnits(unitsOf(left, scale) + unitsOf(right, scale), scale);
    if (sum !== undefined) return sum;
  }
  if (isWhole(left) && isWhole(right)) return fromBigInt(BigInt(left) + BigInt(right));
  return fromDecimal(toDecimal(left).plus(toDecimal(right)));
}

export function negateExact(value: Exact): Exact {
  return typeof value === 'object' ? value.neg() : value === 0 ? 0 : -value;
}

export function multiplyExact(left: Exact, right: Exact): Exact {
  const leftScale = shortScale(left);
  const rightScale = shortScale(right);
  if (leftScale >= 0 && rightScale >= 0) {
    const product = fromShortUnits(unitsOf(left, leftScale) * unitsOf(right, rightScale), leftScale + rightScale);
    if (product !== undefined) return product;
  }
  if (isWhole(left) && isWhole(right)) return fromBigInt(BigInt(left) * BigInt(right));
  return fromDecimal(toDecimal(left).times(toDecimal(right)));
}

/** Takes the sign of `left`. */
export function remainderExact(left: Exact, right: Exact): Exact {
  if (Number.isInteger(left) && Number.isInteger(right)) return ((left as number) % (right as number)) + 0;
  return fromDecimal(toDecimal(left).mod(toDecimal(right)));
}

/** Rounds towards zero. */
export function divideWhole(left: Exact, right: Exact): Exact {
  if (typeof left === 'number' && typeof right === 'number') return (left - (left % right)) / right + 0;
  return fromDecimal(toDecimal(left).divToInt(toDecimal(right)));
}

/** Rounds halves away from zero. */
export function roundExact(value: Exact, scale: number): Exact {
  const ownScale = shortScale(value);
  if (ownScale >= 0 && ownScale <= scale) return value;
  return fromDecimal(toDecimal(value).toDecimalPlaces(scale, Decimal.ROUND_HALF_UP));
}

export function truncateExact(value: Exact): Exact {
  return typeof value === 'bigint'
    ? value
    : typeof value === 'number'
      ? Math.trunc(value) + 0
      : fromDecimal(value.trunc());
}

/** Keeps the low bits of a whole number, as Java's int and long do. */
export function wrap(value: Exact, bits: 32 | 64): number | bigint {
  if (typeof value === 'number') return bits === 32 ? value | 0 : value;
  // A Decimal that is whole has over a thousand digits, and no meaningful low bits.
  return typeof value === 'bigint' ? fromBigInt(BigInt.asIntN(bits, value)) : 0;
}

/** Without an exponent, and with `scale` places where one is given. */
export function exactText(value: Exact, scale?: number): string {
  if (scale !== undefined) return toDecimal(value).toFixed(scale);
  return typeof value === 'number' && Math.abs(value) < 1e-6 ? toDecimal(value).toString() : value.toString();
}
