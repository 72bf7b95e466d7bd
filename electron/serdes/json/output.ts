import { isUtf8 } from 'node:buffer';
import { POWERS_OF_TEN } from '../../../shared/values/exact.ts';
import { BACKSLASH, MINUS, QUOTE, SPACE, ZERO } from './syntax.ts';

const INITIAL_BYTES = 4096;
const BILLION = 1e9;
const ESCAPES = Array.from({ length: 0x100 }, (_, byte) =>
  byte < SPACE || byte === QUOTE || byte === BACKSLASH ? JSON.stringify(String.fromCharCode(byte)).slice(1, -1) : '',
);
/** "00" to "99", as little-endian words. */
const DIGIT_PAIRS = Uint16Array.from({ length: 100 }, (_, pair) => 0x3030 + Math.floor(pair / 10) + (pair % 10) * 256);

/** Bytes with a view of them, which reads several at once. */
export interface ViewedBytes {
  readonly bytes: Buffer;
  readonly view: DataView;
}

export function viewOf(bytes: Buffer): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Text that is written often, such as `,"name":`. It is copied as doubles: no UTF-8 spells a NaN, whose bits may change. */
export class Literal {
  readonly length: number;
  /** Sixteen bytes hold most names, and need no loop. */
  readonly first: number;
  readonly second: number;
  readonly rest: Float64Array;

  constructor(text: string) {
    this.length = Buffer.byteLength(text);
    const padded = Buffer.alloc(Math.max(2, Math.ceil(this.length / 8)) * 8);
    padded.write(text);
    const words = Float64Array.from({ length: padded.length / 8 }, (_, index) => padded.readDoubleLE(index * 8));
    this.first = words[0]!;
    this.second = words[1]!;
    this.rest = words.subarray(2);
  }
}

/** A byte's top bit is set if it needs an escape or is not ASCII, and perhaps above such a byte. */
function specialBits(four: number): number {
  return ((four ^ 0x02020202) - 0x21212121) | ((four ^ 0x5c5c5c5c) - 0x01010101) | four;
}

function digitCount(value: number): number {
  if (value < 10_000) return value < 100 ? (value < 10 ? 1 : 2) : value < 1000 ? 3 : 4;
  let count = value < 1e7 ? 5 : value < 1e12 ? 8 : 13;
  while (value >= POWERS_OF_TEN[count]!) count++;
  return count;
}

/** JSON as it is being written, in bytes. */
export class JsonOutput {
  bytes: Buffer;
  length = 0;
  private view: DataView;
  private capacity: number;

  /** `room` is the memory to write in at first, or its size. */
  constructor(room: number | Buffer = INITIAL_BYTES) {
    this.bytes = typeof room === 'number' ? Buffer.allocUnsafe(room) : room;
    this.view = viewOf(this.bytes);
    this.capacity = this.bytes.length;
  }

  /** Makes room for `count` more bytes, which may replace `bytes`. */
  reserve(count: number): void {
    if (this.length + count > this.capacity) this.grow(count);
  }

  copy(source: Buffer, start = 0, end = source.length): void {
    this.reserve(end - start);
    this.length += source.copy(this.bytes, this.length, start, end);
  }

  /** Of at least one byte. Into shared memory `copy` may go a byte at a time, and `fill` never does. */
  copyLong(source: Buffer, start: number, end: number): void {
    this.reserve(end - start);
    this.bytes.fill(source.subarray(start, end), this.length, this.length + end - start);
    this.length += end - start;
  }

  /** JSON that is already written. */
  text(json: string): void {
    this.reserve(Buffer.byteLength(json));
    this.length += this.bytes.write(json, this.length);
  }

  byte(byte: number): void {
    this.reserve(1);
    this.bytes[this.length++] = byte;
  }

  literal(literal: Literal): void {
    const { length } = literal;
    this.reserve(length + 16);
    const { view, length: start } = this;
    view.setFloat64(start, literal.first, true);
    view.setFloat64(start + 8, literal.second, true);
    for (let at = 16; at < length; at += 8) view.setFloat64(start + at, literal.rest[(at >> 3) - 2]!, true);
    this.length = start + length;
  }

  /** Text that is ASCII and needs no escapes. */
  ascii(text: string): void {
    this.reserve(text.length);
    const { bytes, length } = this;
    if (text.length > 32) bytes.write(text, length, 'latin1');
    else for (let index = 0; index < text.length; index++) bytes[length + index] = text.charCodeAt(index);
    this.length = length + text.length;
  }

