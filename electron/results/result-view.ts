import type { Shown, ViewStatus } from '../../shared/calls/profiles.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Row } from '../../shared/result.ts';
import { inBatches, type ResultSnapshot, type RowSpan, type ServedResult } from '../runs/served-result.ts';
import { pause } from '../system/signals.ts';
import { takingTurns } from '../system/turns.ts';
import { Follower, LEAST_REST_MS } from './follower.ts';
import { allRows, LogScan } from './log-scan.ts';
import { reorderedRows } from './reordered-rows.ts';
import { ROW_CODEC } from './row-codec.ts';
import { type RowTest, rowTest } from './row-filters.ts';
import { RowNumbers } from './row-numbers.ts';
import { RowSorter } from './row-sorter.ts';

const RECENT_ROWS = 300;
/** Reading one row where it lies costs about as much as going through this many. */
const ROWS_PER_READ = 2000;
/** Of a sort's time, roughly what reading the rows takes. Merging takes the rest. */
const READING_SHARE = 0.7;

export type SnapshotUse<Value> = (snapshot: ResultSnapshot) => Promise<Value>;

/**
 * The rows of one generation of a result that pass some filters, in some order. Of a log it keeps their numbers, and
 * looks only at rows that are new. A table's rows move, so it keeps the rows themselves, and goes through them again
 * after a change. A log that is too large to sort in memory stays as it is until it is refreshed.
 */
export class ResultView {
  readonly id: number;
  readonly shown: Shown;
  /** Of a table, once it has been gone through. */
  private tableRows: readonly Row[] | undefined;

  private readonly result: ServedResult;
  private readonly generation: number;
  private readonly follower: Follower;
  private readonly scan: LogScan;
  private passes: RowTest = () => false;
  /** Of a log that is not sorted. Both lead away from the row that the log began with. */
  private readonly numbers = { above: new RowNumbers(), below: new RowNumbers() };
  private readonly sorter: RowSorter | undefined;
  private order: Int32Array | undefined;
  private sortedBytes = 0;
  /** How many of the result's rows `order` accounts for, while new ones are left out. */
  private asOf: number | undefined;
  /** Rows that lie far apart each cost a read, and the grid asks for them again whenever the count changes. */
  private readonly recent = new Map<number, Row>();
  /** The result's version that has been gone through, and the one that a refresh has asked for. */
  private seenVersion = -1;
  private askedVersion = 0;

  constructor(id: number, result: ServedResult, shown: Shown, onChange: () => void) {
    this.id = id;
    this.result = result;
    this.shown = shown;
    this.generation = result.generation;
    this.scan = new LogScan(result);
    this.sorter = this.isTable ? undefined : this.newSorter();
    const isBehind = (): boolean => this.seenVersion < (this.asOf === undefined ? result.version : this.askedVersion);
    this.follower = new Follower({ isBehind, pass: () => this.pass() }, onChange);
  }

  get above(): number {
    return this.numbers.above.length;
  }

  get rowCount(): number {
    return (this.tableRows ?? this.order)?.length ?? this.above + this.numbers.below.length;
  }

  get version(): number {
    return this.tableRows ? this.seenVersion : this.rowCount;
  }

  get status(): ViewStatus {
    const { id, shown, version, rowCount, above, asOf } = this;
    const { progress, error } = this.follower;
    return { id, ...shown, version, rowCount, above, asOf, progress, error };
  }

  /** Call when the result may have changed. */
  follow(): void {
    this.follower.follow();
  }

  /** Takes in the rows that a large sorted log has left out. */
  refresh(): void {
    this.askedVersion = this.result.version;
    if (this.asOf !== undefined && this.seenVersion < this.askedVersion) this.follower.progress ??= 0;
    this.follow();
  }

  /** Of a log's row as shown: its index in the whole result, less `ServedResult.above`. */
  numberAt(index: number): number {
    if (this.order) return this.order[index] as number;
    const { above, below } = this.numbers;
    return index < above.length ? above.at(above.length - 1 - index) : below.at(index - above.length);
  }

