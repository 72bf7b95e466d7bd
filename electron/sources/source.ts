import type { TopicInfo } from '../../shared/connections.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { Registry } from '../registry/registry.ts';
import type { RecordBatch } from './record-batch.ts';

/** Anything that holds named, partitioned logs of records: Kafka, an event store, files, the Sandbox. */
export interface Source {
  /** Where the schemas that its records name are kept. */
  readonly registry?: Registry;
  /** What it calls the things that it holds, if not topics. */
  readonly noun?: string;
  listTopics(signal: AbortSignal): Promise<readonly TopicInfo[]>;
  /** Finds a name that cannot be listed: an event stream's, or one on another connection. */
  locate?(name: string, signal: AbortSignal): Promise<Located | undefined>;
  /** The same through every connection to one cluster. */
  clusterId?(signal: AbortSignal): Promise<string | null>;
  /** Fixes the read's positions. Aborting `signal` ends the read, frees what it holds and rejects a pending poll. */
  read(request: ReadRequest, signal: AbortSignal): Promise<TopicRead>;
  /** There is none where records have no times. */
  timeline?(
    topic: string,
    partitions: readonly number[] | undefined,
    signal: AbortSignal,
  ): Promise<Timeline | undefined>;
  /** Changes when a local file, or a setting of it, does. There is none for a pipe or a URL. */
  stamp?(topic: string): Promise<string | undefined>;
  close(): Promise<void>;
}

/** Where to read a name, and what it is called there. */
export interface Located {
  readonly source: Source;
  readonly topic: string;
  /** The name of the connection, where it is another than the one that was asked. */
  readonly connection?: string;
}

/** Finds a topic's records by their times, without reading any. */
export interface Timeline {
  /** The partitions that can be reached, each with the offset after its last record. */
  readonly ends: ReadonlyMap<number, bigint>;
  /** The first record at or after `time`, of each partition that has one. */
  firstAt(time: number): Promise<ReadonlyMap<number, { readonly offset: bigint; readonly time: number }>>;
}

export interface ReadRequest {
  /** Exactly as `listTopics` or `locate` spells it. */
  readonly topic: string;
  /**
   * Bounds on offsets and on the newest N are the source's to keep. Times only move its starting point: timestamps
   * may go backwards, so the reader drops the records that lie outside.
   */
  readonly range: ReadRange;
  readonly seek?: Seek;
  readonly listener?: ReadListener;
  /** Also delivers the records of aborted and open transactions: see `RecordBatch.transaction`. */
  readonly uncommitted?: boolean;
  /** A partition that cannot be read holds up no other. If it stays so, the read fails once the others are done. */
  readonly partial?: boolean;
  /** Finding the newest records fails with LARGE_READ where it would cost more than this. */
  readonly askAboveBytes?: number;
}

/** What a query's conditions rule out within the range. A source may ignore it. */
export interface Seek {
  readonly partitions?: readonly number[];
  readonly fromOffset?: bigint;
  /** By partition, for those that start later still. */
  readonly fromOffsets?: ReadonlyMap<number, bigint>;
  /** Exclusive. */
  readonly toOffset?: bigint;
  readonly fromTime?: number;
}

export interface ReadListener {
  /** The read is held up and keeps trying; `undefined` once it moves again. */
  waiting(reason: string | undefined): void;
  /** Something that the result's reader must know, such as an open transaction that holds records back. */
  notice(text: string): void;
  /** The read goes on without some of its records, so the result is incomplete. It replaces the read's last on that subject. */
  missed(text: string, subject?: string): void;
  /** Bytes that make no record, such as a broken line of CSV. They count as read, and as undecodable. */
  broken?(problem: BrokenRecord): void;
}

export interface BrokenRecord {
  readonly position: string;
  readonly cause: string;
  readonly bytes: Buffer;
}

/** A top-level field whose type its source knows. */
export interface KnownColumn {
  readonly name: string;
  /** DuckDB's name for a type to which each of its JSON values casts exactly. Absent where the values say it all. */
  readonly type?: string;
}

/** Where a read stands in one partition. */
export interface PartitionState {
  readonly partition: number;
  readonly start: bigint;
  /** The next offset to be delivered. */
  readonly position: bigint;
  /** Exclusive: the end of what there was at the start. */
  readonly end: bigint;
  /** The first offset that the partition retains. */
  readonly oldest?: bigint;
  /** An open transaction keeps the offsets from `end` up to this one from the read. */
  readonly heldBackTo?: bigint;
  /** Why it cannot be read just now. */
  readonly problem?: string;
}

export const NONE_PAUSED: ReadonlySet<number> = new Set();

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
  /** In their order, once the first record or the end has been delivered. Records may have other fields too. */
  columns?(): readonly KnownColumn[];
  /** How much has been delivered of what was there at the start, from 0 to 1. */
  fraction(): number;
  /** Absent where a partition's end is not known ahead, as in a file. */
  states?(): readonly PartitionState[];
  /** The bytes to transfer for what was there at the start, judged by those so far; 0 where reading costs nothing. */
  estimatedBytes(): number;
  /** Reads again from the positions where this read began, for a run that starts over. */
  again(signal: AbortSignal): Promise<TopicRead>;
  /** "orders, partition 2, offset 17" */
  describePosition(partition: number, offset: bigint): string;
}
