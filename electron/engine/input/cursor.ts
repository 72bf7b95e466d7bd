import type { Value } from '../../../shared/values/value.ts';
import type { OffsetsRead } from '../../results/run-report.ts';
import type { ScanSlot } from '../../serdes/json/scan-slot.ts';
import type { JsonScanner } from '../../serdes/json/scanner.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';

/** What a cursor's records are for. */
export interface RecordConsumer {
  createScanner(): JsonScanner;
  /** Told of a batch as it arrives, which may be well before its turn. */
  expect?(batch: RecordBatch): void;
  /** Readies the record that the cursor has moved to. False leaves it out, as lying beyond the range. */
  load(cursor: Cursor): boolean;
  consume(cursor: Cursor): void;
  describePosition(partition: number, offset: bigint): string;
}

/** One partition's queue of batches, and the record at its head. Expressions read that record through it. */
export class Cursor {
  readonly consumer: RecordConsumer;
  /** Settles the order of records that have the same time. */
  readonly rank: number;
  readonly scanner: JsonScanner;
  batch: RecordBatch;
  index = -1;
  /** Where the merge places the record. */
  mergeTime = 0;
  /** Why the record cannot be decoded, if it cannot. */
  fault: string | undefined = undefined;
  /** The key's columns, and those of a value that is not a JSON object, once they have been decoded. */
  keyColumns: readonly Value[] | undefined = undefined;
  valueColumns: readonly Value[] | undefined = undefined;
  /** Its raw bytes show that WHERE rejects the record, so it has not been scanned. */
  skipped = false;
  /** The batch's records that the prefilter lets through: the next one, and those after it, last first. */
  candidates: number[] | undefined = undefined;
  candidate = -1;
  /** Where another thread may have scanned the batch. */
  ahead: ScanSlot | undefined = undefined;
  /** Whether it stands on a record that has yet to be consumed. */
  hasRecord = false;
  /** Nothing is known to follow the batches received. */
  atEnd: boolean;
  queuedBytes = 0;
  private firstOffset: bigint | undefined;
  private readonly queue: RecordBatch[] = [];

  constructor(consumer: RecordConsumer, rank: number, first: RecordBatch) {
    this.consumer = consumer;
    this.rank = rank;
    this.scanner = consumer.createScanner();
    this.batch = first;
    this.atEnd = first.atEnd;
    this.firstOffset = first.count > 0 ? first.offset(0) : undefined;
  }

  /** The records that it has moved past. */
  get passed(): OffsetsRead | undefined {
    const { batch, index, firstOffset: first } = this;
    if (first === undefined || index < 0) return undefined;
    const last = batch.offset(index) - (this.hasRecord ? 1n : 0n);
    return last < first ? undefined : { partition: batch.partition, first, last };
  }

  get isTombstone(): boolean {
    return this.batch.valueLength(this.index) === ABSENT;
  }

  get position(): string {
    return this.consumer.describePosition(this.batch.partition, this.batch.offset(this.index));
  }

  enqueue(batch: RecordBatch): void {
    this.atEnd = batch.atEnd;
    if (batch.count === 0) return;
    this.firstOffset ??= batch.offset(0);
    this.queue.push(batch);
    this.queuedBytes += batch.bytes.length;
  }

  /** Moves to the next record within the range, if one has arrived. */
  advance(): boolean {
    do this.hasRecord = this.step();
    while (this.hasRecord && !this.consumer.load(this));
    return this.hasRecord;
  }

  private step(): boolean {
    if (this.index + 1 < this.batch.count) {
      this.index++;
      return true;
    }
    const next = this.queue.shift();
    if (!next) return false;
    this.queuedBytes -= next.bytes.length;
    this.batch.release?.();
    this.batch = next;
    this.index = 0;
    this.candidates = undefined;
    this.candidate = -1;
    return true;
  }
}
