import fc from 'fast-check';
import { expect, it } from 'vitest';
import { covers, GUTTER, rangeOf, shownSpans } from './cell-blocks.ts';

const SHOWN = [GUTTER, 'a', 'b', 'c', 'd'];
const block = (from, first, to, last) => ({ anchor: { key: from, column: first }, head: { key: to, column: last } });

it('takes one cell for no range, and one row for a range', () => {
  expect(rangeOf([block(3, 'b', 3, 'b')], SHOWN)).toBeUndefined();
  expect(rangeOf([block(3, GUTTER, 3, GUTTER)], SHOWN)).toEqual({ spans: [{ start: 3, end: 4 }] });
});

it('selects the same columns in every row, whichever way the blocks were drawn', () => {
  expect(rangeOf([block(5, 'b', 4, 'a'), block(6, 'd', 6, 'd')], SHOWN)).toEqual({
    spans: [{ start: 4, end: 7 }],
    columns: new Set(['a', 'b', 'd']),
  });
});

it('covers a row if the last block over it adds it', () => {
  const key = fc.integer({ min: -5, max: 15 });
  const property = fc.property(fc.array(fc.tuple(key, key, fc.boolean())), key, (drawn, probe) => {
    const range = rangeOf(
      drawn.map(([from, to, removes]) => ({ ...block(from, GUTTER, to, GUTTER), removes })),
      SHOWN,
    );
    const last = drawn.findLast(([from, to]) => probe >= Math.min(from, to) && probe <= Math.max(from, to));
    expect(range !== undefined && covers(range, { key: probe, column: 'a' })).toBe(last?.[2] === false);
  });
  fc.assert(property, { seed: 1 });
});

it('gives indexes past the rows added above, and within a table that shrank', () => {
  const spans = [
    { start: -2, end: 1 },
    { start: 3, end: 9 },
    { start: 20, end: 21 },
  ];
  expect(shownSpans(spans, 2, 7)).toEqual([
    { start: 0, end: 3 },
    { start: 5, end: 7 },
  ]);
});
