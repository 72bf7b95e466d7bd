import type { Cell } from '../../shared/cell.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Row, SortKey } from '../../shared/result.ts';
import { compareBy, compareCells, compareKeys } from './key-order.ts';
import type { TableChange } from './sink.ts';
import { SortedList } from './sorted-list.ts';

/** Enough to sort efficiently, and few enough that doing so holds nothing up for long. */
const MOST_UNPLACED = 100_000;
/** Finding one row to remove costs about as much as looking at this many. */
const ROWS_PER_SEARCH = 50;

interface Entry {
  readonly key: readonly Cell[];
  /** The key's cell that is compared first. It settles most comparisons, and is nearer to hand here. */
  readonly first: Cell;
  cells: readonly Cell[];
  state: 'unplaced' | 'placed' | 'deleted';
  /** Orders rows whose keys differ only in spelling, such as 1.1 and 1.10. */
  readonly arrival: number;
}

function compareEntries(a: Entry, b: Entry): number {
  return compareCells(a.first, b.first) || compareKeys(a.key, b.key) || a.arrival - b.arrival;
}

function entryOrder(order: readonly SortKey[]): (a: Entry, b: Entry) => number {
  const [leading] = order;
  if (!leading) return compareEntries;
  const sign = leading.descending ? -1 : 1;
  return (a, b) =>
    (a.first != null && b.first != null && sign * compareCells(a.first, b.first)) ||
    compareBy(order, a.key, b.key) ||
    compareEntries(a, b);
}

/** A table's current rows, in `order` and then in key order. An update costs one lookup, and rows are placed and removed many at a time. */
export class TableStore {
  private readonly limit: number;
  private readonly byId = new Map<TableChange['id'], Entry>();
  private readonly inOrder: SortedList<Entry>;
  private unplaced: Entry[] = [];
  private unremoved: Entry[] = [];
  private readonly firstPlace: number;
  private arrivals = 0;

  /** Only the first `limit` rows show. The rest are kept, since a deletion may bring them into view. */
  constructor(limit = Number.POSITIVE_INFINITY, order: readonly SortKey[] = []) {
    this.limit = limit;
    this.inOrder = new SortedList(entryOrder(order));
    this.firstPlace = order[0]?.column ?? 0;
  }

  get rowCount(): number {
    return Math.min(this.byId.size, this.limit);
  }

  apply(changes: readonly TableChange[]): void {
    for (const { id, key, cells } of changes) {
      const entry = this.byId.get(id);
      if (!entry) {
        if (cells)
          this.insert(id, { key, first: key[this.firstPlace], cells, state: 'unplaced', arrival: this.arrivals++ });
      } else if (cells) {
        entry.cells = cells;
      } else {
        this.byId.delete(id);
        if (entry.state === 'placed') this.unremoved.push(entry);
        entry.state = 'deleted';
      }
    }
  }

  /** Later changes leave the returned rows as they are. */
  rows(start: number, count: number): Row[] {
    this.place();
    return this.inOrder.slice(start, Math.min(start + count, this.limit)).map(({ key, cells }) => ({ key, cells }));
  }

  private insert(id: TableChange['id'], entry: Entry): void {
    if (this.byId.size >= LIMITS.tableRows.max) {
      throw limitError('tableRows', 'The result', {
        hint: 'Group by fewer values, use larger windows, or read a shorter range.',
      });
    }
    this.byId.set(id, entry);
    if (this.unplaced.push(entry) >= MOST_UNPLACED) this.place();
  }

  private place(): void {
    if (this.unremoved.length * ROWS_PER_SEARCH > this.byId.size)
      this.inOrder.keepOnly(({ state }) => state !== 'deleted');
    else for (const entry of this.unremoved) this.inOrder.remove(entry);
    this.unremoved = [];
    const entries = this.unplaced.filter(({ state }) => state === 'unplaced');
    this.unplaced = [];
    for (const entry of entries) entry.state = 'placed';
    this.inOrder.insertAll(entries);
  }
}
