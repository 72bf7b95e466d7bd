import type { RecordOrigin } from '../../shared/result.ts';
import { bytesToCell } from '../serdes/bytes.ts';
import type { JsonScanner } from '../serdes/json/scanner.ts';
import { ABSENT, type RecordBatch } from '../sources/record-batch.ts';
import type { Prefilter } from './prefilter.ts';

/** One partition's queue of batches, and the record at its head. Expressions read that record through it. */
export class Cursor {
  batch: RecordBatch;
  index = -1;
  /** Where the merge places the record. */
  mergeTime = 0;
  /** Why the record cannot be decoded, if it cannot. */
  fault: string | undefined = undefined;
  /** Its raw bytes show that WHERE rejects the record, so it has not been scanned. */
  skipped = false;
  prefilter: Prefilter | undefined = undefined;
  /** Whether it stands on a record that has yet to be consumed. */
  hasRecord = false;
  /** Nothing is known to follow the batches received. */
  atEnd = false;
  queuedBytes = 0;
  readonly scanner: JsonScanner;
  private readonly queue: RecordBatch[] = [];

  constructor(first: RecordBatch, scanner: JsonScanner) {
    this.batch = first;
    this.scanner = scanner;
    this.atEnd = first.atEnd;
  }

  get isTombstone(): boolean {
    return this.batch.valueLength(this.index) === ABSENT;
  }

  enqueue(batch: RecordBatch): void {
    this.atEnd = batch.atEnd;
    if (batch.count === 0) return;
    this.queue.push(batch);
    this.queuedBytes += batch.bytes.length;
  }

  /** Moves to the next record, if one has arrived. */
  advance(): boolean {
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
    return true;
  }

  origin(): RecordOrigin {
    const { batch, index } = this;
    const timestamp = batch.timestamp(index);
    return {
      partition: batch.partition,
      offset: batch.offset(index).toString(),
      timestamp: timestamp === ABSENT ? null : timestamp,
      key: bytesToCell(batch.key(index)),
      headers: batch.headers(index).map(([name, value]) => [name, bytesToCell(value)]),
      tombstone: this.isTombstone,
    };
  }
}
