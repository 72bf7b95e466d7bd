import type { RecordField } from './browse.ts';
import type { Cell } from './cell.ts';
import type { SqlType } from './types.ts';

export interface Column {
  readonly name: string;
  readonly type: SqlType;
  /** `time` holds epoch milliseconds; `measure` is a number computed from an aggregate, fit to chart. */
  readonly role?: 'time' | 'measure';
  /** It is made by aggregates, and this is how the values of several groups make one. `range` where they do not. */
  readonly aggregate?: 'sum' | 'min' | 'max' | 'range' | 'unknown';
  /** Found in the records by `SELECT *`. JSON output leaves it out where missing, and prints null for other columns. */
  readonly discovered?: true;
  /** The part of the record that a browser's column shows. */
  readonly field?: RecordField;
}

/** A log of appended rows, or a table whose rows are upserted and deleted by key. */
export type ResultShape =
  /** `source` is the name that the query read its rows' origins by. */
  | { readonly kind: 'log'; readonly source?: string }
  | {
      readonly kind: 'table';
      /** When present, each row's key starts with its window's start, and the group's values follow. */
      readonly window?: WindowInfo;
      /** Only this many rows show, the first in key order. */
      readonly limit?: number;
      /** Comes before key order. Its columns are places in the key. */
      readonly order?: readonly SortKey[];
      /** How to chart a table that has no `window`. */
      readonly series?: SeriesInfo;
    };

export interface SortKey {
  readonly column: number;
  readonly descending: boolean;
  /** Whatever the direction. Missing values go with the nulls. */
  readonly nullsFirst: boolean;
}

/** Of a table whose key starts with its cells: the column that holds a time as text, and those that tell series apart. */
export interface SeriesInfo {
  readonly time: number;
  readonly groups: readonly number[];
}

export interface WindowInfo {
  /** Then its size is its gap, or 0 if that is not known, and each row's key ends with its end. */
  readonly session?: true;
  /** The names of the group's values in the key. */
  readonly groups?: readonly string[];
  readonly sizeMs: number;
  readonly advanceMs: number;
  /** The field that gives event time; absent when it is the record's timestamp. */
  readonly timeField?: string;
}

/** No column tells a row's window, so the app shows its start ahead of them. */
export function showsWindow(shape: ResultShape | undefined, columns: readonly Column[]): boolean {
  return shape?.kind === 'table' && shape.window !== undefined && !columns.some(({ role }) => role === 'time');
}

/** The record behind a row. */
export interface RecordOrigin {
  readonly partition: number;
  readonly offset: string;
  readonly timestamp: number | null;
  readonly key: Cell;
  readonly headers: readonly (readonly [name: string, value: Cell])[];
  readonly tombstone: boolean;
  /** Its transaction was aborted, so only a read of uncommitted records sees it. */
  readonly aborted?: true;
  /** Its transaction has not ended, and may yet be aborted. */
  readonly openTransaction?: true;
  /** Why its key or value is shown undecoded. */
  readonly fault?: string;
}

export interface Row {
  /** In column order. Shorter than the columns when some were discovered after this row. */
  readonly cells: readonly Cell[];
  /** A log row's record. */
  readonly origin?: RecordOrigin;
  /** Of a log's row in a view: its index in the whole result, less `RunStatus.above`. */
  readonly number?: number;
  /** A table row's key. */
  readonly key?: readonly Cell[];
  /** The columns whose cells hold only the start of a long value, as text. Export and the inspector get it whole. */
  readonly shortened?: readonly number[];
}

export interface RowPage {
  /** The `RunStatus.version` that these rows belong to. */
  readonly version: number;
  readonly start: number;
  readonly rows: readonly Row[];
}
