import type { BinaryReader } from '../binary/reader.ts';

const INITIAL_CELLS = 1024;
export const NONE = -1;

/**
 * Where the fields of the messages being read lie. They may come in any order and many times, so a message is
 * surveyed before it is printed. A slot is two cells: a value's start and end, or the first and last links of a list.
 * A link is three: a start, an end and the next link.
 */
class Spans {
  cells = new Int32Array(INITIAL_CELLS);
  /** Setting it back frees what was added since. */
  top = 0;

  reset(): void {
    this.top = 0;
    if (this.cells.length > INITIAL_CELLS * INITIAL_CELLS) this.cells = new Int32Array(INITIAL_CELLS);
  }

  /** Gives the first of that many empty slots. */
  open(slots: number): number {
    const frame = this.allocate(slots * 2);
    const { cells, top } = this;
    for (let slot = frame; slot < top; slot += 2) cells[slot] = NONE;
    return frame;
  }

  has(slot: number): boolean {
    return this.cells[slot] !== NONE;
  }

  set(slot: number, start: number, end: number): void {
    this.cells[slot] = start;
    this.cells[slot + 1] = end;
  }

  append(slot: number, start: number, end: number): void {
    const link = this.allocate(3);
    const { cells } = this;
    cells[link] = start;
    cells[link + 1] = end;
    cells[link + 2] = NONE;
    cells[cells[slot] === NONE ? slot : cells[slot + 1]! + 2] = link;
    cells[slot + 1] = link;
  }

  first(slot: number): number {
    return this.cells[slot]!;
  }

  next(link: number): number {
    return this.cells[link + 2]!;
  }

  /** Has the reader read a link, or a slot that is no list. */
  aim(input: BinaryReader, at: number): void {
    input.position = this.cells[at]!;
    input.end = this.cells[at + 1]!;
  }

  private allocate(count: number): number {
    const start = this.top;
    this.top = start + count;
    if (this.top > this.cells.length) {
      const larger = new Int32Array(this.top * 2);
      larger.set(this.cells);
      this.cells = larger;
    }
    return start;
  }
}

export const spans = new Spans();
