import fc from 'fast-check';
import { expect, it, vi } from 'vitest';
import { ChunkedList } from './chunked-list.ts';

it('holds what an array would, as it grows to many chunks and shrinks again', () => {
  const run = fc.record({
    adds: fc.boolean(),
    count: fc.noBias(fc.nat(3000)),
    from: fc.nat(9999),
    stride: fc.constantFrom(0, 1, 9999, 7919),
  });
  const property = fc.property(fc.array(run, { minLength: 6 }), (runs) => {
    const [list, array] = [new ChunkedList<number>(), []];
    for (const { adds, count, from, stride } of runs) {
      for (let turn = 0; turn < count; turn++) {
        const item = (from + turn * stride) % 10_000;
        if (adds) {
          const index = list.firstPassing((each) => each > item);
          list.insert(index, item);
          array.splice(index, 0, item);
        } else if (array.length > 0 && list.remove(item % array.length) !== array.splice(item % array.length, 1)[0]) {
          return false;
        }
      }
      expect(list.slice().join()).toBe(array.toSorted((one, other) => one - other).join());
    }
  });
  fc.assert(property, { seed: 1, numRuns: 15 });
});

it('walks no chunks between the two ends of a queue', () => {
  const list = new ChunkedList<number>();
  const add = (item) =>
    list.insert(
      list.firstPassing((each) => each > item),
      item,
    );
  for (let item = 0; item < 20_000; item++) add(item);
  const step = vi.spyOn(list, 'step');
  add(20_000);
  expect([list.remove(0), list.at(19_999), list.firstPassing((each) => each > 1), list.at(19_998)]).toEqual([
    0, 20_000, 1, 19_999,
  ]);
  expect(step).not.toHaveBeenCalled();
});
