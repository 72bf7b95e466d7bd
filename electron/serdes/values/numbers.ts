import { POWERS_OF_TEN } from '../../../shared/values/exact.ts';
import type { JsonOutput } from '../json/output.ts';
import { JsonNumber, type JsonValue } from '../json/tree.ts';
import { fitScaled, precisionOf, printScaled, rescale } from './decimals.ts';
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

/** The double with the fewest digits that still stands for this float. */
function shortestFloat(value: number): number {
  if (value === 0) return value;
  for (let digits = 1; digits < 9; digits++) {
    const near = Number(value.toPrecision(digits));
    if (Math.fround(near) === value) return near;
  }
  return Number(value.toPrecision(9));
}

/** Prices and measures have few places, and finding those is several times quicker than the general conversion. */
export function printDouble(value: number, output: JsonOutput): void {
  const size = Math.abs(value);
  if (size < 1e9 && (size >= 1e-6 || Object.is(value, 0)) && Math.round(value * 1e6) / 1e6 === value) {
    let scale = 0;
    while (Math.round(value * POWERS_OF_TEN[scale]!) / POWERS_OF_TEN[scale]! !== value) scale++;
    printScaled(Math.round(value * POWERS_OF_TEN[scale]!), scale, output);
  } else output.ascii(doubleJson(value));
}

export function printFloat(value: number, output: JsonOutput): void {
  const size = Math.abs(value);
  if (size >= 1e-5 && size < 2 ** 24) {
    for (let scale = 0; scale <= 14; scale++) {
      const units = Math.sign(value) * Math.round(size * POWERS_OF_TEN[scale]!);
      if (Math.fround(units / POWERS_OF_TEN[scale]!) !== value) continue;
      printScaled(units, scale, output);
      return;
    }
  }
  printDouble(shortestFloat(value), output);
}

/**
 * Binary holds few decimals exactly, 0.1 not among them. A number fits if its digits come back: as the shortest that
 * stand for the stored value, or when that is printed with as many as were written.
 */
export function fitFloating(value: JsonValue, path: string, width: 'float' | 'double'): number {
  if (value === 'NaN' || value === 'Infinity' || value === '-Infinity') return Number(value);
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
