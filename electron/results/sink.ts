import type { Cell } from '../../shared/cell.ts';
import type { Column, ResultShape, Row } from '../../shared/result.ts';

export interface TableChange {
  /** The same for every change to one row, and cheaper to look up than its key. */
  readonly id: number | string;
  /** Rows are shown in the order of their keys. */
  readonly key: readonly Cell[];
  /** `null` deletes the row. */
  readonly cells: readonly Cell[] | null;
}

export interface SinkNeeds {
  /** Of a table: every single update, the latest of each row every few milliseconds, or only each row's last. */
  readonly updates: 'each' | 'coalesced' | 'final';
  /** A log's rows carry their records' origins, and come in time order across partitions. */
  readonly origins: boolean;
}

/** Where any engine puts its result. The grid, the chart, export and the CLI all read from behind it. */
export interface ResultSink {
  readonly needs: SinkNeeds;
  /** False once rows have gone where they cannot be taken back, such as a pipe. */
  canRestart(): boolean;
  /** Starts the result, or starts it over without its rows. */
  begin(shape: ResultShape, columns: readonly Column[]): void;
  /** Columns were added at the end, or their types widened. Comes before the rows that need it. */
  setColumns(columns: readonly Column[]): void;
  append(rows: readonly Row[]): void;
  change(changes: readonly TableChange[]): void;
  /** Resolves when there is room for more. The producer waits for it between batches, which slows its source. */
  ready(signal: AbortSignal): Promise<void>;
}
