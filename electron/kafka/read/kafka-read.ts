import { setImmediate as nextTurn } from 'node:timers/promises';
import type { RecordBatch } from '../../sources/record-batch.ts';
import type { PartitionState, TopicRead } from '../../sources/source.ts';
import { type Cursor, describePosition } from './cursor.ts';
import { Fetcher } from './fetcher.ts';
import type { ReadPlan } from './span.ts';
import type { TopicClient } from './topic-client.ts';

const POLL_TIMEOUT_MILLIS = 500;
/**
 * A poll decodes about this much. Sockets are read only between polls, so short ones keep the brokers sending, and
 * the bytes are still in the processor's cache when the reader comes to them.
 */
const POLL_BYTES = 1024 * 1024;
const BATCH_BYTES = 512 * 1024;

export class KafkaRead implements Omit<TopicRead, 'again'> {
  readonly partitions: readonly number[];
  readonly timestamped = true;

  private readonly topic: string;
  private readonly live: boolean;
  private readonly fetcher: Fetcher;
  /** The cursor whose turn it is to deliver. */
  private turn = 0;
  private complete = false;

  constructor(topic: TopicClient, plan: ReadPlan) {
    this.topic = topic.context.name;
    this.live = plan.live !== undefined;
    this.partitions = plan.spans.map(({ partition }) => partition);
    this.fetcher = new Fetcher(topic, plan);
  }

  async poll(paused: ReadonlySet<number>): Promise<readonly RecordBatch[] | undefined> {
    if (this.complete) return undefined;
    const { changes, cursors, unreached, signal, gone } = this.fetcher;
    signal.throwIfAborted();
    const isDrained = unreached.size === 0 && cursors.every((cursor) => cursor.finished && !cursor.hasBatch);
    if (isDrained && (gone || !this.live)) {
      this.fetcher.stop(gone);
      if (gone) throw gone;
      this.complete = true;
      return undefined;
    }

    this.stoppingOnError(() => this.fetcher.checkPatience());
    this.fetcher.paused = new Set(paused);
    const deadline = performance.now() + POLL_TIMEOUT_MILLIS;
    let batches = this.take(paused);
    changes.notify();
    while (batches.length === 0 && performance.now() < deadline) {
      await changes.next(deadline - performance.now());
      signal.throwIfAborted();
      batches = this.take(paused);
      if (batches.length > 0) changes.notify();
    }
    // The reader is about to hold the thread: first let replies be read and the next fetches be written.
    await nextTurn();
    return batches;
  }

  fraction(): number {
    const total = this.sum((cursor) => cursor.totalOffsets);
    return total === 0 || this.complete ? 1 : this.sum((cursor) => cursor.deliveredOffsets) / total;
  }

  states(): PartitionState[] {
    const { cursors, unreached } = this.fetcher;
    const unknown = [...unreached].map(([partition, { error }]) => ({
      partition,
      start: 0n,
      position: 0n,
      end: 0n,
      problem: error.message,
    }));
    return [...cursors.map(({ state }) => state), ...unknown].sort((a, b) => a.partition - b.partition);
  }

  stop(): void {
    this.fetcher.stop();
  }

  estimatedBytes(): number {
    const sampled = this.sum(({ fetched }) => fetched.offsets);
    if (sampled === 0) return 0;
    const average = this.sum(({ fetched }) => fetched.bytes) / sampled;
    return Math.round(
      this.sum(
        ({ fetched, totalOffsets }) => totalOffsets * (fetched.offsets ? fetched.bytes / fetched.offsets : average),
      ),
    );
  }

  describePosition(partition: number, offset: bigint): string {
    return describePosition(this.topic, partition, offset);
  }

  /** A paused partition's bytes stay as they came, which for compressed ones is much smaller. */
  private take(paused: ReadonlySet<number>): RecordBatch[] {
    const { cursors } = this.fetcher;
    const batches: RecordBatch[] = [];
    this.stoppingOnError(() => {
      for (let left = cursors.length, bytes = 0; left > 0 && bytes < POLL_BYTES; left--) {
        const cursor = cursors[this.turn];
        this.turn = (this.turn + 1) % cursors.length;
        if (!cursor?.hasBatch || (paused.has(cursor.partition) && cursor.queuedBytes > 0)) continue;
        const batch = cursor.take(BATCH_BYTES);
        bytes += batch.bytes.length;
        batches.push(batch);
      }
    });
    return batches;
  }

  private stoppingOnError(step: () => void): void {
    try {
      step();
    } catch (error) {
      this.fetcher.stop(error);
      throw error;
    }
  }

  private sum(amount: (cursor: Cursor) => number): number {
    return this.fetcher.cursors.reduce((total, cursor) => total + amount(cursor), 0);
  }
}
