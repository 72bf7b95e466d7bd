import { JsonOutput } from '../../serdes/json/output.ts';
import { asBuffer } from '../../sources/packed-records.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import { asLongs, CHUNK_BYTES, CHUNK_ROWS, type Chunk, SPAN, setLong } from './chunk.ts';
import type { Parts } from './parts.ts';

/** Other threads start once the first chunk has shown what the records hold, and should not wait long for that. */
const FIRST_CHUNK_BYTES = 64 * 1024;

/** Fills chunks a row at a time: JSON goes to `output`, `span` says what it was, and `endRow` keeps it. */
export class Chunker {
  output: JsonOutput;
  rows = 0;
  oldest = Number.POSITIVE_INFINITY;
  newest = Number.NEGATIVE_INFINITY;
  private readonly parts: Parts;
  private chunk: Chunk;
  private room = FIRST_CHUNK_BYTES;

  constructor(parts: Parts) {
    this.parts = parts;
    this.chunk = parts.emptyChunk();
    this.output = new JsonOutput(asBuffer(this.chunk.bytes));
  }

  get rowsLeft(): number {
    return CHUNK_ROWS - this.chunk.rows;
  }

  get bytesLeft(): number {
    return this.room - this.output.length;
  }

  /** Every row needs all three, with a `start` of `ABSENT` for null. */
  span(part: number, start: number, end: number): void {
    const { spans, rows } = this.chunk;
    spans[rows * SPAN.size + part] = start;
    spans[rows * SPAN.size + part + 1] = end;
  }

  endRow(partition: number, offset: number | bigint, time: number): void {
    const { chunk } = this;
    const row = chunk.rows++;
    chunk.partitions[row] = partition;
    if (typeof offset === 'number') setLong(chunk.offsets, row, offset);
    else asLongs(chunk.offsets)[row] = offset;
    setLong(chunk.times, row, time);
    this.rows++;
    if (time === ABSENT) return;
    if (time < this.oldest) this.oldest = time;
    if (time > this.newest) this.newest = time;
  }

  /** Comes between rows, and may replace `output`. */
  makeRoom(): void {
    if (this.rowsLeft > 0 && this.bytesLeft > 0) return;
    this.send(false);
    this.room = CHUNK_BYTES;
    this.chunk = this.parts.emptyChunk();
    this.output = new JsonOutput(asBuffer(this.chunk.bytes));
  }

  end(): void {
    if (this.chunk.rows > 0) this.send(true);
  }

  private send(isLast: boolean): void {
    // A very large record moves the output to other memory.
    this.chunk.bytes = this.output.bytes;
    this.parts.write(this.chunk, isLast);
  }
}
