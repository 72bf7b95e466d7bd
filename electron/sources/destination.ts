import type { StampedRecord } from './writing.ts';

export type PlacedRecord = StampedRecord & { readonly partition: number };

/** Where a producer stands in one partition. Plain data, so that a job can save it and go on from it. */
export interface Lane {
  readonly partition: number;
  readonly producerId: string;
  readonly epoch: number;
  /** Of the next record to be stored. */
  readonly sequence: number;
  /** No record from `sequence` on lies before this offset. After a write, it follows the last record. */
  readonly floor: string;
  /** Of the partition's records in the present write: those acknowledged, and those after them that may have been sent. */
  readonly stored: number;
  readonly inFlight: number;
  /** Records that were sent again although the log could not show that they were missing. */
  readonly unverified: number;
}

export interface Producer {
  readonly lanes: readonly Lane[];
  /**
   * Stores each record once, and those of a partition in order. `checkpoint` is awaited before anything new is sent. If
   * the call is cut short, a producer that is made of the lanes as they then were must be given the same records.
   */
  write(records: readonly PlacedRecord[], checkpoint?: () => Promise<void>): Promise<void>;
}

/** What a topic refuses or drops. Each is absent where there is no such limit. */
export interface TopicRules {
  readonly maxBatchBytes?: number;
  readonly compacted?: boolean;
  readonly retentionMillis?: number;
  readonly maxMillisBefore?: number;
  readonly maxMillisAfter?: number;
  /** The broker puts its own time in place of a record's. */
  readonly restamps?: boolean;
}

/** A topic that is written to by hand, where partitions are chosen and positions matter. Opening one changes nothing. */
export interface Destination {
  /** Tells whether a connection still leads to the same place. */
  readonly clusterId: string;
  readonly partitions: number;
  /** Fails where the topic's settings may not be read. */
  rules(): Promise<TopicRules>;
  producer(saved?: readonly Lane[]): Promise<Producer>;
}
