import { type ViewedBytes, viewOf } from '../../serdes/json/output.ts';
import { unescapeInto } from '../../serdes/json/strings.ts';
import { BACKSLASH } from '../../serdes/json/syntax.ts';
import { Dictionary } from './dictionary.ts';
import type { Pages } from './parquet.ts';
import { varint } from './thrift.ts';

export const LENGTH_SIZE = 4;
export const LONG_SIZE = 8;
/** Past this, a call into Node is quicker than a loop. */
const LONG = 256;

/** Gathers the page of a Parquet column: runs of rows with a value and without, then each text behind its length, or each integer. */
export class TokenColumn {
  private bytes = Buffer.allocUnsafe(256);
  private view = viewOf(this.bytes);
  private length = 0;
  private runs: number[] = [];
  /** While there is one, `bytes` holds each different text once. */
  private dictionary: Dictionary | undefined = undefined;
  private isVaried = false;
  /** An entry may then be the very bytes that, inside a JSON string, spell another text. */
  private hasUnescaped = false;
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

  /** For the inside of a JSON string. Adds it, and says so, only if `addUnescaped` has had the same. */
  addAgain(row: number, source: DataView, start: number, end: number): boolean {
    const { dictionary } = this;
    if (dictionary === undefined || this.hasUnescaped) return false;
    if (!dictionary.addKnown(this.view, source, start, (end - start) | 0)) return false;
    this.fill(row);
    return true;
  }

  /** Adds nothing, and says so, if the bytes have a backslash. */
  addUnescaped(row: number, source: ViewedBytes, start: number, end: number): boolean {
    if (this.copy(source, start, end)) return false;
    this.commit(row, end - start);
    return true;
  }

  /** For the inside of a valid JSON string. Adds nothing, and says so, if it escapes a surrogate. */
  addEscaped(row: number, source: Buffer, start: number, end: number): boolean {
    this.hasUnescaped = true;
    this.reserve(end - start);
    const first = this.length + LENGTH_SIZE;
    const after = unescapeInto(this.bytes, first, source, start, end);
    if (after !== undefined) this.commit(row, after - first);
    return after !== undefined;
  }

  addText(row: number, text: string): void {
    this.hasUnescaped = true;
    this.reserve(Buffer.byteLength(text));
    this.commit(row, this.bytes.write(text, this.length + LENGTH_SIZE));
  }

  /** For a column of nothing but safe integers. */
  addLong(row: number, value: number): void {
    this.reserve(LONG_SIZE);
    const { view, length } = this;
    const low = value | 0;
    view.setInt32(length, low, true);
    view.setInt32(length + 4, low === value ? low >> 31 : Math.floor(value / 2 ** 32), true);
    this.length = length + LONG_SIZE;
    this.fill(row);
  }

  /** They last until the next `add` after `clear`. */
  pages(rows: number): Pages {
    this.startRun(rows);
    const levels = Buffer.allocUnsafe(LENGTH_SIZE + this.runs.length);
    levels.set(this.runs, levels.writeInt32LE(this.runs.length));
    const values = this.bytes.subarray(0, this.length);
    if (!this.dictionary) return { page: [levels, values] };
    const { entries, indexes, count } = this.dictionary;
    // One bit-packed run of bytes, which come in eights.
    const groups = Math.ceil(count / 8);
    const head = Uint8Array.of(8, ...varint(groups * 2 + 1));
    const padding = new Uint8Array(groups * 8 - count);
    return {
      dictionary: { entries: entries.length, values },
      page: [levels, head, indexes.subarray(0, count), padding],
    };
  }

  clear(): void {
    this.length = this.runStart = this.runEnd = 0;
    this.runs = [];
    this.dictionary?.clear();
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
    this.fill(row);
    if (!this.isVaried && this.isKnown(size)) return;
    this.view.setInt32(this.length, size, true);
    this.length += LENGTH_SIZE + size;
  }

  /** Notes the text that was just copied in the dictionary, and says whether it was there before. */
  private isKnown(size: number): boolean {
    const { view } = this;
    const start = this.length + LENGTH_SIZE;
    this.dictionary ??= new Dictionary();
    if (this.dictionary.addKnown(view, view, start, size)) return true;
    if (!this.dictionary.addNew(view, start, size)) this.spellOut(this.dictionary, size);
    return false;
  }

  /** Gives up the dictionary for good. The text that did not fit it, of `size` bytes, moves behind the others. */
  private spellOut({ entries, indexes, count }: Dictionary, size: number): void {
    const { bytes, length } = this;
    const used = Array.from(indexes.subarray(0, count), (index) => entries[index]!);
    this.bytes = Buffer.allocUnsafe(used.reduce((sum, entry) => sum + LENGTH_SIZE + entry.size, LENGTH_SIZE + size));
    this.view = viewOf(this.bytes);
    this.length = 0;
    for (const entry of used)
      this.length += bytes.copy(this.bytes, this.length, entry.start - LENGTH_SIZE, entry.start + entry.size);
    bytes.copy(this.bytes, this.length, length, length + LENGTH_SIZE + size);
    this.dictionary = undefined;
    this.isVaried = true;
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
    if (count < 64) this.runs.push(count * 2, level);
    else this.runs.push(...varint(count * 2), level);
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
