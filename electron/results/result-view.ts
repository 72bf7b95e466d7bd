import type { RowFilter, ViewStatus } from '../../shared/calls/profiles.ts';
import { type ErrorInfo, RiffleError, toErrorInfo } from '../../shared/errors.ts';
import type { Row } from '../../shared/result.ts';
import { inBatches, type ResultSnapshot, type ServedResult } from '../runs/served-result.ts';
import { pause } from '../system/signals.ts';
import { takingTurns } from '../system/turns.ts';
import { rowTest } from './row-filters.ts';
import { RowNumbers } from './row-numbers.ts';

const LEAST_REST_MS = 25;
const RECENT_ROWS = 300;
/** Rows above are gone through backwards, this many at a time. */
const STEP_ABOVE = 2000;

/**
 * The rows of one generation of a result that pass some filters. Of a log it keeps their numbers, and looks only at
 * rows that are new. A table's rows move, so it keeps the rows themselves, and goes through them again after a change.
 */
export class ResultView {
  readonly filters: readonly RowFilter[];
  readonly generation: number;
  /** Of a table, once it has been gone through. */
  tableRows: readonly Row[] | undefined;

  private readonly id: number;
  private readonly result: ServedResult;
  private readonly passes: (row: Row) => boolean;
  private readonly onChange: () => void;
  private readonly closing = new AbortController();
  private readonly takeTurn = takingTurns(this.closing.signal);
  /** Both lead away from the row that the log began with. */
  private readonly numbers = { above: new RowNumbers(), below: new RowNumbers() };
  private readonly seen = { above: 0, below: 0 };
  /** Rows that lie far apart each cost a read, and the grid asks for them again whenever the count changes. */
  private readonly recent = new Map<number, Row>();
  /** The result's version that has been gone through. */
  private seenVersion = -1;
  private progress: number | undefined = 0;
  private error: ErrorInfo | undefined;
  private working = false;

  constructor(id: number, result: ServedResult, filters: readonly RowFilter[], onChange: () => void) {
    this.id = id;
    this.result = result;
    this.filters = filters;
    this.generation = result.generation;
    this.passes = rowTest(filters, result.columns);
    this.onChange = onChange;
  }

  get above(): number {
    return this.numbers.above.length;
  }

  get rowCount(): number {
    return this.tableRows?.length ?? this.above + this.numbers.below.length;
  }

  get version(): number {
    return this.tableRows ? this.seenVersion : this.rowCount;
  }

  get status(): ViewStatus {
    const { id, filters, version, rowCount, above, progress, error } = this;
    return { id, filters, sort: [], version, rowCount, above, progress, error };
  }

  /** Call when the result may have changed. */
  follow(): void {
    if (this.working || this.error || this.seenVersion === this.result.version) return;
    this.working = true;
    this.catchUp().catch((error: unknown) => {
      this.error = toErrorInfo(error);
      this.onChange();
    });
  }

  async rows(start: number, count: number): Promise<Row[]> {
    if (this.tableRows) return this.tableRows.slice(start, start + count);
    const length = Math.max(0, Math.min(count, this.rowCount - start));
    const numbers = Array.from({ length }, (_, at) => this.numberAt(start + at));
    const rows: Row[] = [];
    for (let first = 0, end = 1; first < length; first = end++) {
      const number = numbers[first] as number;
      const recent = this.recent.get(number);
      if (recent) {
        rows.push(recent);
        continue;
      }
      // Neighbours are fetched together.
      while (numbers[end] === number + end - first) end++;
      const run = await this.result.rows(number + (this.result.above ?? 0), end - first);
      for (const [at, row] of run.entries()) rows.push({ ...row, number: number + at });
    }
    for (const [at, row] of rows.entries()) this.recent.set(numbers[at] as number, row);
    for (const oldest of this.recent.keys()) if (this.recent.size > RECENT_ROWS) this.recent.delete(oldest);
    return rows;
  }

  /** Waits until the rows that the result has by now have been gone through. */
  async withSnapshot<Value>(use: (snapshot: ResultSnapshot) => Promise<Value>, signal: AbortSignal): Promise<Value> {
    const { result } = this;
    const { version } = result;
    this.follow();
    while (this.seenVersion < version) {
      if (this.error) {
        throw new RiffleError('INTERRUPTED', 'The rows were not all filtered.', { hint: 'Try again.' });
      }
      await pause(LEAST_REST_MS, signal);
    }
    const { rowCount, tableRows, passes } = this;
    if (tableRows) return use({ columns: result.columns, rowCount, batches: inBatches(tableRows) });
    const rowAt = (index: number): number => this.numberAt(index) + (result.above ?? 0);
    const span = rowCount === 0 ? { start: 0, end: 0 } : { start: rowAt(0), end: rowAt(rowCount - 1) + 1 };
    async function* passing({ batches }: ResultSnapshot): AsyncGenerator<Row[]> {
      for await (const rows of batches) yield rows.filter(passes);
    }
    return result.withSnapshot((whole) => use({ columns: whole.columns, rowCount, batches: passing(whole) }), span);
  }

  close(): void {
    this.closing.abort();
  }

  private numberAt(index: number): number {
    const { above, below } = this.numbers;
    return index < above.length ? above.at(above.length - 1 - index) : below.at(index - above.length);
  }

  private async catchUp(): Promise<void> {
    const { result } = this;
    // The change that woke it may be only half made.
    await pause(0, this.closing.signal);
    while (this.seenVersion !== result.version) {
      const [{ version }, began] = [result, performance.now()];
      const isTable = result.shape?.kind === 'table';
      await (isTable ? this.passOverTable() : this.passOverLog());
      this.seenVersion = version;
      this.progress = undefined;
      this.onChange();
      // A large table that keeps changing gets no more than half of the time.
      await pause(Math.max(LEAST_REST_MS, isTable ? performance.now() - began : 0), this.closing.signal);
    }
    this.working = false;
  }

  private passOverTable(): Promise<void> {
    return this.result.withSnapshot(async ({ batches, rowCount }) => {
      const kept: Row[] = [];
      let seen = 0;
      for await (const rows of batches) {
        for (const row of rows) if (this.passes(row)) kept.push(row);
        seen += rows.length;
        await this.advance(seen / rowCount);
      }
      this.tableRows = kept;
    });
  }

  private async passOverLog(): Promise<void> {
    const { result, seen, numbers } = this;
    const { rowCount, above = 0 } = result;
    const advance = (): Promise<void> => this.advance((seen.above + seen.below) / rowCount);
    await result.withSnapshot(
      async ({ batches }) => {
        for await (const rows of batches) {
          for (const [at, row] of rows.entries()) if (this.passes(row)) numbers.below.push(seen.below + at);
          seen.below += rows.length;
          await advance();
        }
      },
      { start: above + seen.below, end: rowCount },
    );
    while (seen.above < above) {
      const end = (result.above ?? 0) - seen.above;
      const passed: boolean[] = [];
      await result.withSnapshot(
        async ({ batches }) => {
          for await (const rows of batches) passed.push(...rows.map(this.passes));
        },
        { start: Math.max(0, end - STEP_ABOVE), end },
      );
      for (const passes of passed.reverse()) {
        seen.above++;
        if (passes) numbers.above.push(-seen.above);
      }
      await advance();
    }
  }

  private advance(fraction: number): Promise<void> {
    if (this.progress !== undefined) this.progress = Math.min(1, fraction);
    this.onChange();
    return this.takeTurn();
  }
}
