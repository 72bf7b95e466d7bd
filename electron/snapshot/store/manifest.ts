import type { ReadRange } from '../../../shared/range.ts';
import type { RecordProblem } from '../../../shared/run.ts';
import type { SnapshotSummary } from '../../../shared/snapshots.ts';
import type { SqlType } from '../../../shared/types.ts';
import type { Wanted } from '../snapshot.ts';
import type { Place } from './places.ts';

/** A Parquet file of consecutive records. */
export interface Part {
  readonly path: string;
  readonly rows: number;
  readonly bytes: number;
  /** Where in the file its `PartIndex` lies. */
  readonly index: readonly [start: number, end: number];
}

/** The last record read of a partition, by which a refresh knows the log for the same one. */
export interface Mark {
  readonly partition: number;
  readonly offset: string;
  readonly digest: string;
}

/** What the records have been written to. */
export interface Contents {
  readonly parts: readonly Part[];
  readonly places: readonly Place[];
  /** The Parquet columns that at least one part has. */
  readonly stored: readonly string[];
  /** The types of the schemas that were met. JSON stands for payloads that had none. */
  readonly schemas: { readonly key: readonly SqlType[]; readonly value: readonly SqlType[] };
  readonly hasBinaryHeaders: boolean;
  /** Set where nothing else was stored. */
  readonly only?: Wanted;
}

/** All that is known of a snapshot, as plain data. Its files never change, so any process may read them. */
export interface Manifest extends Contents {
  readonly folder: string;
  readonly summary: SnapshotSummary;
  /** Why records are missing, other than the undecodable. */
  readonly incomplete?: string;
  /** The first undecodable records. */
  readonly problems: readonly RecordProblem[];
  /** A file's or a result's, in order, with DuckDB's type where the source has one. */
  readonly columns: readonly { readonly name: string; readonly type?: string }[];
  /** For a source with positions. `from` is where its range began, fixed. */
  readonly resume?: { readonly from: ReadRange['from']; readonly marks: readonly Mark[] };
}
