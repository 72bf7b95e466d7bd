import fc from 'fast-check';
import { expect, it } from 'vitest';
import { TableStore } from './table-store.ts';
import { lowerLimit } from './testing/limits.ts';

const keyOf = (id) => [Math.floor(id / 100), id % 100];

// Runs of neighbouring ids, long enough to split chunks and to empty them.
const run = fc.record({
  from: fc.nat(3000),
  length: fc.nat(2500),
  step: fc.constantFrom(1, -1, 7),
  value: fc.option(fc.nat(), { freq: 2 }),
  // Reading puts the new rows in order, so later ones are merged with them.
  isRead: fc.boolean(),
});

it('agrees with a sorted map', () => {
  fc.assert(
    fc.property(fc.array(run), fc.option(fc.nat(3000), { nil: undefined }), fc.nat(3000), (runs, limit, start) => {
      const store = new TableStore(limit);
      const model = new Map();
      for (const { from, length, step, value, isRead } of runs) {
        const ids = Array.from({ length }, (_, index) => Math.abs(from + index * step));
        store.apply(ids.map((id) => ({ id, key: keyOf(id), cells: value === null ? null : [value] })));
        for (const id of ids) value === null ? model.delete(id) : model.set(id, value);
        if (isRead) store.rows(0, 1);
      }
      const expected = [...model]
        .sort(([a], [b]) => a - b)
        .slice(0, limit)
        .map(([id, value]) => ({ key: keyOf(id), cells: [value] }));
      expect(store.rowCount).toBe(expected.length);
      expect(JSON.stringify(store.rows(0, Infinity))).toBe(JSON.stringify(expected));
      expect(store.rows(start, 50)).toEqual(expected.slice(start, start + 50));
    }),
    { seed: 2, numRuns: 60 },
  );
});

it('tells apart rows whose keys are equal in value', () => {
  const store = new TableStore();
  const padded = [{ kind: 'number', text: '1.10' }];
  store.apply([
    { id: 'a', key: [1.1], cells: ['a'] },
    { id: 'b', key: padded, cells: ['b'] },
    { id: 'c', key: [1.1], cells: ['c'] },
    { id: 'b', key: padded, cells: null },
  ]);
  expect(store.rows(0, 9).map(({ cells }) => cells)).toEqual([['a'], ['c']]);
});

it('refuses a row past the limit, and keeps the others', () => {
  lowerLimit('tableRows', 2);
  const store = new TableStore();
  expect(() => store.apply([1, 2, 1, 3].map((id) => ({ id, key: [id], cells: [id] })))).toThrow(/limit on table rows/);
  expect(store.rowCount).toBe(2);
});
