const NONE: readonly never[] = [];

/** Items by their names in any case, for where a search of them all would be made for each of as many names. */
export class NameIndex<Item> {
  private readonly items = new Map<string, Item[]>();

  static of<Item>(items: Iterable<Item>, nameOf: (item: Item) => string): NameIndex<Item> {
    const index = new NameIndex<Item>();
    for (const item of items) index.add(nameOf(item), item);
    return index;
  }

  add(name: string, item: Item): void {
    const key = name.toUpperCase();
    const alike = this.items.get(key);
    if (alike) alike.push(item);
    else this.items.set(key, [item]);
  }

  /** In the order in which they were added. */
  like(name: string): readonly Item[] {
    return this.items.get(name.toUpperCase()) ?? NONE;
  }
}
