import type { z } from 'zod';
import type { RecordFilter } from './browse.ts';
import type { Decoders } from './decoding.ts';
import type { ReadRange } from './range.ts';
import type { snapshotChoiceSchema } from './request-schemas.ts';

/** Which of each entity's records a query sees. Without it, a query sees them all. */
export interface Latest {
  /** A top-level field that tells entities apart. By default the key does. */
  readonly by?: string;
  /** Only records from before or at this time count, in epoch milliseconds. */
  readonly asOf?: number;
}

/** What decides the records that a snapshot holds. */
export interface SnapshotScope {
  /** Never live. */
  readonly range: ReadRange;
  readonly filters: readonly RecordFilter[];
  readonly decoders?: Decoders;
}

/** Offsets are text, as they have 64 bits. */
export interface CoveredPartition {
  readonly partition: number;
  readonly start: string;
  /** Exclusive. */
  readonly end: string;
}

/** What the window shows of a snapshot. */
export interface SnapshotSummary {
  readonly records: number;
  readonly undecodable: number;
  /** On disk. */
  readonly bytes: number;
  /** When its source was last read, in epoch milliseconds. */
  readonly takenAt: number;
  /** Empty where a source has no positions to go on from, such as a file or a result. */
  readonly covered: readonly CoveredPartition[];
  /** Of its records' timestamps, if they have any. */
  readonly times?: { readonly oldest: number; readonly newest: number };
}

export type SnapshotChoice = z.infer<typeof snapshotChoiceSchema>;

export function choiceFor(choices: readonly SnapshotChoice[] = [], name: string | undefined): SnapshotChoice {
  const own = choices.find((choice) => choice.name?.toUpperCase() === name?.toUpperCase());
  return own ?? choices.find((choice) => choice.name === undefined) ?? {};
}

/** One that a query has read. */
export interface UsedSnapshot {
  /** As the query's choices name it. */
  readonly name: string;
  readonly summary: SnapshotSummary;
  /** Absent for a result's snapshot, which has no source to be refreshed from. */
  readonly scope?: SnapshotScope;
}

/** One that exists. */
export interface ListedSnapshot extends UsedSnapshot {
  readonly id: string;
  readonly connectionId?: string;
  /** It was made from a result that had not reached its end. */
  readonly incomplete?: boolean;
}
