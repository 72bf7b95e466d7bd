import { type ViewedBytes, viewOf } from '../../serdes/json/output.ts';
import { unescapeInto } from '../../serdes/json/strings.ts';
import { BACKSLASH } from '../../serdes/json/syntax.ts';

const LENGTH_SIZE = 4;
export const LONG_SIZE = 8;
/** Past this, a call into Node is quicker than a loop. */
const LONG = 256;

/** Gathers the page of a Parquet column: runs of rows with a value and without, then each text behind its length, or each integer. */
export class TokenColumn {
  private bytes = Buffer.allocUnsafe(256);
  private view = viewOf(this.bytes);
  private length = 0;
  private runs: number[] = [];
  /** The rows of the current run of values. */
  private runStart = 0;
  private runEnd = 0;

  get isEmpty(): boolean {
    return this.length === 0;
  }

  /** Rows come in order, and those left out are null. */
  add(row: number, source: ViewedBytes, start: number, end: number): void {
    this.copy(source, start, end);
    this.commit(row, end - start);
  }

  /** Adds nothing, and says so, if the bytes have a backslash. */
  addUnescaped(row: number, source: ViewedBytes, start: number, end: number): boolean {
    if (this.copy(source, start, end)) return false;
    this.commit(row, end - start);
    return true;
  }

  /** For the inside of a valid JSON string. Adds nothing, and says so, if it escapes a surrogate. */
  addEscaped(row: number, source: Buffer, start: number, end: number): boolean {
    this.reserve(end - start);
    const first = this.length + LENGTH_SIZE;
    const after = unescapeInto(this.bytes, first, source, start, end);
    if (after !== undefined) this.commit(row, after - first);
    return after !== undefined;
  }

  addText(row: number, text: string): void {
    this.reserve(Buffer.byteLength(text));
    this.commit(row, this.bytes.write(text, this.length + LENGTH_SIZE));
  }

  /** For a column of nothing but safe integers. */
  addLong(row: number, value: number): void {
    this.reserve(LONG_SIZE);
    this.view.setInt32(this.length, value, true);
    this.view.setInt32(this.length + 4, Math.floor(value / 2 ** 32), true);
    this.length += LONG_SIZE;
    this.fill(row);
  }

  /** The page lasts until the next `add` after `clear`. */
  page(rows: number): Uint8Array[] {
    this.startRun(rows);
    const levels = Buffer.allocUnsafe(LENGTH_SIZE + this.runs.length);
    levels.set(this.runs, levels.writeInt32LE(this.runs.length));
    return [levels, this.bytes.subarray(0, this.length)];
  }

  clear(): void {
    this.length = this.runStart = this.runEnd = 0;
    this.runs = [];
  }

  /** Says whether it came upon a backslash. */
  private copy({ bytes, view: source }: ViewedBytes, start: number, end: number): boolean {
    const size = (end - start) | 0;
    this.reserve(size);
    const { view } = this;
    const shift = (this.length + LENGTH_SIZE - start) | 0;
    if (size > LONG) {
      const token = bytes.subarray(start, end);
      this.bytes.set(token, start + shift);
      return token.includes(BACKSLASH);
    }
    let found = 0;
    if (size < 4) {
      for (let at = start; at < end; at++) {
        const byte = source.getUint8(at);
        view.setUint8(at + shift, byte);
        if (byte === BACKSLASH) found = 1;
      }
      return found !== 0;
    }
    // The last word overlaps the one before it, so that nothing is read past the end.
    const last = (end - 4) | 0;
    for (let at = start; ; at = (at + 4) | 0) {
      if (at > last) at = last;
      const four = source.getInt32(at, true);
      view.setInt32((at + shift) | 0, four, true);
      const differences = four ^ 0x5c5c5c5c;
      found |= (differences - 0x01010101) & ~differences;
      if (at === last) return (found & 0x80808080) !== 0;
    }
  }

  private commit(row: number, size: number): void {
    this.view.setInt32(this.length, size, true);
    this.length += LENGTH_SIZE + size;
    this.fill(row);
  }

  private fill(row: number): void {
    if (row !== this.runEnd) this.startRun(row);
    this.runEnd = row + 1;
  }

  private startRun(row: number): void {
    this.writeRun(this.runEnd - this.runStart, 1);
    this.writeRun(row - this.runEnd, 0);
    this.runStart = this.runEnd = row;
  }

  private writeRun(count: number, level: number): void {
    if (count === 0) return;
    let rest = count << 1;
    for (; rest >= 0x80; rest >>>= 7) this.runs.push((rest & 0x7f) | 0x80);
    this.runs.push(rest, level);
  }

  private reserve(size: number): void {
    if (this.length + LENGTH_SIZE + size > this.bytes.length) this.grow(size);
  }

  private grow(size: number): void {
    const larger = Buffer.allocUnsafe(Math.max(this.bytes.length * 2, this.length + LENGTH_SIZE + size));
    this.bytes.copy(larger, 0, 0, this.length);
    this.bytes = larger;
    this.view = viewOf(larger);
  }
}

/** Reads such a page back, a row at a time. */
export class TokenReader {
  /** Of the current row's value. */
  start = 0;
  end: number;
  private readonly bytes: Buffer;
  private readonly size: number | undefined;
  private nextRun: number;
  private left = 0;
  private isPresent = false;

  /** `size` is for values that do not state theirs. */
  constructor(bytes: Buffer, page: number, size?: number) {
    this.size = size;
    this.bytes = bytes;
    this.nextRun = page + LENGTH_SIZE;
    this.end = this.nextRun + bytes.readInt32LE(page);
  }

  /** Moves to the next row, and says whether it has a value. */
  next(): boolean {
    const { bytes } = this;
    if (this.left === 0) {
      for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
        byte = bytes[this.nextRun++]!;
        this.left |= (byte & 0x7f) << shift;
      }
      this.left >>>= 1;
      this.isPresent = bytes[this.nextRun++] === 1;
    }
    this.left--;
    if (!this.isPresent) return false;
    this.start = this.size ? this.end : this.end + LENGTH_SIZE;
    this.end = this.start + (this.size ?? bytes.readInt32LE(this.end));
    return true;
  }
}
