import type { JsonScanner } from '../serdes/json/scanner.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { Cursor } from './cursor.ts';

/** For all the batches that wait while the merge needs another partition's next record. */
const MERGE_BUDGET_BYTES = 128 << 20;

export interface RecordConsumer {
  /** Records must come in the order of their `mergeTime` across partitions. */
  readonly ordered: boolean;
  createScanner(): JsonScanner;
  /** Readies the record that the cursor has moved to. False leaves it out, as lying beyond the range. */
  load(cursor: Cursor): boolean;
  /** False once no more records are wanted. */
  consume(cursor: Cursor): boolean;
}

function precedes(one: Cursor, other: Cursor): boolean {
  return (
    one.mergeTime < other.mergeTime ||
    (one.mergeTime === other.mergeTime && one.batch.partition < other.batch.partition)
  );
}

/** Hands records to a consumer: each partition's in offset order, and where it asks, merged by (time, partition). */
export class Feed {
  private readonly consumer: RecordConsumer;
  private readonly cursors = new Map<number, Cursor>();
  /** The cursors that stand on a record. When ordered, a binary heap with the earliest first. */
  private readonly heads: Cursor[] = [];
  /** Partitions that have more to come and nothing here, one of which may hold the earliest record. */
  private readonly awaited: Set<number>;

  constructor(consumer: RecordConsumer, partitions: readonly number[]) {
    this.consumer = consumer;
    this.awaited = new Set(partitions);
  }

  /** Every record that is known of has been consumed. */
  get caughtUp(): boolean {
    return this.heads.length === 0 && this.awaited.size === 0;
  }

  /** The partitions that have more than their share of the budget waiting. */
  get full(): Set<number> {
    const share = MERGE_BUDGET_BYTES / (this.heads.length + this.awaited.size);
    const over = this.heads.filter((cursor) => cursor.queuedBytes + cursor.batch.bytes.length > share);
    return new Set(over.map((cursor) => cursor.batch.partition));
  }

  add(batch: RecordBatch): void {
    const known = this.cursors.get(batch.partition);
    const cursor = known ?? new Cursor(batch, this.consumer.createScanner());
    if (known) known.enqueue(batch);
    else this.cursors.set(batch.partition, cursor);
    if (cursor.hasRecord || !this.advance(cursor)) return;
    this.awaited.delete(batch.partition);
    this.insert(cursor);
  }

  /** No more batches will come. */
  finish(): void {
    this.awaited.clear();
    for (const cursor of this.cursors.values()) cursor.atEnd = true;
  }

  /** Consumes up to `most` records. `starved` means that no more can go until a batch arrives. */
  drain(most: number): 'more' | 'starved' | 'satisfied' {
    const { consumer, heads, awaited } = this;
    const { ordered } = consumer;
    for (let count = 0; count < most; count++) {
      if (heads.length === 0 || (ordered && awaited.size > 0)) return 'starved';
      const cursor = heads[0]!;
      if (!consumer.consume(cursor)) return 'satisfied';
      if (!this.advance(cursor)) {
        const last = heads.pop()!;
        if (last !== cursor) heads[0] = last;
      }
      if (ordered && heads.length > 1) this.sinkFirst();
    }
    return 'more';
  }

  private advance(cursor: Cursor): boolean {
    do cursor.hasRecord = cursor.advance();
    while (cursor.hasRecord && !this.consumer.load(cursor));
    if (cursor.hasRecord) return true;
    if (cursor.atEnd) this.awaited.delete(cursor.batch.partition);
    else this.awaited.add(cursor.batch.partition);
    return false;
  }

  private insert(cursor: Cursor): void {
    const { heads } = this;
    let at = heads.length;
    for (; at > 0 && precedes(cursor, heads[(at - 1) >> 1]!); at = (at - 1) >> 1) heads[at] = heads[(at - 1) >> 1]!;
    heads[at] = cursor;
  }

  private sinkFirst(): void {
    const { heads } = this;
    const cursor = heads[0]!;
    let at = 0;
    for (let child = 1; child < heads.length; child = at * 2 + 1) {
      if (child + 1 < heads.length && precedes(heads[child + 1]!, heads[child]!)) child++;
      if (!precedes(heads[child]!, cursor)) break;
      heads[at] = heads[child]!;
      at = child;
    }
    heads[at] = cursor;
  }
}