  /** Writes nothing, and says so, unless the text is ASCII that needs no escapes. */
  quoted(text: string): boolean {
    this.reserve(text.length + 2);
    const { bytes, length: start } = this;
    for (let index = 0; index < text.length; index++) {
      const code = text.charCodeAt(index);
      if (code < SPACE || code >= 0x80 || code === QUOTE || code === BACKSLASH) return false;
      bytes[start + 1 + index] = code;
    }
    bytes[start] = QUOTE;
    bytes[start + 1 + text.length] = QUOTE;
    this.length = start + text.length + 2;
    return true;
  }

  /** A `number` must be a safe integer. */
  integer(value: number | bigint): void {
    if (typeof value === 'bigint') {
      this.ascii(String(value));
      return;
    }
    if (value < 0) this.byte(MINUS);
    const size = Math.abs(value);
    this.digits(size, digitCount(size));
  }

  /** A safe integer that is not negative, padded with zeros to `count` digits. */
  digits(value: number, count: number): void {
    if (count > 9) {
      const high = Math.floor(value / BILLION);
      this.fewDigits(high | 0, count - 9);
      this.fewDigits((value - high * BILLION) | 0, 9);
    } else this.fewDigits(value | 0, count);
  }

  /** A separator and two digits, as in a date. */
  pair(separator: number, value: number): void {
    this.reserve(4);
    this.view.setInt32(this.length, separator | (DIGIT_PAIRS[value]! << 8), true);
    this.length += 3;
  }

  base64(source: Buffer, start: number, end: number): void {
    this.byte(QUOTE);
    this.ascii(source.toString('base64', start, end));
    this.byte(QUOTE);
  }

  /** The bytes as a JSON string. Writes nothing, and says so, if they are not UTF-8. */
  string({ bytes, view: source }: ViewedBytes, start: number, end: number): boolean {
    const size = end - start;
    if (size < 4) return this.escaped(bytes, start, end);
    this.reserve(size + 2);
    const { view, length } = this;
    const shift = (length + 1 - start) | 0;
    // The last word overlaps the one before it, so that nothing is read past the end.
    const last = (end - 4) | 0;
    const lastWord = source.getInt32(last, true);
    view.setInt32((last + shift) | 0, lastWord, true);
    let special = specialBits(lastWord);
    for (let position = start; position < last; position = (position + 4) | 0) {
      const four = source.getInt32(position, true);
      special |= specialBits(four);
      view.setInt32((position + shift) | 0, four, true);
    }
    if ((special & 0x80808080) !== 0) return this.escaped(bytes, start, end);
    view.setUint8(length, QUOTE);
    view.setUint8(length + size + 1, QUOTE);
    this.length = length + size + 2;
    return true;
  }

  private escaped(source: Buffer, start: number, end: number): boolean {
    const before = this.length;
    this.reserve(end - start + 2);
    let { bytes, length } = this;
    let seen = 0;
    bytes[length++] = QUOTE;
    for (let position = start; position < end; position++) {
      const byte = source[position]!;
      seen |= byte;
      if (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) bytes[length++] = byte;
      else {
        this.length = length;
        this.ascii(ESCAPES[byte]!);
        this.reserve(end - position);
        ({ bytes, length } = this);
      }
    }
    bytes[length] = QUOTE;
    this.length = length + 1;
    if (seen < 0x80 || isUtf8(source.subarray(start, end))) return true;
    this.length = before;
    return false;
  }

  private fewDigits(value: number, count: number): void {
    this.reserve(count);
    const { view, length: start } = this;
    let rest = value;
    let position = start + count;
    this.length = position;
    for (; position - start >= 2; position -= 2) {
      const higher = (rest / 100) | 0;
      view.setUint16(position - 2, DIGIT_PAIRS[rest - higher * 100]!, true);
      rest = higher;
    }
    if (position > start) view.setUint8(start, ZERO + rest);
  }

  private grow(count: number): void {
    const larger = Buffer.allocUnsafe(Math.max(this.bytes.length * 2, this.length + count));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = viewOf(larger);
    this.capacity = larger.length;
  }
}

export const NULL = new Literal('null');
export const TRUE = new Literal('true');
export const FALSE = new Literal('false');
