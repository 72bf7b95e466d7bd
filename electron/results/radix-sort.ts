import { keyPrecedes, keyStart, type SortKeys } from './sort-keys.ts';

/** Up to this many entries are quicker to compare than to deal out. */
const FEW = 24;

/** The entries' starts in the order of their keys. They are dealt out by one byte, and then each pile by the next. */
export function sortedStarts({ entries, starts }: SortKeys): Uint32Array {
  const [order, dealt, ends] = [Uint32Array.from(starts), new Uint32Array(starts.length), new Uint32Array(256)];
  const piles = [{ from: 0, to: order.length, depth: keyStart(0) }];
  for (let pile = piles.pop(); pile; pile = piles.pop()) {
    const { from, to, depth } = pile;
    if (to - from <= FEW) {
      insertionSort(entries, order, from, to, depth);
      continue;
    }
    const differsAt = firstDifference(entries, order, from, to, depth);
    ends.fill(0);
    for (let at = from; at < to; at++) (ends[entries.getUint8((order[at] as number) + differsAt)] as number)++;
    for (let byte = 0, next = from; byte < ends.length; byte++) {
      const count = ends[byte] as number;
      if (count > 1) piles.push({ from: next, to: next + count, depth: differsAt + 1 });
      ends[byte] = next;
      next += count;
    }
    for (let at = from; at < to; at++) {
      const start = order[at] as number;
      dealt[(ends[entries.getUint8(start + differsAt)] as number)++] = start;
    }
    order.set(dealt.subarray(from, to), from);
  }
  return order;
}

function firstDifference(entries: DataView, order: Uint32Array, from: number, to: number, depth: number): number {
  const first = order[from] as number;
  let shared = Number.POSITIVE_INFINITY;
  for (let at = from + 1; at < to && shared > depth; at++) {
    const start = order[at] as number;
    let place = depth;
    while (place < shared && entries.getUint8(first + place) === entries.getUint8(start + place)) place++;
    shared = place;
  }
  return shared;
}

function insertionSort(entries: DataView, order: Uint32Array, from: number, to: number, depth: number): void {
  for (let next = from + 1; next < to; next++) {
    const start = order[next] as number;
    let at = next;
    for (; at > from && keyPrecedes(entries, start + depth, entries, (order[at - 1] as number) + depth); at--) {
      order[at] = order[at - 1] as number;
    }
    order[at] = start;
  }
}
