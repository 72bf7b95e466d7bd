import { notFinite } from '../../../shared/cell.ts';
import { POWERS_OF_TEN } from '../../../shared/values/exact.ts';
import type { JsonOutput } from '../json/output.ts';
import { MINUS, POINT } from '../json/syntax.ts';
import { JsonNumber, type JsonValue } from '../json/tree.ts';
import { fitScaled, precisionOf, rescale } from './decimals.ts';
import { misfit, mustBe } from './fit.ts';

export interface IntegerRange {
  readonly min: bigint;
  readonly max: bigint;
}

export function signedRange(bits: number): IntegerRange {
  return { min: -(1n << BigInt(bits - 1)), max: (1n << BigInt(bits - 1)) - 1n };
}

export const INT32 = signedRange(32);
export const INT64 = signedRange(64);
export const UINT32: IntegerRange = { min: 0n, max: 2n ** 32n - 1n };
export const UINT64: IntegerRange = { min: 0n, max: 2n ** 64n - 1n };

export function fitInteger(value: JsonValue, path: string, { min, max }: IntegerRange): bigint {
  const whole = value instanceof JsonNumber ? rescale(fitScaled(value, path), 0) : undefined;
  if (whole === undefined) throw mustBe('a whole number', value, path);
  if (whole < min || whole > max) throw mustBe(`from ${min} to ${max}`, value, path);
  return whole;
}

function doubleJson(value: number): string {
  return Number.isFinite(value) ? (Object.is(value, -0) ? '-0.0' : String(value)) : `"${value}"`;
}

function roundToEven(value: number): number {
  const rounded = Math.round(value);
  return rounded - value === 0.5 && rounded % 2 !== 0 ? rounded - 1 : rounded;
}

/** The double with the fewest digits that still stands for this float. */
function shortestFloat(value: number): number {
  if (value === 0) return value;
  const isEveryday = Math.abs(value) >= 1e-5 && Math.abs(value) < 2 ** 24;
  for (let places = 0; isEveryday && places <= 14; places++) {
    const near = roundToEven(value * POWERS_OF_TEN[places]!) / POWERS_OF_TEN[places]!;
    if (Math.fround(near) === value) return near;
  }
  for (let digits = 1; digits < 9; digits++) {
    // At a power of two the floats above are further apart, so more numbers on that side stand for it.
    for (const centre of [value, value * (1 + 2 ** -26)]) {
      const near = Number(centre.toPrecision(digits));
      if (Math.fround(near) === value) return near;
    }
  }
  return Number(value.toPrecision(9));
}

/** Prices and measures have few places, and finding those is several times quicker than the general conversion. */
export function printDouble(value: number, output: JsonOutput): void {
  const size = Math.abs(value);
  const millionths = Math.floor(size * 1e6 + 0.5);
  if (size >= 1e9 || millionths / 1e6 !== size || Object.is(value, -0)) {
    output.ascii(doubleJson(value));
    return;
  }
  const whole = size | 0;
  let fraction = (millionths - whole * 1e6) | 0;
  if (value < 0) output.byte(MINUS);
  output.integer(whole);
  if (fraction === 0) return;
  let places = 6;
  for (; fraction % 10 === 0; places--) fraction = (fraction / 10) | 0;
  output.byte(POINT);
  output.digits(fraction, places);
}

export function printFloat(value: number, output: JsonOutput): void {
  printDouble(shortestFloat(value), output);
}

/**
 * Binary holds few decimals exactly, 0.1 not among them. A number fits if its digits come back: as the shortest that
 * stand for the stored value, or when that is printed with as many as were written.
 */
export function fitFloating(value: JsonValue, path: string, width: 'float' | 'double'): number {
  const special = notFinite(value);
  if (special !== undefined) return special;
  if (!(value instanceof JsonNumber)) throw mustBe('a number', value, path);
  const stored = width === 'float' ? Math.fround(Number(value.text)) : Number(value.text);
  if (!Number.isFinite(stored)) throw mustBe(`within the range of a ${width}`, value, path);
  const shortest = width === 'float' ? shortestFloat(stored) : stored;
  if (String(shortest) === value.text) return stored;
  const written = fitScaled(value, path);
  const spellings = [String(shortest), stored.toPrecision(Math.min(100, precisionOf(written.units)))];
  if (spellings.some((text) => rescale(fitScaled(new JsonNumber(text), path), written.scale) === written.units))
    return stored;
  throw misfit(path, `has more digits than a ${width} holds`, `The nearest ${width} is ${shortest}.`);
}
