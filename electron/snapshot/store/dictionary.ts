/** An index is one byte. */
const MAX_ENTRIES = 256;
const MAX_ENTRY_BYTES = 64;
const SLOT_BITS = 10;

/** One of a column's different values. */
class Entry {
  readonly index: number;
  /** Where it lies in its column's bytes. */
  readonly start: number;
  readonly size: number;
  /** Its first four bytes and its last four, which for most are all that there is to compare. */
  readonly head: number;
  readonly tail: number;
  /** Another in the same slot. */
  readonly other: Entry | undefined;

  constructor(index: number, view: DataView, start: number, size: number, other: Entry | undefined) {
    this.index = index;
    this.start = start;
    this.size = size;
    this.head = headOf(view, start, size);
    this.tail = tailOf(view, start, size);
    this.other = other;
  }
}

const headOf = (view: DataView, start: number, size: number): number => {
  if (size >= 4) return view.getInt32(start, true);
  return size >= 2 ? view.getUint16(start, true) : 0;
};

const tailOf = (view: DataView, start: number, size: number): number => {
  if (size >= 4) return view.getInt32((start + size - 4) | 0, true);
  return size > 0 ? view.getUint8((start + size - 1) | 0) : 0;
};

const slotOf = (head: number, tail: number): number =>
  Math.imul(head ^ Math.imul(tail, 0x9e3779b1), 0x85ebca6b) >>> (32 - SLOT_BITS);

/** A column's values as indexes into its few different ones, which take a byte each to write, read and group by. */
export class Dictionary {
  entries: Entry[] = [];
  indexes = new Uint8Array(64);
  count = 0;
  private readonly slots = new Array<Entry | undefined>(1 << SLOT_BITS).fill(undefined);

  /** Notes the value at `start` in `source`, and says so, if it equals an entry. Those lie in `column`. */
  addKnown(column: DataView, source: DataView, start: number, size: number): boolean {
    const head = headOf(source, start, size);
    const tail = tailOf(source, start, size);
    for (let entry = this.slots[slotOf(head, tail)]; entry !== undefined; entry = entry.other) {
      if (entry.head !== head || entry.tail !== tail || entry.size !== size) continue;
      let at = 4;
      while (at < size - 4 && source.getInt32(start + at, true) === column.getInt32(entry.start + at, true)) at += 4;
      if (at < size - 4) continue;
      this.push(entry.index);
      return true;
    }
    return false;
  }

  /** Notes a value that has to stay where it is in `column`, and says so, if there is room for it. */
  addNew(column: DataView, start: number, size: number): boolean {
    const { entries, slots } = this;
    if (size > MAX_ENTRY_BYTES || entries.length === MAX_ENTRIES) return false;
    const slot = slotOf(headOf(column, start, size), tailOf(column, start, size));
    this.push(entries.length);
    slots[slot] = new Entry(entries.length, column, start, size, slots[slot]);
    entries.push(slots[slot]);
    return true;
  }

  clear(): void {
    this.slots.fill(undefined);
    this.entries = [];
    this.count = 0;
  }

  private push(index: number): void {
    if (this.count === this.indexes.length) this.grow();
    this.indexes[this.count++] = index;
  }

  private grow(): void {
    const larger = new Uint8Array(this.count * 2);
    larger.set(this.indexes);
    this.indexes = larger;
  }
}
