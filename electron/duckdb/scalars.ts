import {
  DuckDBBlobValue,
  DuckDBDateValue,
  DuckDBDecimalValue,
  DuckDBGeometryValue,
  DuckDBTimeNSValue,
  DuckDBTimestampMillisecondsValue,
  DuckDBTimestampNanosecondsValue,
  DuckDBTimestampSecondsValue,
  DuckDBTimestampTZNanosecondsValue,
  DuckDBTimestampTZValue,
  DuckDBTimestampValue,
  DuckDBTimeValue,
  type DuckDBValue,
} from '@duckdb/node-api';
import { type Cell, cellOfDigits } from '../../shared/cell.ts';
import { DAY_MS } from '../../shared/time.ts';
import { fromBigInt } from '../../shared/values/exact.ts';

const INFINITE_TICKS = 2n ** 63n - 1n;
const INFINITE_DAYS = 2 ** 31 - 1;
const DAYS_IN_400_YEARS = 146_097;

function padded(value: number | bigint, digits: number): string {
  return String(value).padStart(digits, '0');
}

function infinity(sign: number | bigint): string {
  return sign < 0 ? '-infinity' : 'infinity';
}

/** DuckDB's dates reach further than a Date does, but the calendar repeats. */
function dateText(days: number): string {
  const cycles = Math.floor(days / DAYS_IN_400_YEARS);
  const near = new Date((days - cycles * DAYS_IN_400_YEARS) * DAY_MS).toISOString();
  const year = Number(near.slice(0, 4)) + cycles * 400;
  const yearText = year >= 0 && year <= 9999 ? padded(year, 4) : `${year < 0 ? '-' : '+'}${padded(Math.abs(year), 6)}`;
  return yearText + near.slice(4, 10);
}

/** To the millisecond, or as much finer as the value is. A second has 10^`places` ticks. */
function clockText(ticks: number, places: number): string {
  const seconds = Math.floor(ticks / 10 ** places);
  const parts = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60, seconds % 60];
  const fraction = padded(ticks % 10 ** places, places).padEnd(3, '0');
  return `${parts.map((part) => padded(part, 2)).join(':')}.${fraction.replace(/\B(000)+$/, '')}`;
}

function timeText(ticks: bigint, places: number): string {
  return clockText(Number(ticks), places).replace(/\.000$/, '');
}

function timestampText(ticks: bigint, places: number, zone = ''): string {
  if (ticks === INFINITE_TICKS || ticks === -INFINITE_TICKS) return infinity(ticks);
  const perDay = BigInt(86_400 * 10 ** places);
  const inDay = ((ticks % perDay) + perDay) % perDay;
  return `${dateText(Number((ticks - inDay) / perDay))}T${clockText(Number(inDay), places)}${zone}`;
}

function decimalCell({ value, scale }: DuckDBDecimalValue): Cell {
  if (scale === 0) return wholeCell(value);
  const digits = padded(value < 0n ? -value : value, scale + 1);
  const text = `${value < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
  return cellOfDigits(text);
}

export function wholeCell(value: bigint): Cell {
  const exact = fromBigInt(value);
  return typeof exact === 'number' ? exact : { kind: 'number', text: String(exact) };
}

/** The shortest digits that mean this 32-bit float: 0.1, and not 0.10000000149011612. */
export function floatCell(value: number): Cell {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** Times are ISO-8601 text, as ksql's are. The package would print those with a zone in the machine's own. */
export function scalarCell(value: DuckDBValue): Cell {
  if (typeof value === 'bigint') return wholeCell(value);
  if (typeof value !== 'object' || value === null) return value;
  if (value instanceof DuckDBDecimalValue) return decimalCell(value);
  if (value instanceof DuckDBTimestampValue) return timestampText(value.micros, 6);
  if (value instanceof DuckDBTimestampTZValue) return timestampText(value.micros, 6, 'Z');
  if (value instanceof DuckDBTimestampSecondsValue) return timestampText(value.seconds, 0);
  if (value instanceof DuckDBTimestampMillisecondsValue) return timestampText(value.millis, 3);
  if (value instanceof DuckDBTimestampNanosecondsValue) return timestampText(value.nanos, 9);
  if (value instanceof DuckDBTimestampTZNanosecondsValue) return timestampText(value.nanos, 9, 'Z');
  if (value instanceof DuckDBTimeValue) return timeText(value.micros, 6);
  if (value instanceof DuckDBTimeNSValue) return timeText(value.nanos, 9);
  if (value instanceof DuckDBDateValue) {
    return Math.abs(value.days) === INFINITE_DAYS ? infinity(value.days) : dateText(value.days);
  }
  if (value instanceof DuckDBBlobValue || value instanceof DuckDBGeometryValue) {
    return { kind: 'bytes', hex: Buffer.from(value.bytes).toString('hex') };
  }
  return String(value);
}
