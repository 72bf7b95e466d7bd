import type { OffsetsRead } from '../../results/run-report.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import { Heap } from '../heap.ts';
import { Cursor, type RecordConsumer } from './cursor.ts';

/** For all the batches that wait while the merge needs another partition's next record. */
const MERGE_BUDGET_BYTES = 128 << 20;
const PARTITIONS_PER_SOURCE = 2 ** 20;

function rankOf(source: number, partition: number): number {
  return source * PARTITIONS_PER_SOURCE + partition;
}

function sourceOf(rank: number): number {
  return Math.floor(rank / PARTITIONS_PER_SOURCE);
}

/** Hands records to their consumers: each partition's in offset order, and if `ordered`, merged by (time, source, partition). */
export class Feed {
  private readonly consumers: readonly RecordConsumer[];
  private readonly ordered: boolean;
  private readonly cursors = new Map<number, Cursor>();
  /** The cursors that stand on a record. */
  private readonly heads = new Heap<Cursor>(
    (one, other) => one.mergeTime < other.mergeTime || (one.mergeTime === other.mergeTime && one.rank < other.rank),
  );
  /** Partitions that have more to come and nothing here, one of which may hold the earliest record. */
  private readonly awaited: Set<number>;

  constructor(consumers: readonly RecordConsumer[], partitions: readonly (readonly number[])[], ordered: boolean) {
    this.consumers = consumers;
    this.awaited = new Set(partitions.flatMap((each, source) => each.map((partition) => rankOf(source, partition))));
    this.ordered = ordered;
  }

  /** Every record that is known of has been consumed. */
  get caughtUp(): boolean {
    return this.heads.items.length === 0 && this.awaited.size === 0;
  }

  /** A source's partitions that have more than their share of the budget waiting. */
  full(source: number): Set<number> {
    const { items } = this.heads;
    const share = MERGE_BUDGET_BYTES / (items.length + this.awaited.size);
    const over = items.filter(
      ({ rank, queuedBytes, batch }) => sourceOf(rank) === source && queuedBytes + batch.bytes.length > share,
    );
    return new Set(over.map((cursor) => cursor.batch.partition));
  }

  consumedBy(consumer: RecordConsumer): OffsetsRead[] {
    const own = [...this.cursors.values()].filter((cursor) => cursor.consumer === consumer);
    return own.sort((one, other) => one.rank - other.rank).flatMap(({ passed }) => passed ?? []);
  }

  awaits(source: number): boolean {
    return [...this.awaited].some((rank) => sourceOf(rank) === source);
  }

  add(source: number, batch: RecordBatch): void {
    const rank = rankOf(source, batch.partition);
    const known = this.cursors.get(rank);
    this.consumers[source]!.expect?.(batch);
    const cursor = known ?? new Cursor(this.consumers[source]!, rank, batch);
    if (known) known.enqueue(batch);
    else this.cursors.set(rank, cursor);
    if (cursor.hasRecord || !this.advance(cursor)) return;
    this.awaited.delete(rank);
    this.heads.push(cursor);
  }

  /** No more batches will come from this source. */
  finish(source: number): void {
    for (const rank of this.awaited) if (sourceOf(rank) === source) this.awaited.delete(rank);
    for (const cursor of this.cursors.values()) if (sourceOf(cursor.rank) === source) cursor.atEnd = true;
  }

  /** Consumes up to `most` records. `starved` means that no more can go until a batch arrives. */
  drain(most: number, output: { readonly satisfied: boolean }): 'more' | 'starved' | 'satisfied' {
    const { heads, awaited, ordered } = this;
    const { items } = heads;
    for (let count = 0; count < most; count++) {
      if (items.length === 0 || (ordered && awaited.size > 0)) return 'starved';
      const cursor = items[0]!;
      cursor.consumer.consume(cursor);
      if (output.satisfied) return 'satisfied';
      if (!this.advance(cursor)) heads.removeFirst();
      else if (ordered && items.length > 1) heads.sinkFirst();
    }
    return 'more';
  }

  private advance(cursor: Cursor): boolean {
    if (cursor.advance()) return true;
    if (cursor.atEnd) this.awaited.delete(cursor.rank);
    else this.awaited.add(cursor.rank);
    return false;
  }
}
