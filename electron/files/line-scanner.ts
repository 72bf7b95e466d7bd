import { LIMITS, limitError } from '../../shared/limits.ts';
import { ABSENT, RecordBatch } from '../sources/record-batch.ts';
import type { Input } from './input.ts';
import { rejectOtherFormats } from './other-formats.ts';

const CHUNK_BYTES = 1024 * 1024;
const TYPICAL_LINE_BYTES = 160;
const TAB = 0x09;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;

/** Which lines count as records: of those from `from` up to `to`, all but the first `skip` that are not blank. */
export interface LineRange {
  readonly from: number;
  readonly to: number;
  readonly skip: number;
}

/** Reads an input in large chunks, and notes where each line lies in them. */
export class LineScanner {
  /** Bytes read so far. */
  position = 0;

  private readonly input: Input;
  private readonly range: LineRange;
  private toSkip: number;
  private line = 0;
  private buffer = Buffer.alloc(0);
  /** The part of the buffer that holds an unfinished line. */
  private start = 0;
  private end = 0;

  constructor(input: Input, range: LineRange) {
    this.input = input;
    this.range = range;
    this.toSkip = range.skip;
  }

  /** The next whole lines, or `undefined` after the last. */
  async next(): Promise<RecordBatch | undefined> {
    if (Math.max(this.line, this.range.from) >= this.range.to) return undefined;
    const lines = await this.readWholeLines();
    return lines.length === 0 ? undefined : this.index(lines);
  }

  private async readWholeLines(): Promise<Buffer> {
    for (;;) {
      if (this.end === this.buffer.length) this.moveToNewBuffer();
      const { buffer, start, end } = this;
      const count = await this.input.read(buffer.subarray(end), this.position);
      this.position += count;
      this.end += count;
      const cut = end + buffer.subarray(end, this.end).lastIndexOf(LINE_FEED) + 1;
      if (count === 0 || cut > end) {
        this.start = cut;
        const lines = buffer.subarray(start, cut);
        if (this.line === 0) rejectOtherFormats(this.input.label, lines);
        return lines;
      }
    }
  }

  /** Batches point into the old buffer, so it is never written again. */
  private moveToNewBuffer(): void {
    const unfinished = this.buffer.subarray(this.start);
    if (this.line === 0) rejectOtherFormats(this.input.label, unfinished);
    if (unfinished.length > LIMITS.recordSize.max) {
      throw limitError('recordSize', `Line ${this.line + 1} of ${this.input.label}`, {
        hint: 'NDJSON has a line break after each record.',
      });
    }
    this.buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES + 2 * unfinished.length, LIMITS.recordSize.max + 1));
    this.start = 0;
    this.end = unfinished.copy(this.buffer);
  }

  private index(bytes: Buffer): RecordBatch {
    const { from, to } = this.range;
    const batch = new RecordBatch(0, bytes, 0n, Math.ceil(bytes.length / TYPICAL_LINE_BYTES));
    let line = this.line;
    for (let next = 0; next < bytes.length && line < to; line++) {
      // Files that were joined with `cat` have byte order marks on later lines too.
      const start = bytes[next] === 0xef && bytes[next + 1] === 0xbb && bytes[next + 2] === 0xbf ? next + 3 : next;
      let end = bytes.indexOf(LINE_FEED, start);
      if (end < 0) end = bytes.length;
      next = end + 1;
      while (end > start && isBlank(bytes[end - 1])) end--;
      if (end === start || line < from) continue;
      if (this.toSkip > 0) this.toSkip--;
      else batch.add(line, ABSENT, 0, ABSENT, start, end - start);
    }
    this.line = line;
    return batch;
  }
}

function isBlank(byte: number | undefined): boolean {
  return byte === CARRIAGE_RETURN || byte === SPACE || byte === TAB;
}
