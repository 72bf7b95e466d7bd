import type { ColumnRef, FindStatus, Match, Sought } from '../../shared/calls/profiles.ts';
import type { Cell } from '../../shared/cell.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { Row } from '../../shared/result.ts';
import { clockText } from '../../shared/time.ts';
import type { ResultSnapshot, ServedResult } from '../runs/served-result.ts';
import { containing } from './conditions.ts';
import { Follower } from './follower.ts';
import { LogScan } from './log-scan.ts';
import type { ResultView } from './result-view.ts';
import { RowNumbers } from './row-numbers.ts';
import { countLeading } from './sorted-list.ts';

const PART_OF_A_TIME = /^[\d :.-]+$/;
const PLACING_STEP = 100_000;
/** A long search tells of its matches this often, and less often if placing them is slow. */
const INTERIM_MS = 250;
const SEARCHING_PER_PLACING = 8;

function cellMatcher({ text, utc }: Sought, isTime: boolean): (cell: Cell) => boolean {
  const contains = containing(text);
  if (!isTime) return contains;
  const mayBeTime = PART_OF_A_TIME.test(text);
  return (cell) => (typeof cell === 'number' ? mayBeTime && clockText(cell, utc).includes(text) : contains(cell));
}

/** The rows that hold some text, among those that are shown. It keeps up as they change. */
export class ResultSearch {
  readonly sought: Sought;

  private readonly result: ServedResult;
  private readonly view: ResultView | undefined;
  private readonly follower: Follower;
  private readonly scan: LogScan;
  private readonly columns: readonly { readonly column: ColumnRef; readonly holds: (row: Row) => boolean }[];
  /** For each of a log's rows, by its number: one more than the place of its first column that matches, or 0. */
  private readonly marks = { above: new RowNumbers(), below: new RowNumbers() };
  /** The matching rows' indexes as shown, less `above`, in order, and their columns' places. */
  private matches = { keys: new RowNumbers(), places: new RowNumbers() };
  private seenVersion = -1;
  /** How far a log whose rows stay where they are has been placed, and how many rows were above then. */
  private placed = { rows: 0, above: 0 };

  constructor(result: ServedResult, view: ResultView | undefined, sought: Sought, onChange: () => void) {
    this.result = result;
    this.view = view;
    this.sought = sought;
    this.scan = new LogScan(result);
    this.columns = sought.columns.flatMap((column) => {
      const found = findColumn(result.columns, column);
      if (!found) return [];
      const matches = cellMatcher(sought, found.isTime);
      return [{ column, holds: (row: Row) => matches(found.cell(row)) }];
    });
    const isBehind = (): boolean => view?.status.progress === undefined && this.seenVersion !== this.shown.version;
    this.follower = new Follower({ isBehind, pass: () => this.pass() }, onChange);
  }

  get status(): FindStatus {
    const { progress, error } = this.follower;
    return { text: this.sought.text, count: this.matches.keys.length, progress, error };
  }

  follow(): void {
    this.follower.follow();
  }

  /** The match after the row whose key is `from`, or before it, going round at the ends. */
  next(from: number | undefined, backwards: boolean): Match | undefined {
    const { keys, places } = this.matches;
    if (keys.length === 0) return undefined;
    const passed = from === undefined ? 0 : countLeading(keys.all, (key) => (backwards ? key < from : key <= from));
    const ordinal = (passed + (backwards ? keys.length - 1 : 0)) % keys.length;
    const key = keys.at(ordinal);
    const column = this.columns[places.at(ordinal)]?.column;
    return column && { key, row: key + (this.shown.above ?? 0), column, ordinal };
  }

  close(): void {
    this.follower.close();
  }

  private get shown(): ResultView | ServedResult {
    return this.view ?? this.result;
  }

  private firstPlace(row: Row): number {
    return this.columns.findIndex(({ holds }) => holds(row));
  }

  private async pass(): Promise<boolean> {
    const { version } = this.shown;
    const { view, result, follower } = this;
    if (result.shape?.kind !== 'table') await this.searchLog();
    else if (view) await view.withSnapshot((rows) => this.searchTable(rows), follower.signal);
    else await result.withSnapshot((rows) => this.searchTable(rows));
    this.seenVersion = version;
    return true;
  }

  private async searchTable({ batches, rowCount }: ResultSnapshot): Promise<void> {
    const matches = { keys: new RowNumbers(), places: new RowNumbers() };
    if (this.seenVersion < 0) this.matches = matches;
    let index = 0;
    for await (const rows of batches) {
      for (const row of rows) {
        const place = this.firstPlace(row);
        if (place >= 0) {
          matches.keys.push(index);
          matches.places.push(place);
        }
        index++;
      }
      await this.follower.advance(index / rowCount);
    }
    this.matches = matches;
  }

  private async searchLog(): Promise<void> {
    const { marks } = this;
    let placesAt = performance.now() + INTERIM_MS;
    await this.scan.readOn(
      (row, number) => (number < 0 ? marks.above : marks.below).push(this.firstPlace(row) + 1),
      async (fraction) => {
        const now = performance.now();
        if (now > placesAt) {
          await this.place();
          placesAt = performance.now() + Math.max(INTERIM_MS, (performance.now() - now) * SEARCHING_PER_PLACING);
        }
        await this.follower.advance(fraction);
      },
    );
    await this.place();
  }

  /** Finds where the marked rows are shown. Unless rows have moved, it goes on from where it last stopped. */
  private async place(): Promise<void> {
    const { view, marks } = this;
    const { rowCount, above = 0 } = this.shown;
    const isSorted = view !== undefined && view.shown.sort.length > 0;
    const goesOn = !isSorted && above === this.placed.above;
    const matches = goesOn ? this.matches : { keys: new RowNumbers(), places: new RowNumbers() };
    let index = goesOn ? this.placed.rows : 0;
    for (; index < rowCount; index++) {
      const number = view ? view.numberAt(isSorted ? index : index - above + view.above) : index - above;
      const [side, at] = number < 0 ? [marks.above, -number - 1] : [marks.below, number];
      if (at >= side.length) {
        if (isSorted) continue;
        break;
      }
      if (side.at(at) > 0) {
        matches.keys.push(index - above);
        matches.places.push(side.at(at) - 1);
      }
      if (index % PLACING_STEP === 0) await this.follower.takeTurn();
    }
    this.matches = matches;
    this.placed = { rows: index, above };
  }
}
