/** An index is one byte. */
const MAX_ENTRIES = 256;
const MAX_ENTRY_BYTES = 64;
const SLOT_BITS = 10;

function areEqual(view: DataView, one: number, other: number, size: number): boolean {
  let at = 0;
  for (; at + 4 <= size; at += 4) if (view.getInt32(one + at, true) !== view.getInt32(other + at, true)) return false;
  for (; at < size; at++) if (view.getUint8(one + at) !== view.getUint8(other + at)) return false;
  return true;
}

function slotOf(view: DataView, start: number, size: number): number {
  const first = size >= 4 ? view.getInt32(start, true) : size > 0 ? view.getUint8(start) : 0;
  const last = size >= 4 ? view.getInt32(start + size - 4, true) : size > 0 ? view.getUint8(start + size - 1) : 0;
  return Math.imul(first ^ Math.imul(last + size, 0x9e3779b1), 0x85ebca6b) >>> (32 - SLOT_BITS);
}

/** A column's values as indexes into its few different ones, which take a byte each to write, read and group by. */
export class Dictionary {
  /** Where each different value lies in its column's bytes. */
  readonly starts = new Int32Array(MAX_ENTRIES);
  readonly sizes = new Int32Array(MAX_ENTRIES);
  entries = 0;
  indexes = new Uint8Array(64);
  count = 0;
  /** An entry's index plus one. */
  private readonly slots = new Int16Array(1 << SLOT_BITS);

  /** Notes the value at `start`. A new one has to stay there, and one that does not fit is not noted. */
  add(view: DataView, start: number, size: number): 'known' | 'new' | 'no room' {
    if (size > MAX_ENTRY_BYTES) return 'no room';
    const { slots, starts, sizes } = this;
    let slot = slotOf(view, start, size);
    for (; slots[slot] !== 0; slot = (slot + 1) & (slots.length - 1)) {
      const index = slots[slot]! - 1;
      if (sizes[index] !== size || !areEqual(view, starts[index]!, start, size)) continue;
      this.push(index);
      return 'known';
    }
    if (this.entries === MAX_ENTRIES) return 'no room';
    starts[this.entries] = start;
    sizes[this.entries] = size;
    this.push(this.entries);
    slots[slot] = ++this.entries;
    return 'new';
  }

  clear(): void {
    this.slots.fill(0);
    this.entries = this.count = 0;
  }

  private push(index: number): void {
    if (this.count === this.indexes.length) {
      const larger = new Uint8Array(this.count * 2);
      larger.set(this.indexes);
      this.indexes = larger;
    }
    this.indexes[this.count++] = index;
  }
}
