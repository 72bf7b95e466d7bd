import type { RiffleError } from '../../shared/errors.ts';
import type { Latest, SnapshotSummary } from '../../shared/snapshots.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ResultSink } from '../results/sink.ts';
import type { RecordBatch } from '../sources/record-batch.ts';

/** The columns that describe a record, beside its fields. */
export const RECORD_COLUMNS = ['ROWKEY', 'ROWTIME', 'ROWPARTITION', 'ROWOFFSET', 'ROWHEADERS'] as const;

/** Top-level fields and record columns, in any letter case. A name that is neither is ignored. */
export interface Wanted {
  readonly names: readonly string[];
  /** Every field, beside those names. */
  readonly allFields: boolean;
}

/** A snapshot's records as DuckDB can read them. */
export interface SnapshotTable {
  /**
   * A SELECT with a row for each record that could be decoded, tombstones included. It has the columns below, and two
   * more: `RIFFLE_ROW`, the record's number in `Snapshot.records`, and the boolean `RIFFLE_TOMBSTONE`.
   */
  readonly select: string;
  /** All that the SELECT reads. */
  readonly files: readonly string[];
  /** With DuckDB's types, which hold every record's value exactly, and in the records' spelling. */
  readonly columns: readonly { readonly name: string; readonly type: string; readonly isField: boolean }[];
}

/** Records as of one moment, on disk. It never changes: a refresh makes another that shares its files. */
export interface Snapshot {
  readonly summary: SnapshotSummary;
  /** Every top-level field that a record had, whether it was wanted or not. */
  readonly fieldNames: readonly string[];
  /** Those that could be decoded, each partition's in order. Values are JSON, and so are keys, where text is a string. */
  records(signal: AbortSignal): AsyncIterable<RecordBatch>;
  table(wanted: Wanted, signal: AbortSignal): Promise<SnapshotTable>;
}

export interface NamedSnapshot {
  /** As its source spells it. */
  readonly name: string;
  readonly snapshot: Snapshot;
  /** Its records lie in a source, where they can be found again, as those of a saved result do not. */
  readonly hasSource: boolean;
  /** What the user chose for it. It is for the language to apply. */
  readonly latest: Latest | undefined;
}

export interface Opening {
  /** Lets a first load make its columns on the way. */
  readonly wanted?: Wanted;
  /** Ends a load at once where all of its records would count. */
  readonly most?: { readonly records: number; refusal(): RiffleError };
}

/** The snapshots that a query can name. */
export interface Snapshots {
  /** The connection's topics or files, without internal ones, for a query that names none. */
  names(): Promise<readonly string[]>;
  /**
   * Loads it unless it is loaded already, and reports its progress, counts and undecodable records. The name may be
   * on another connection, as in `Production/orders`, and differ in case. Fails with UNKNOWN_TOPIC.
   */
  open(name: string, opening: Opening): Promise<NamedSnapshot>;
}

/** What a SQL or Datalog query runs in. */
export interface SnapshotContext {
  readonly snapshots: Snapshots;
  readonly sink: ResultSink;
  readonly report: RunReport;
  readonly signal: AbortSignal;
  /** A private folder that goes when the run does, however it ends. */
  readonly scratchFolder: string;
}
