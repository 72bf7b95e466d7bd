import type { RiffleError } from '../../shared/errors.ts';
import type { Column, ResultShape, Row } from '../../shared/result.ts';

/** A whole result as of one moment, whatever happens to the run afterwards. */
export interface ResultSnapshot {
  readonly columns: readonly Column[];
  readonly rowCount: number;
  readonly batches: Iterable<readonly Row[]> | AsyncIterable<readonly Row[]>;
}

/** Rows by their indexes. `end` is exclusive. */
export interface RowSpan {
  readonly start: number;
  readonly end: number;
}

const BATCH_ROWS = 2000;

export function* inBatches(rows: readonly Row[]): Generator<Row[]> {
  for (let start = 0; start < rows.length; start += BATCH_ROWS) yield rows.slice(start, start + BATCH_ROWS);
}

/** The snapshots that are in use, for a result to outlast. */
export class SnapshotUses {
  private readonly uses = new Set<Promise<unknown>>();

  add<Value>(use: Promise<Value>): Promise<Value> {
    const forget = (): unknown => this.uses.delete(use);
    this.uses.add(use);
    use.then(forget, forget);
    return use;
  }

  async ended(): Promise<void> {
    await Promise.allSettled(this.uses);
  }
}

/** What the grid and export ask of a query's result, or a browse's. */
export interface ServedResult {
  readonly shape: ResultShape | undefined;
  readonly columns: readonly Column[];
  readonly rowCount: number;
  readonly version: number;
  readonly generation: number;
  /** As `RunStatus.above`. */
  readonly above?: number;
  /** Why the source is paused. */
  readonly obstacle: RiffleError | undefined;
  rows(start: number, count: number): Row[] | Promise<Row[]>;
  /** By default of all the rows. */
  withSnapshot<Value>(use: (snapshot: ResultSnapshot) => Promise<Value>, span?: RowSpan): Promise<Value>;
  /** Frees the rows, once no snapshot needs them. */
  close(): Promise<void>;
}
