import { type Cell, cellOfDigits } from '../../../shared/cell.ts';
import { type Exact, POWERS_OF_TEN, parseExact, SHORT_DIGITS } from '../../../shared/values/exact.ts';
import { readString } from './strings.ts';
import {
  COMMA,
  JsonSyntax,
  LETTER_F,
  LETTER_N,
  LETTER_T,
  MINUS,
  NINE,
  OPEN_OBJECT,
  POINT,
  QUOTE,
  ZERO,
} from './syntax.ts';

// Everything here takes a token that JsonSyntax has already checked, from `start` up to `end`.

export function isNumberStart(byte: number): boolean {
  return byte !== QUOTE && byte <= NINE;
}

/** NaN unless the number has few enough digits, and no exponent, for a double to be exact. */
function readShortNumber(bytes: Buffer, start: number, end: number): number {
  const negative = bytes[start] === MINUS;
  const first = negative ? start + 1 : start;
  if (end - first > SHORT_DIGITS) return Number.NaN;
  let units = 0;
  let scale = 0;
  for (let position = first; position < end; position++) {
    const byte = bytes[position]!;
    if (byte > NINE) return Number.NaN;
    if (byte === POINT) scale = end - position - 1;
    else units = units * 10 + (byte - ZERO);
  }
  const size = scale === 0 ? units : units / POWERS_OF_TEN[scale]!;
  return negative ? 0 - size : size;
}

/** `undefined` for an exponent beyond all use. */
export function readExact({ bytes }: JsonSyntax, start: number, end: number): Exact | undefined {
  const short = readShortNumber(bytes, start, end);
  return Number.isNaN(short) ? parseExact(bytes.toString('latin1', start, end)) : short;
}

function readNumberCell(bytes: Buffer, start: number, end: number): Cell {
  const short = readShortNumber(bytes, start, end);
  const trailingZero = bytes[end - 1] === ZERO && end - start > 1 && (short === 0 || hasPoint(bytes, start, end));
  if (!trailingZero && (short === 0 || Math.abs(short) >= 1e-6)) return short;
  const text = bytes.toString('latin1', start, end);
  return trailingZero ? { kind: 'number', text } : cellOfDigits(text);
}

function hasPoint(bytes: Buffer, start: number, end: number): boolean {
  for (let position = start; position < end; position++) if (bytes[position] === POINT) return true;
  return false;
}

const ANY_SPACE = /[ \t\r\n]/;

function readCompact(json: JsonSyntax, start: number, end: number): string {
  const { bytes } = json;
  const text = bytes.toString('utf8', start, end);
  if (!ANY_SPACE.test(text)) return text;
  const compact = Buffer.allocUnsafe(end - start);
  let length = 0;
  for (let position = start; position < end; position = json.skipSpace(position)) {
    const tokenEnd = bytes[position] === QUOTE ? json.skipString(position) : position + 1;
    while (position < tokenEnd) compact[length++] = bytes[position++]!;
  }
  return length === end - start ? text : compact.toString('utf8', 0, length);
}

/** The value as it was written: no digit of a number changes. */
export function readCell(json: JsonSyntax, start: number, end: number): Cell {
  const byte = json.bytes[start]!;
  if (byte === QUOTE) return readString(json, start, end);
  if (byte <= NINE) return readNumberCell(json.bytes, start, end);
  if (byte === LETTER_N) return null;
  if (byte === LETTER_T || byte === LETTER_F) return byte === LETTER_T;
  return { kind: 'json', text: readCompact(json, start, end) };
}

export interface Child {
  /** Empty for an array's elements. */
  readonly name: string;
  readonly start: number;
  readonly end: number;
}

/** The members of the object, or the elements of the array, that opens at `start`. */
export function childrenOf(json: JsonSyntax, start: number): Child[] {
  const isObject = json.bytes[start] === OPEN_OBJECT;
  const children: Child[] = [];
  let position = start;
  do {
    const first = json.skipSpace(position + 1);
    const valueStart = isObject ? json.skipName(first) : first;
    const end = valueStart < 0 ? valueStart : json.skipValue(valueStart, 0);
    if (end < 0) break;
    children.push({ name: isObject ? readString(json, first, json.skipString(first)) : '', start: valueStart, end });
    position = json.skipSpace(end);
  } while (json.byteAt(position) === COMMA);
  return children;
}

export function openJson(bytes: Buffer): JsonSyntax {
  const json = new JsonSyntax();
  json.open(bytes, bytes.length);
  return json;
}
