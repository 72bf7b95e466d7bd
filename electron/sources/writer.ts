import type { RecordHeader } from './record-batch.ts';

export interface NewRecord {
  readonly key: Buffer | null;
  /** `null` is a tombstone. */
  readonly value: Buffer | null;
  /** Absent for the time of writing. */
  readonly timestamp?: number;
  readonly headers?: readonly RecordHeader[];
}

/** The only way by which a query changes anything. */
export interface TopicWriter {
  /**
   * Comes before a run reads anything. Fails with WRITES_OFF unless writes are allowed. With `create`, makes the topic
   * if there is none, compacted if it is to hold a table.
   */
  prepare(topic: string, create?: 'stream' | 'table'): Promise<void>;
  /** Resolves once all the records are stored, each once, and those of one key in order. */
  write(topic: string, records: readonly NewRecord[]): Promise<void>;
}
