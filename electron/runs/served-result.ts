import type { RiffleError } from '../../shared/errors.ts';
import type { Column, ResultShape, Row } from '../../shared/result.ts';

/** A whole result as of one moment, whatever happens to the run afterwards. */
export interface ResultSnapshot {
  readonly columns: readonly Column[];
  readonly rowCount: number;
  readonly batches: Iterable<readonly Row[]> | AsyncIterable<readonly Row[]>;
}

/** What the grid and export ask of a query's result, or a browse's. */
export interface ServedResult {
  readonly shape: ResultShape | undefined;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  readonly version: number;
  readonly generation: number;
  /** Why the source is paused. */
  readonly obstacle: RiffleError | undefined;
  rows(start: number, count: number): Row[] | Promise<Row[]>;
  withSnapshot<Value>(use: (snapshot: ResultSnapshot) => Promise<Value>): Promise<Value>;
  /** Frees the rows, once no snapshot needs them. */
  close(): Promise<void>;
}