  async rows(start: number, count: number): Promise<Row[]> {
    if (this.tableRows) return this.tableRows.slice(start, start + count);
    const length = Math.max(0, Math.min(count, this.rowCount - start));
    const numbers = Array.from({ length }, (_, at) => this.numberAt(start + at));
    const takeTurn = takingTurns(new AbortController().signal);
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
      await takeTurn();
    }
    for (const [at, row] of rows.entries()) this.recent.set(numbers[at] as number, row);
    for (const oldest of this.recent.keys()) if (this.recent.size > RECENT_ROWS) this.recent.delete(oldest);
    return rows;
  }

  /** Waits until the rows that it is to have by now have been gone through. */
  async caughtUp(signal: AbortSignal): Promise<void> {
    const { version } = this.result;
    this.follow();
    while (this.seenVersion < (this.asOf === undefined ? version : this.askedVersion)) {
      if (this.follower.error || this.follower.signal.aborted) {
        throw new RiffleError('INTERRUPTED', 'The rows were not all filtered and sorted.', { hint: 'Try again.' });
      }
      await pause(LEAST_REST_MS, signal);
    }
  }

  /** Of the rows as they are shown now, or of a `span` of those. */
  withSnapshot<Value>(use: SnapshotUse<Value>, signal: AbortSignal, span?: RowSpan): Promise<Value> {
    const { result, tableRows, order } = this;
    const end = Math.min(span?.end ?? this.rowCount, this.rowCount);
    const start = Math.min(span?.start ?? 0, end);
    const rowCount = end - start;
    if (tableRows || rowCount === 0) {
      return use({ columns: result.columns, rowCount, batches: inBatches(tableRows?.slice(start, end) ?? []) });
    }
    if (!order)
      return this.withPassing(use, rowCount, { start: this.numberAt(start), end: this.numberAt(end - 1) + 1 });
    const wanted = order.subarray(start, end);
    const [numbers, bytesPerRow] = [spanOf(wanted), this.sortedBytes / order.length];
    const areFew = rowCount * ROWS_PER_READ < numbers.end - numbers.start;
    return this.withNumbered(numbers, (whole) => {
      const batches = areFew
        ? this.oneByOne(wanted, signal)
        : reorderedRows(whole, numbers.start, wanted, bytesPerRow, signal);
      return use({ ...whole, rowCount, batches });
    });
  }

  /** Of the same rows, in whatever order is quickest. */
  withUnordered<Value>(use: SnapshotUse<Value>, signal: AbortSignal): Promise<Value> {
    const { order } = this;
    return order?.length ? this.withPassing(use, order.length, spanOf(order)) : this.withSnapshot(use, signal);
  }

  close(): void {
    this.follower.close();
    this.sorter?.close();
  }

  private get isTable(): boolean {
    return this.result.shape?.kind === 'table';
  }

  private newSorter(): RowSorter | undefined {
    return this.shown.sort.length > 0 ? new RowSorter(this.shown.sort, this.result.columns) : undefined;
  }

  private withNumbered<Value>({ start, end }: RowSpan, use: SnapshotUse<Value>): Promise<Value> {
    const { above = 0 } = this.result;
    return this.result.withSnapshot(use, { start: start + above, end: end + above });
  }

  private async *oneByOne(numbers: Int32Array, signal: AbortSignal): AsyncGenerator<Row[]> {
    const takeTurn = takingTurns(signal);
    for (const start of numbers) {
      if (this.result.generation !== this.generation) {
        throw new RiffleError('INTERRUPTED', 'The result started over.', { hint: 'Select the rows again.' });
      }
      yield await this.withNumbered({ start, end: start + 1 }, allRows);
      await takeTurn();
    }
  }

  private withPassing<Value>(use: SnapshotUse<Value>, rowCount: number, numbers: RowSpan): Promise<Value> {
    const { passes } = this;
    async function* passing({ batches }: ResultSnapshot): AsyncGenerator<Row[]> {
      for await (const rows of batches) yield rows.filter(passes);
    }
    return this.withNumbered(numbers, (whole) => use({ ...whole, rowCount, batches: passing(whole) }));
  }

  private async pass(): Promise<boolean> {
    if (this.seenVersion < 0) this.passes = await rowTest(this.shown.filters, this.result.columns);
    this.follower.signal.throwIfAborted();
    const { version } = this.result;
    await (this.isTable ? this.passOverTable() : this.passOverLog());
    this.seenVersion = version;
    return this.isTable || this.sorter !== undefined;
  }

  private read(fraction: number): Promise<void> {
    return this.follower.advance(this.shown.sort.length > 0 ? fraction * READING_SHARE : fraction);
  }

  private merge(sorter: RowSorter): Promise<Int32Array> {
    return sorter.order((fraction) => this.follower.advance(READING_SHARE + fraction * (1 - READING_SHARE)));
  }

  private async passOverTable(): Promise<void> {
    const sorter = this.newSorter();
    const kept: Row[] = [];
    try {
      await this.result.withSnapshot(async ({ batches, rowCount }) => {
        let seen = 0;
        for await (const rows of batches) {
          for (const row of rows.filter(this.passes)) {
            sorter?.add(row, kept.length);
            kept.push(row);
          }
          seen += rows.length;
          await this.read(seen / rowCount);
        }
      });
      this.tableRows = sorter ? Array.from(await this.merge(sorter), (index) => kept[index] as Row) : kept;
    } finally {
      sorter?.close();
    }
  }

  private async passOverLog(): Promise<void> {
    const { sorter, passes, numbers, scan } = this;
    const visit = (row: Row, number: number): void => {
      if (!passes(row)) return;
      if (sorter) {
        sorter.add(row, number);
        this.sortedBytes += ROW_CODEC.size(row);
      } else {
        (number < 0 ? numbers.above : numbers.below).push(number);
      }
    };
    try {
      await scan.readOn(visit, (fraction) => this.read(fraction));
      if (!sorter) return;
      this.order = await this.merge(sorter);
      if (sorter.hasSpilled) this.asOf = scan.seen;
    } finally {
      // A batch that was on its way when the view closed may have opened the file again.
      if (this.follower.signal.aborted) sorter?.close();
    }
  }
}

function spanOf(numbers: Int32Array): RowSpan {
  let [least, greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (let at = 0; at < numbers.length; at++) {
    least = Math.min(least, numbers[at] as number);
    greatest = Math.max(greatest, numbers[at] as number);
  }
  return { start: least, end: greatest + 1 };
}
