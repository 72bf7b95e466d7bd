import type { SortColumn } from '../../shared/calls/profiles.ts';
import type { Cell } from '../../shared/cell.ts';
import { findColumn } from '../../shared/column-refs.ts';
import type { Column, Row } from '../../shared/result.ts';
import { compareBy, quickToCompare } from './key-order.ts';
import { cellSize, decodeCells, encodeCells } from './row-codec.ts';
import { type SpilledBlock, SpilledBlocks } from './spilled-blocks.ts';

/** The process answers nothing while it sorts one run, so runs are short. */
const RUN_ROWS = 50_000;
const RUN_BYTES = 16 * 1024 * 1024;
/** A merge holds one block of every run. */
const BLOCK_BYTES = 32 * 1024;
const MERGE_STEP = 4096;

/** A row's cells to sort by, and then its number. */
type Entry = Cell[];

interface Cursor {
  readonly blocks: readonly SpilledBlock[];
  nextBlock: number;
  /** Entries, end to end. */
  cells: readonly Cell[];
  at: number;
  readonly head: Entry;
}

/**
 * Puts rows' numbers in order, with nulls and missing values last and ties in the order of the numbers. Past what memory
 * is to hold, sorted runs go to a temporary file, and are merged from there.
 */
export class RowSorter {
  private readonly keys: readonly ((row: Row) => Cell)[];
  private readonly compare: (a: Entry, b: Entry) => number;
  private readonly file = new SpilledBlocks();
  private readonly runs: SpilledBlock[][] = [];
  private held: Entry[] = [];
  private heldBytes = 0;
  private count = 0;

  constructor(sort: readonly SortColumn[], columns: readonly Column[]) {
    this.keys = sort.map(({ column }) => findColumn(columns, column)?.cell ?? (() => undefined));
    const order = sort.map(({ descending }, column) => ({ column, descending, nullsFirst: false }));
    const last = sort.length;
    this.compare = (a, b) => compareBy(order, a, b) || (a[last] as number) - (b[last] as number);
  }

  /** Until then, ordering again after a few more rows costs next to nothing. */
  get hasSpilled(): boolean {
    return this.runs.length > 0;
  }

  add(row: Row, number: number): void {
    if (this.held.length >= RUN_ROWS || this.heldBytes >= RUN_BYTES) this.spill();
    const { keys } = this;
    const entry: Entry = new Array(keys.length + 1);
    for (let at = 0; at < keys.length; at++) {
      entry[at] = quickToCompare(keys[at]?.(row));
      this.heldBytes += cellSize(entry[at]);
    }
    entry[keys.length] = number;
    this.held.push(entry);
    this.count++;
  }

  /** Of all the rows added so far. */
  async order(advance: (fraction: number) => Promise<void>): Promise<Int32Array> {
    const [order, last] = [new Int32Array(this.count), this.keys.length];
    if (!this.hasSpilled) {
      for (const [at, entry] of this.held.sort(this.compare).entries()) order[at] = entry[last] as number;
      return order;
    }
    this.spill();
    const heap = this.runs.map((blocks): Cursor => ({ blocks, nextBlock: 0, cells: [], at: 0, head: [] }));
    for (const cursor of heap) this.step(cursor);
    heap.sort((a, b) => this.compare(a.head, b.head));
    for (let at = 0; at < order.length; at++) {
      const least = heap[0] as Cursor;
      order[at] = least.head[last] as number;
      this.sink(heap, this.step(least) ? least : (heap.pop() as Cursor));
      if (at % MERGE_STEP === 0) await advance(at / order.length);
    }
    return order;
  }

  close(): void {
    this.file.close();
  }

  private spill(): void {
    const blocks: SpilledBlock[] = [];
    let [cells, bytes]: [Cell[], number] = [[], 0];
    for (const entry of this.held.sort(this.compare)) {
      for (const cell of entry) {
        cells.push(cell);
        bytes += cellSize(cell);
      }
      if (bytes < BLOCK_BYTES) continue;
      blocks.push(this.file.write(encodeCells(cells)));
      [cells, bytes] = [[], 0];
    }
    if (cells.length > 0) blocks.push(this.file.write(encodeCells(cells)));
    if (blocks.length > 0) this.runs.push(blocks);
    this.held = [];
    this.heldBytes = 0;
  }

  /** False at the end of the run. */
  private step(cursor: Cursor): boolean {
    if (cursor.at === cursor.cells.length) {
      const block = cursor.blocks[cursor.nextBlock++];
      if (!block) return false;
      cursor.cells = decodeCells(this.file.read(block));
      cursor.at = 0;
    }
    for (let place = 0; place <= this.keys.length; place++) cursor.head[place] = cursor.cells[cursor.at++];
    return true;
  }

  /** Puts `cursor` where it belongs in a heap whose top is vacant. */
  private sink(heap: Cursor[], cursor: Cursor): void {
    let at = 0;
    for (let child = 1; child < heap.length; child = 2 * at + 1) {
      const right = heap[child + 1];
      if (right && this.compare(right.head, (heap[child] as Cursor).head) < 0) child++;
      if (this.compare(cursor.head, (heap[child] as Cursor).head) < 0) break;
      heap[at] = heap[child] as Cursor;
      at = child;
    }
    if (heap.length > 0) heap[at] = cursor;
  }
}
