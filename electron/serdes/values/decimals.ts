import { LIMITS, limitError } from '../../../shared/limits.ts';
import { POWERS_OF_TEN } from '../../../shared/values/exact.ts';
import { counted } from '../../../shared/wording.ts';
import type { JsonOutput } from '../json/output.ts';
import { MINUS, POINT } from '../json/syntax.ts';
import { JsonNumber, type JsonValue } from '../json/tree.ts';
import { Undecodable } from '../undecodable.ts';
import { mustBe } from './fit.ts';
import type { BytesMeaning } from './logical.ts';
import { OUTLINES } from './outline.ts';

const MAX_DIGITS = LIMITS.decimalPrecision.max;
const MAX_BYTES = Math.ceil((MAX_DIGITS * Math.log2(10) + 1) / 8);
/** What ksqlDB takes for a decimal that states only its scale. */
const USUAL_PRECISION = 64;

/** `units` over ten to the power of `scale`. */
export interface Scaled {
  readonly units: bigint;
  readonly scale: number;
}

/** With exactly `scale` places. */
export function printScaled(units: number | bigint, scale: number, output: JsonOutput): void {
  if (scale <= 0 || scale > MAX_DIGITS) {
    output.integer(units);
    if (scale !== 0) output.ascii(`e${-scale}`);
    return;
  }
  if (units < 0) output.byte(MINUS);
  if (typeof units === 'number' && scale <= 18) {
    const size = Math.abs(units);
    const whole = Math.floor(size / POWERS_OF_TEN[scale]!);
    output.integer(whole);
    output.byte(POINT);
    output.digits(size - whole * POWERS_OF_TEN[scale]!, scale);
  } else {
    const digits = String(units < 0 ? -units : units).padStart(scale + 1, '0');
    output.ascii(`${digits.slice(0, -scale)}.${digits.slice(-scale)}`);
  }
}

/** Big-endian two's complement, as Java's BigInteger is stored. */
export function readUnits(bytes: Buffer, start: number, end: number): number | bigint {
  if (start === end) return 0;
  let units = (bytes[start]! << 24) >> 24;
  let position = start + 1;
  while (position < end && Math.abs(units) < 2 ** 44) units = units * 256 + bytes[position++]!;
  if (position === end) return units;
  if (end - position + 6 > MAX_BYTES) throw new Undecodable(limitError('decimalPrecision', 'A decimal').message);
  return (BigInt(units) << BigInt(8 * (end - position))) | BigInt(`0x${bytes.toString('hex', position, end)}`);
}

/** The reverse, in the fewest bytes that are at least `size`. */
export function unitsBytes(units: bigint, size = 1): Buffer {
  const bits = (units < 0n ? ~units : units).toString(2).length + 1;
  const length = Math.max(size, Math.ceil(bits / 8));
  const hex = BigInt.asUintN(length * 8, units).toString(16);
  return Buffer.from(hex.padStart(length * 2, '0'), 'hex');
}

/** A number with the scale that it was written in. */
export function fitScaled(value: JsonValue, path: string): Scaled {
  if (!(value instanceof JsonNumber)) throw mustBe('a number', value, path);
  const [digits = '', exponent = '0'] = value.text.split(/e/i);
  const [whole = '', fraction = ''] = digits.split('.');
  const scale = fraction.length - Number(exponent);
  if ((whole + fraction).replace(/^-?0*/, '').length > MAX_DIGITS || Math.abs(scale) >= 2 ** 31)
    throw limitError('decimalPrecision', path || 'The value');
  return { units: BigInt(whole + fraction), scale };
}

/** The units at another scale; `undefined` if digits would be lost, or be too many for any type. */
export function rescale({ units, scale }: Scaled, wanted: number): bigint | undefined {
  if (units === 0n) return units;
  if (Math.abs(wanted - scale) > MAX_DIGITS) return undefined;
  const factor = 10n ** BigInt(Math.abs(wanted - scale));
  if (wanted >= scale) return units * factor;
  return units % factor === 0n ? units / factor : undefined;
}

export function precisionOf(units: bigint): number {
  return String(units < 0n ? -units : units).length;
}

export function decimalMeaning(scale: number, precision?: number): BytesMeaning {
  const digits = { precision: precision ?? USUAL_PRECISION, scale };
  const isSql = scale >= 0 && scale <= digits.precision && digits.precision <= MAX_DIGITS;
  const most = Math.min(precision ?? MAX_DIGITS, MAX_DIGITS);
  return {
    base: 'bytes',
    type: isSql ? { kind: 'DECIMAL', digits } : OUTLINES.decimal.type,
    example: isSql && scale > 0 ? `0.${'0'.repeat(scale)}` : '0',
    print: ({ bytes }, start, end, output) => printScaled(readUnits(bytes, start, end), scale, output),
    parse(value, path, size) {
      const written = fitScaled(value, path);
      const units = rescale(written, scale);
      if (units === undefined && written.scale > scale)
        throw mustBe(`a number with at most ${counted(scale, 'decimal place')}`, value, path);
      if (units === undefined || precisionOf(units) > most)
        throw mustBe(`a number with at most ${counted(most - scale, 'digit')} before the point`, value, path);
      return unitsBytes(units, size);
    },
  };
}
