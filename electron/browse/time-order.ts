import type { Cursor, RecordConsumer } from '../engine/input/cursor.ts';
import { Feed } from '../engine/input/feed.ts';
import { FieldTree } from '../serdes/json/fields.ts';
import { JsonScanner } from '../serdes/json/scanner.ts';
import { RecordBatch } from '../sources/record-batch.ts';
import type { TopicRead } from '../sources/source.ts';

const ONLY_SOURCE = 0;
const RECORDS_PER_TURN = 4096;

/** Merges a read's partitions by their records' timestamps. */
export class TimeOrder {
  private readonly feed: Feed;
  private readonly cursors = new Map<number, Cursor>();

  constructor(read: TopicRead, onRecord: (batch: RecordBatch, index: number) => void) {
    const consumer: RecordConsumer = {
      createScanner: () => new JsonScanner(new FieldTree(false)),
      load: (cursor) => {
        cursor.mergeTime = cursor.batch.timestamp(cursor.index);
        if (cursor.index === 0) this.cursors.set(cursor.batch.partition, cursor);
        return true;
      },
      consume: ({ batch, index }) => onRecord(batch, index),
      describePosition: (partition, offset) => read.describePosition(partition, offset),
    };
    this.feed = new Feed([consumer], [read.partitions], true);
  }

  /** The partitions that are so far ahead that no more should be fetched for them. */
  get full(): ReadonlySet<number> {
    return this.feed.full(ONLY_SOURCE);
  }

  add(batch: RecordBatch): void {
    this.feed.add(ONLY_SOURCE, batch);
  }

  /** The others no longer wait for this partition, until it delivers again. */
  goOnWithout(partition: number): void {
    this.add(Object.assign(new RecordBatch(partition, Buffer.alloc(0), 0n), { atEnd: true }));
  }

  finish(): void {
    this.feed.finish(ONLY_SOURCE);
  }

  /** Hands on some of the records whose turn has come. True if there may be more. */
  drain(): boolean {
    return this.feed.drain(RECORDS_PER_TURN, { satisfied: false }) === 'more';
  }

  /** The offset of a partition's first record that has arrived and still waits. */
  waitingAt(partition: number): bigint | undefined {
    const cursor = this.cursors.get(partition);
    return cursor?.hasRecord ? cursor.batch.offset(cursor.index) : undefined;
  }
}
