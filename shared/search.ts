/** The first index from `start` on whose item passes, where all that follow it pass too; or else the length. */
export function firstPassing<Item>(items: ArrayLike<Item>, passes: (item: Item) => boolean, start = 0): number {
  let [low, high] = [start, items.length];
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}
