import type { TopicInfo } from '../../shared/connections.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { RecordBatch } from './record-batch.ts';

/** Anything that holds named, partitioned logs of records: Kafka, files, the Sandbox. */
export interface Source {
  listTopics(signal: AbortSignal): Promise<readonly TopicInfo[]>;
  /** Fixes the read's positions. Aborting `signal` ends the read, frees what it holds and rejects a pending poll. */
  read(request: ReadRequest, signal: AbortSignal): Promise<TopicRead>;
  close(): Promise<void>;
}

export interface ReadRequest {
  /** Exactly as `listTopics` spells it. */
  readonly topic: string;
  /**
   * Bounds on offsets and on the newest N are the source's to keep. Times only move its starting point: timestamps
   * may go backwards, so the reader drops the records that lie outside.
   */
  readonly range: ReadRange;
  readonly seek?: Seek;
  readonly listener?: ReadListener;
}

/** What a query's conditions rule out within the range. A source may ignore it. */
export interface Seek {
  readonly partitions?: readonly number[];
  readonly fromOffset?: bigint;
  /** Exclusive. */
  readonly toOffset?: bigint;
  readonly fromTime?: number;
}

export interface ReadListener {
  /** The read is held up and keeps trying; `undefined` once it moves again. */
  waiting(reason: string | undefined): void;
  /** Something that the result's reader must know, such as records that retention took first. */
  notice(text: string): void;
}

export interface TopicRead {
  /** Those being read at the start. A live read may later deliver others. */
  readonly partitions: readonly number[];
  /** False where records carry no time of their own, as in a file. */
  readonly timestamped: boolean;
  /** Set where records have no keys, as in a file. A declared key is then read from the field of its name. */
  readonly keyless?: true;
  /** Set where the source knows how values are written; otherwise the reader guesses. */
  readonly valueFormat?: 'JSON';
  /**
   * The next batches, in offset order within a partition, or `undefined` after a bounded read's last. Every partition
   * soon yields a batch, if only an empty one that is `atEnd`. No new bytes are asked for on behalf of `paused`
   * partitions, though some that were on their way may arrive. A call returns within about a second, with no batches
   * if need be, and is never made while another is pending.
   */
  poll(paused: ReadonlySet<number>): Promise<readonly RecordBatch[] | undefined>;
  /** How much has been delivered of what was there at the start, from 0 to 1. */
  fraction(): number;
  /** The bytes to transfer for what was there at the start, judged by those so far; 0 where reading costs nothing. */
  estimatedBytes(): number;
  /** Reads again from the positions where this read began, for a run that starts over. */
  again(signal: AbortSignal): Promise<TopicRead>;
  /** "orders, partition 2, offset 17" */
  describePosition(partition: number, offset: bigint): string;
}
