import { tmpdir } from 'node:os';
import { setTimeout as sleep } from 'node:timers/promises';
import type { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { fileError } from '../system/file-error.ts';
import { ScratchFile } from './scratch-file.ts';
import { countLeading } from './sorted-list.ts';

const BLOCK_BYTES = 256 * 1024;
const CACHED_BLOCKS = 4;
const RETRY_MS = 500;

/** How a spool's rows become bytes, and rows again. */
export interface SpoolCodec<Row> {
  /** Roughly the bytes that a row holds. */
  size(row: Row): number;
  encode(rows: readonly Row[]): Buffer;
  decode(bytes: Buffer): Row[];
}

interface Block {
  readonly firstRow: number;
  readonly position: number;
  readonly length: number;
}

/** A log's rows, in blocks in a temporary file. Memory holds the newest rows and a few blocks, whatever the size. */
export class LogSpool<Row> {
  private readonly codec: SpoolCodec<Row>;
  private readonly folder: string;
  private file: ScratchFile | undefined;
  private readonly blocks: Block[] = [];
  private size = 0;
  /** Blocks that the disk has not taken yet. They are read from here meanwhile. */
  private readonly unwritten = new Map<Block, Buffer>();
  private writeFailure: RiffleError | undefined;
  /** The least recently read comes first. */
  private readonly cache = new Map<Block, readonly Row[]>();
  /** The rows after the last block. */
  private tail: Row[] = [];
  private tailStart = 0;
  private tailBytes = 0;

  constructor(codec: SpoolCodec<Row>, folder: string = tmpdir()) {
    this.codec = codec;
    this.folder = folder;
  }

  get rowCount(): number {
    return this.tailStart + this.tail.length;
  }

  /** Why there is no room for more. Rows appended regardless are still kept. */
  get obstacle(): RiffleError | undefined {
    if (this.size < LIMITS.spoolSize.max) return this.writeFailure;
    return limitError('spoolSize', 'The result', { hint: 'Select fewer columns, add a condition or read less.' });
  }

  append(rows: readonly Row[]): void {
    for (const row of rows) {
      this.tail.push(row);
      this.tailBytes += this.codec.size(row);
      if (this.tailBytes >= BLOCK_BYTES) this.sealTail();
    }
  }

  /** Resolves once there is no `obstacle`. */
  async ready(signal: AbortSignal): Promise<void> {
    while (this.obstacle) {
      await sleep(RETRY_MS, undefined, { signal });
      this.writeOut();
    }
  }

  rows(start: number, count: number): Row[] {
    return [...this.batches(start, start + count)].flat();
  }

  /** The rows from `start` up to `end`, a block at a time. Appending meanwhile is safe. */
  *batches(start: number, end: number): Generator<Row[]> {
    for (let next = start; next < Math.min(end, this.rowCount); ) {
      const block =
        next < this.tailStart
          ? this.blocks[countLeading(this.blocks, ({ firstRow }) => firstRow <= next) - 1]
          : undefined;
      const firstRow = block?.firstRow ?? this.tailStart;
      const rows = (block ? this.load(block) : this.tail).slice(next - firstRow, end - firstRow);
      next += rows.length;
      yield rows;
    }
  }

  close(): void {
    this.file?.close();
    this.file = undefined;
    this.unwritten.clear();
    this.cache.clear();
  }

  private sealTail(): void {
    const bytes = this.codec.encode(this.tail);
    const block = { firstRow: this.tailStart, position: this.size, length: bytes.length };
    this.blocks.push(block);
    this.unwritten.set(block, bytes);
    this.size += bytes.length;
    this.tailStart += this.tail.length;
    this.tail = [];
    this.tailBytes = 0;
    this.writeOut();
  }

  private writeOut(): void {
    try {
      for (const [block, bytes] of this.unwritten) {
        this.file ??= new ScratchFile(this.folder);
        this.file.write(bytes, block.position);
        this.unwritten.delete(block);
      }
      this.writeFailure = undefined;
    } catch (error) {
      this.writeFailure = fileError(`keep more rows in ${this.folder}`, error);
    }
  }

  private load(block: Block): readonly Row[] {
    const rows = this.cache.get(block) ?? this.codec.decode(this.bytesOf(block));
    this.cache.delete(block);
    this.cache.set(block, rows);
    for (const oldest of this.cache.keys()) {
      if (this.cache.size > CACHED_BLOCKS) this.cache.delete(oldest);
    }
    return rows;
  }

  private bytesOf(block: Block): Buffer {
    const bytes = this.unwritten.get(block) ?? this.file?.read(block.position, block.length);
    if (!bytes) throw new Error('The result has been closed.');
    return bytes;
  }
}
