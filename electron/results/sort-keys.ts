import { type Cell, cellText } from '../../shared/cell.ts';
import { unitRank } from './key-order.ts';

/** A key's first byte for each cell, in the order of `compareCells`. */
const TAGS = {
  boolean: 1,
  '-Infinity': 2,
  negative: 3,
  zero: 4,
  positive: 5,
  Infinity: 6,
  NaN: 7,
  string: 8,
  json: 9,
  bytes: 10,
} as const;
/** Above every tag, whichever way that is turned. */
const NULL_TAG = 0xff;
const INVERTED = 0xff;
/** Ends text and digits. It is below all their bytes, so a value comes before those that start with it. */
const END = 0;
const ONE_BYTE_UNITS = 0x7f;
const ONE_BYTE_EXPONENTS = 126;
const LONG_EXPONENT_BYTES = 6;
/** More than any cell takes besides its text. */
const CELL_OVERHEAD = 16;
const [MINUS, POINT, ZERO, NINE] = [0x2d, 0x2e, 0x30, 0x39];

const WORD = 4;
const SIGN_BIT = 0x80000000;
/** Keys are read a word at a time, so whatever holds some has this many bytes after the last. */
export const KEY_SLACK = WORD;

/** An entry is its own length, then the bytes of its cells, then its row's number. */
export function entryLength(entries: DataView, start: number): number {
  return entries.getUint32(start);
}

export function keyStart(start: number): number {
  return start + WORD;
}

export function rowNumberOf(entries: DataView, start: number): number {
  return entries.getUint32(start + entryLength(entries, start) - WORD) ^ SIGN_BIT;
}

/** Of two rows' keys, which differ before either ends. `a` and `b` are places up to which they are alike. */
export function keyPrecedes(left: DataView, a: number, right: DataView, b: number): boolean {
  for (let at = 0; ; at += WORD) {
    const difference = left.getUint32(a + at) - right.getUint32(b + at);
    if (difference !== 0) return difference < 0;
  }
}

/**
 * Rows' cells as bytes that compare as the cells do, with nulls last and ties in the order of the rows' numbers. A sort
 * then needs no object for a row, and no arithmetic for a long number.
 */
export class SortKeys {
  entries = new DataView(new ArrayBuffer(4096));
  size = 0;
  /** Where each entry starts. */
  starts: number[] = [];

  beginRow(): void {
    this.starts.push(this.size);
    this.size += WORD;
  }

  addCell(cell: Cell, descending: boolean): void {
    const flip = descending ? INVERTED : 0;
    const text = cell === null || cell === undefined ? '' : cellText(cell);
    this.reserve(3 * text.length + CELL_OVERHEAD);
    if (cell === null || cell === undefined) this.put(NULL_TAG);
    else if (typeof cell === 'string') this.putText(TAGS.string, text, flip);
    else if (typeof cell === 'boolean') this.putText(TAGS.boolean, text, flip);
    else if (typeof cell === 'number' || cell.kind === 'number') this.putNumber(text, flip);
    else this.putText(TAGS[cell.kind], text, flip);
  }

  endRow(number: number): void {
    const start = this.starts.at(-1) as number;
    this.reserve(WORD);
    this.entries.setUint32(this.size, number ^ SIGN_BIT);
    this.size += WORD;
    this.entries.setUint32(start, this.size - start);
  }

  clear(): void {
    this.size = 0;
    this.starts = [];
  }

  private reserve(bytes: number): void {
    const needed = this.size + bytes + KEY_SLACK;
    if (needed <= this.entries.byteLength) return;
    const larger = new Uint8Array(Math.max(needed, 2 * this.entries.byteLength));
    larger.set(new Uint8Array(this.entries.buffer));
    this.entries = new DataView(larger.buffer);
  }

  private put(byte: number): void {
    this.entries.setUint8(this.size++, byte);
  }

  private putText(tag: number, text: string, flip: number): void {
    this.put(tag ^ flip);
    for (let at = 0; at < text.length; at++) {
      const rank = unitRank(text.charCodeAt(at));
      if (rank < ONE_BYTE_UNITS) {
        this.put((rank + 1) ^ flip);
      } else {
        this.put((0x80 + (rank >> 16)) ^ flip);
        this.put((rank >> 8) ^ flip);
        this.put(rank ^ flip);
      }
    }
    this.put(END ^ flip);
  }

  /** Its sign, the place of its first significant digit, and those digits in pairs. */
  private putNumber(text: string, direction: number): void {
    if (text === 'NaN' || text === 'Infinity' || text === '-Infinity') {
      this.put(TAGS[text] ^ direction);
      return;
    }
    const isNegative = text.charCodeAt(0) === MINUS;
    let first = -1;
    let last = -1;
    let point = -1;
    let end = 0;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code > NINE) break;
      if (code === POINT) point = end;
      if (code <= ZERO) continue;
      if (first < 0) first = end;
      last = end;
    }
    this.put((first < 0 ? TAGS.zero : isNegative ? TAGS.negative : TAGS.positive) ^ direction);
    if (first < 0) return;

    const flip = isNegative ? direction ^ INVERTED : direction;
    if (point < 0) point = end;
    const written = end < text.length ? Number(text.slice(end + 1)) : 0;
    this.putExponent(point - first + (first > point ? 1 : 0) + written, flip);
    for (let at = first; at <= last; at++) {
      if (at === point) at++;
      const tens = text.charCodeAt(at++) - ZERO;
      if (at === point) at++;
      this.put((1 + 10 * tens + (at <= last ? text.charCodeAt(at) - ZERO : 0)) ^ flip);
    }
    this.put(END ^ flip);
  }

  private putExponent(exponent: number, flip: number): void {
    if (Math.abs(exponent) <= ONE_BYTE_EXPONENTS) {
      this.put((0x80 + exponent) ^ flip);
      return;
    }
    const middle = 2 ** (8 * LONG_EXPONENT_BYTES - 1);
    const biased = Math.max(0, Math.min(middle + exponent, 2 * middle - 1));
    this.put((exponent < 0 ? 0 : 0xff) ^ flip);
    for (let byte = LONG_EXPONENT_BYTES - 1; byte >= 0; byte--) this.put((biased / 256 ** byte) ^ flip);
  }
}
