const MAX_CHUNK = 1024;

/** How many of `items` come first, given that every item which does precedes every item which does not. */
export function countLeading<Item>(items: ArrayLike<Item>, comesFirst: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (comesFirst(items[middle] as Item)) low = middle + 1;
    else high = middle;
  }
  return low;
}

function inChunks<Item>(items: Item[]): Item[][] {
  if (items.length <= MAX_CHUNK) return [items];
  const size = MAX_CHUNK / 2;
  return Array.from({ length: Math.ceil(items.length / size) }, (_, at) => items.slice(at * size, (at + 1) * size));
}

/** Distinct items in order, reached by position. They lie in chunks, so an insert moves a thousand at most. */
export class SortedList<Item> {
  private readonly compare: (a: Item, b: Item) => number;
  /** Never none, and only an empty list has an empty one. */
  private chunks: Item[][] = [[]];

  constructor(compare: (a: Item, b: Item) => number) {
    this.compare = compare;
  }

  insert(item: Item): void {
    this.insertAll([item]);
  }

  /** Each chunk is merged once with all the items that fall in it. */
  insertAll(items: readonly Item[]): void {
    const { chunks, compare } = this;
    const sorted = items.toSorted(compare);
    for (let end = sorted.length; end > 0; ) {
      const greatest = sorted[end - 1] as Item;
      const { chunk, chunkIndex } = this.locate((other) => compare(other, greatest) < 0);
      const floor = chunks[chunkIndex - 1]?.at(-1);
      const start = floor === undefined ? 0 : countLeading(sorted, (item) => compare(item, floor) < 0);
      chunks.splice(chunkIndex, 1, ...inChunks(this.merge(chunk, sorted.slice(start, end))));
      end = start;
    }
  }

  /** `item` must be in the list. */
  remove(item: Item): void {
    const { chunk, chunkIndex, index } = this.locate((other) => this.compare(other, item) < 0);
    chunk.splice(index, 1);
    if (chunk.length === 0 && this.chunks.length > 1) this.chunks.splice(chunkIndex, 1);
  }

  /** Cheaper than removing many one by one, as it compares nothing. */
  keepOnly(keeps: (item: Item) => boolean): void {
    const chunks = this.chunks.map((chunk) => chunk.filter(keeps)).filter((chunk) => chunk.length > 0);
    this.chunks = chunks.length > 0 ? chunks : [[]];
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

  /** Looks for each new item's place in strides, as they may be few among many, or as many as the old. */
  private merge(chunk: readonly Item[], added: readonly Item[]): Item[] {
    const { compare } = this;
    const merged = chunk.concat(added);
    const stride = Math.ceil(chunk.length / added.length);
    // From the end, so that each item of the chunk moves once.
    for (let end = chunk.length, left = added.length; left > 0; left--) {
      const item = added[left - 1] as Item;
      let high = end;
      while (high >= stride && high > 0 && compare(chunk[high - stride] as Item, item) > 0) high -= stride;
      for (let low = Math.max(0, high - stride + 1); low < high; ) {
        const middle = (low + high) >>> 1;
        if (compare(chunk[middle] as Item, item) < 0) low = middle + 1;
        else high = middle;
      }
      for (; end > high; end--) merged[end - 1 + left] = chunk[end - 1] as Item;
      merged[end + left - 1] = item;
    }
    return merged;
  }

  private locate(comesFirst: (item: Item) => boolean): { chunk: Item[]; chunkIndex: number; index: number } {
    const last = this.chunks.at(-1);
    const chunkIndex = countLeading(this.chunks, (chunk) => chunk !== last && comesFirst(chunk.at(-1) as Item));
    const chunk = this.chunks[chunkIndex] as Item[];
    return { chunk, chunkIndex, index: countLeading(chunk, comesFirst) };
  }
}
