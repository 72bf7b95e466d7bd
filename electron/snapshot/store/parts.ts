import { randomUUID } from 'node:crypto';
import { mkdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { fileError } from '../../system/file-error.ts';
import type { Wanted } from '../snapshot.ts';
import { type Chunk, newChunk } from './chunk.ts';
import { Layout } from './layout.ts';
import type { Contents, Part } from './manifest.ts';
import { PartWriter, type Written } from './part-writer.ts';
import { rootPlaces, VALUE, widen } from './places.ts';
import { PartThread } from './thread.ts';

/** More would wait for the one thread that reads. */
const MAX_THREADS = 3;
/** One to work on, and enough in line to last while the reader writes a part itself. */
const JOBS_PER_THREAD = 3;

export interface PartsOptions {
  readonly folder: string;
  readonly previous?: Contents;
  readonly only?: Wanted;
  /** A row of the chunk is not JSON. */
  onFault(chunk: Chunk, row: number, cause: string): void;
}

/** Writes a capture's chunks, with the help of other threads once there is more than one. */
export class Parts {
  private readonly options: PartsOptions;
  private readonly layout = new Layout(true);
  private readonly writer: PartWriter;
  private readonly prefix = randomUUID().slice(0, 8);
  /** In the order of their chunks. */
  private readonly parts: (Part | undefined)[];
  private readonly stored: Set<string>;
  private readonly paths: string[] = [];
  private readonly spare: Chunk[] = [];
  private readonly pending = new Set<Promise<void>>();
  private threads: PartThread[] | undefined;
  private failure: unknown;
  private isDiscarded = false;

  constructor(options: PartsOptions) {
    const { previous, only } = options;
    this.options = options;
    this.layout.adopt(previous?.places ?? rootPlaces());
    this.writer = new PartWriter(this.layout, only);
    this.parts = [...(previous?.parts ?? [])];
    this.stored = new Set(previous?.stored);
  }

  emptyChunk(): Chunk {
    return this.spare.pop() ?? newChunk();
  }

  /** The chunk is no longer the caller's. */
  write(chunk: Chunk, isLast: boolean): void {
    if (this.failure) throw this.failure;
    const index = this.parts.push(undefined) - 1;
    const path = join(this.options.folder, `${this.prefix}-${index}.parquet`);
    this.paths.push(path);
    const thread = isLast ? undefined : this.threads?.find(({ jobs }) => jobs < JOBS_PER_THREAD);
    if (!isLast)
      this.threads ??= PartThread.start(Math.min(MAX_THREADS, availableParallelism() - 1), this.options.only);
    if (!thread) {
      this.accept(index, chunk, this.writeHere(chunk, path));
      return;
    }
    const job: Promise<void> = thread
      .write({ chunk, path, places: this.layout.places })
      .then((reply) => {
        if (this.isDiscarded) return;
        for (const [id, measures] of reply?.measures.entries() ?? []) widen(this.layout.places[id]!, measures);
        this.accept(index, chunk, reply?.written ?? this.writeHere(chunk, path));
      })
      .catch((error: unknown) => {
        this.failure ??= error;
      })
      .finally(() => this.pending.delete(job));
    this.pending.add(job);
  }

  /** Gives each of these fields a place, though no record may have it. */
  expect(fields: readonly string[]): void {
    for (const name of fields) this.layout.field(this.layout.sites[VALUE]!, name);
  }

  async finish(): Promise<Pick<Contents, 'parts' | 'places' | 'stored'>> {
    await Promise.all(this.pending);
    if (this.failure) throw this.failure;
    for (const thread of this.threads ?? []) void thread.close();
    return {
      parts: this.parts.filter((part) => part !== undefined),
      places: this.layout.places,
      stored: [...this.stored],
    };
  }

  /** Removes all that it wrote. */
  async discard(): Promise<void> {
    this.isDiscarded = true;
    await Promise.all(this.threads?.map((thread) => thread.close()) ?? []);
    // A failure here would hide the one that led to it.
    await Promise.allSettled(this.paths.map((path) => rm(path)));
  }

  private writeHere(chunk: Chunk, path: string): Written {
    try {
      mkdirSync(this.options.folder, { recursive: true, mode: 0o700 });
      // A thread may have begun it.
      rmSync(path, { force: true });
      return this.writer.write(chunk, path);
    } catch (error) {
      throw error instanceof Error && 'errno' in error
        ? fileError(`write a snapshot in ${this.options.folder}`, error)
        : error;
    }
  }

  private accept(index: number, chunk: Chunk, { part, columns, faults }: Written): void {
    this.parts[index] = part;
    for (const name of columns) this.stored.add(name);
    for (const [row, cause] of faults) this.options.onFault(chunk, row, cause);
    chunk.rows = 0;
    if (chunk.bytes.buffer instanceof SharedArrayBuffer) this.spare.push(chunk);
    if (totalOf(this.parts, 'bytes') > LIMITS.snapshotSize.max)
      throw limitError('snapshotSize', 'The snapshot', { hint: 'Narrow it by time, partitions or a filter.' });
  }
}

export function totalOf(parts: readonly (Part | undefined)[], measure: 'rows' | 'bytes'): number {
  return parts.reduce((sum, part) => sum + (part?.[measure] ?? 0), 0);
}
