const MAX_CHUNK = 1024;

/** How many of `items` come first, given that every item which does precedes every item which does not. */
export function countLeading<Item>(items: readonly Item[], comesFirst: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comesFirst(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Distinct items in order, reached by position. They lie in chunks, so an insert moves a thousand at most. */
export class SortedList<Item> {
  private readonly compare: (a: Item, b: Item) => number;
  /** Never none, and only an empty list has an empty one. */
  private readonly chunks: Item[][] = [[]];

  constructor(compare: (a: Item, b: Item) => number) {
    this.compare = compare;
  }

  insert(item: Item): void {
    const { chunk, chunkIndex, index } = this.locate((other) => this.compare(other, item) < 0);
    chunk.splice(index, 0, item);
    if (chunk.length > MAX_CHUNK) this.chunks.splice(chunkIndex + 1, 0, chunk.splice(MAX_CHUNK / 2));
  }

  /** `item` must be in the list. */
  remove(item: Item): void {
    const { chunk, chunkIndex, index } = this.locate((other) => this.compare(other, item) < 0);
    chunk.splice(index, 1);
    if (chunk.length === 0 && this.chunks.length > 1) this.chunks.splice(chunkIndex, 1);
  }

  /** The position of the first item for which `comesFirst` is false. */
  positionAfter(comesFirst: (item: Item) => boolean): number {
    const { chunk, index } = this.locate(comesFirst);
    let position = index;
    for (const earlier of this.chunks) {
      if (earlier === chunk) break;
      position += earlier.length;
    }
    return position;
  }

  slice(start: number, end: number): Item[] {
    const items: Item[] = [];
    let chunkStart = 0;
    for (const chunk of this.chunks) {
      if (chunkStart >= end) break;
      const stop = Math.min(chunk.length, end - chunkStart);
      for (let index = Math.max(0, start - chunkStart); index < stop; index++) items.push(chunk[index] as Item);
      chunkStart += chunk.length;
    }
    return items;
  }

  private locate(comesFirst: (item: Item) => boolean): { chunk: Item[]; chunkIndex: number; index: number } {
    const last = this.chunks.at(-1);
    const chunkIndex = countLeading(this.chunks, (chunk) => chunk !== last && comesFirst(chunk.at(-1) as Item));
    const chunk = this.chunks[chunkIndex] as Item[];
    return { chunk, chunkIndex, index: countLeading(chunk, comesFirst) };
  }
}
