/** A binary heap. `precedes` says which of two comes out first. */
export class Heap<Item> {
  readonly items: Item[] = [];
  private readonly precedes: (one: Item, other: Item) => boolean;

  constructor(precedes: (one: Item, other: Item) => boolean) {
    this.precedes = precedes;
  }

  get first(): Item | undefined {
    return this.items.length > 0 ? this.items[0] : undefined;
  }

  push(item: Item): void {
    const { items, precedes } = this;
    let at = items.length;
    for (; at > 0 && precedes(item, items[(at - 1) >> 1]!); at = (at - 1) >> 1) items[at] = items[(at - 1) >> 1]!;
    items[at] = item;
  }

  removeFirst(): void {
    const last = this.items.pop()!;
    if (this.items.length === 0) return;
    this.items[0] = last;
    this.sinkFirst();
  }

  /** For when the first item has changed, and may now belong further back. */
  sinkFirst(): void {
    const { items, precedes } = this;
    const item = items[0]!;
    let at = 0;
    for (let child = 1; child < items.length; child = at * 2 + 1) {
      if (child + 1 < items.length && precedes(items[child + 1]!, items[child]!)) child++;
      if (!precedes(items[child]!, item)) break;
      items[at] = items[child]!;
      at = child;
    }
    items[at] = item;
  }
}
