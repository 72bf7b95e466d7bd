import { LENGTH_SIZE } from './token-column.ts';

interface Stored {
  /** For values that do not state their size. */
  readonly size?: number;
  /** Where the different values lie, if the page has only their indexes. */
  readonly dictionary?: number;
}

/** Reads a `TokenColumn`'s page back, a row at a time. */
export class TokenReader {
  /** Of the current row's value. */
  start = 0;
  end = 0;
  private readonly bytes: Buffer;
  private readonly size: number | undefined;
  /** The starts of the dictionary's entries, which come in the order of their first use. */
  private readonly entries: number[] = [];
  private nextValue: number;
  private nextIndex: number | undefined;
  private nextRun: number;
  private left = 0;
  private isPresent = false;

  constructor(bytes: Buffer, page: number, { size, dictionary }: Stored) {
    this.bytes = bytes;
    this.size = size;
    this.nextRun = page + LENGTH_SIZE;
    const body = this.nextRun + bytes.readInt32LE(page);
    this.nextValue = dictionary ?? body;
    if (dictionary === undefined) return;
    // Their width and their count come first.
    this.nextIndex = body + 1;
    while (bytes[this.nextIndex++]! >= 0x80);
  }

  /** Moves to the next row, and says whether it has a value. */
  next(): boolean {
    const { bytes, size, entries } = this;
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
    const known = this.nextIndex === undefined ? undefined : entries[bytes[this.nextIndex++]!];
    const at = known ?? this.nextValue;
    this.start = size ? at : at + LENGTH_SIZE;
    this.end = this.start + (size ?? bytes.readInt32LE(at));
    if (known !== undefined) return true;
    this.nextValue = this.end;
    if (this.nextIndex !== undefined) entries.push(at);
    return true;
  }
}
