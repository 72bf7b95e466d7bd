import type { ColumnType } from '../../shared/file-choices.ts';
import type { FileAmbiguity, FilePreview } from '../../shared/files.ts';
import { ABSENT, RecordBatch } from '../sources/record-batch.ts';
import type { BrokenRecord, KnownColumn } from '../sources/source.ts';
import { LINE_FEED } from './bytes/lines.ts';

/** One reading of a file from its start, and what it tells beside the records. */
export interface Pass {
  readonly signal: AbortSignal;
  /** Go on as the file grows, with a batch that is `atEnd` whenever there is no more. */
  readonly follows?: boolean;
  progress(fraction: number): void;
  notice(text: string): void;
  /** `offset` is where it lies among the records. */
  broken(offset: number, problem: BrokenRecord): void;
}

export function quietPass(signal: AbortSignal): Pass {
  return { signal, progress() {}, notice() {}, broken() {} };
}

/** The pass that works out what a file holds. */
export interface Opening extends Pass {
  /** For when the file is closed. */
  defer(cleanup: () => Promise<void>): void;
}

/** A file's records, as JSON. */
export interface Records {
  /** What an offset counts. */
  readonly unit: 'line' | 'item' | 'row';
  readonly canFollow?: boolean;
  readonly columns?: readonly KnownColumn[];
  /** Those that the file was read with, by column. */
  readonly types?: ReadonlyMap<string, ColumnType>;
  readonly inferred?: Partial<FilePreview['inferred']>;
  /** While there are any, their columns are text. */
  readonly ambiguities?: readonly FileAmbiguity[];
  batches(pass: Pass): AsyncIterable<RecordBatch>;
}

export function positionIn(label: string, unit: Records['unit'], offset: number | bigint): string {
  return `${label}, ${unit} ${Number(offset) + 1}`;
}

export function endOfKnownRecords(): RecordBatch {
  const batch = new RecordBatch(0, Buffer.alloc(0), 0n);
  batch.atEnd = true;
  return batch;
}

/** `bytes` have a JSON value and a line feed for each of `offsets`. */
export function batchOfLines(bytes: Buffer, offsets: readonly number[]): RecordBatch {
  const batch = new RecordBatch(0, bytes, 0n, offsets.length);
  let start = 0;
  for (const offset of offsets) {
    const end = bytes.indexOf(LINE_FEED, start);
    batch.add(offset, ABSENT, 0, ABSENT, start, end - start);
    start = end + 1;
  }
  return batch;
}
