import type { Cell } from '../../shared/cell.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { Row } from '../../shared/result.ts';
import { compareCells, compareKeys } from './key-order.ts';
import type { TableChange } from './sink.ts';
import { SortedList } from './sorted-list.ts';

interface Entry {
  readonly key: readonly Cell[];
  cells: readonly Cell[];
  /** Orders rows whose keys differ only in spelling, such as 1.1 and 1.10. */
  readonly arrival: number;
}

/** A table's current rows, in key order. An update costs one lookup; only a new or deleted row is searched for. */
export class TableStore {
  private readonly limit: number;
  private readonly byId = new Map<TableChange['id'], Entry>();
  private readonly inOrder = new SortedList<Entry>((a, b) => compareKeys(a.key, b.key) || a.arrival - b.arrival);
  private arrivals = 0;

  /** Only the first `limit` rows show. The rest are kept, since a deletion may bring them into view. */
  constructor(limit = Number.POSITIVE_INFINITY) {
    this.limit = limit;
  }

  get rowCount(): number {
    return Math.min(this.byId.size, this.limit);
  }

  apply(changes: readonly TableChange[]): void {
    for (const { id, key, cells } of changes) {
      const entry = this.byId.get(id);
      if (!entry) {
        if (cells) this.insert(id, { key, cells, arrival: this.arrivals++ });
      } else if (cells) {
        entry.cells = cells;
      } else {
        this.byId.delete(id);
        this.inOrder.remove(entry);
      }
    }
  }

  /** Later changes leave the returned rows as they are. */
  rows(start: number, count: number): Row[] {
    return this.inOrder.slice(start, Math.min(start + count, this.limit)).map(({ key, cells }) => ({ key, cells }));
  }

  /** The rows whose key starts with `first`, such as those of one window. */
  rowsUnder(first: Cell): Row[] {
    const start = this.inOrder.positionAfter(({ key }) => compareCells(key[0], first) < 0);
    const end = this.inOrder.positionAfter(({ key }) => compareCells(key[0], first) <= 0);
    return this.rows(start, end - start);
  }

  private insert(id: TableChange['id'], entry: Entry): void {
    if (this.byId.size >= LIMITS.tableRows.max) {
      throw limitError('tableRows', 'The result', {
        hint: 'Group by fewer values, use larger windows, or read a shorter range.',
      });
    }
    this.byId.set(id, entry);
    this.inOrder.insert(entry);
  }
}
