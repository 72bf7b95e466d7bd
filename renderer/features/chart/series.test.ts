import { expect, it } from 'vitest';
import { toLines } from './series.ts';

const chart = (times, series) => ({
  version: 1,
  measure: 0,
  times,
  series: Object.entries(series).map(([label, values]) => ({ label, values })),
  omitted: { series: 0, windows: 0 },
});

it('breaks the lines where windows are missing', () => {
  const { times, lines } = toLines(chart([0, 10, 50], { a: [1, null, 0] }), 10, []);
  expect(times).toEqual([0, 10, 20, 50]);
  expect(lines[0].values).toEqual([1, null, null, 0]);
});

it("keeps a group's colour as others come and go, and never shares one", () => {
  const first = toLines(chart([0], { b: [1], c: [1] }), 10, []).lines;
  const second = toLines(chart([0], { a: [1], c: [1], d: [1] }), 10, first).lines;
  expect(second.map(({ label, slot }) => [label, slot])).toEqual([
    ['a', 0],
    ['c', 1],
    ['d', 2],
  ]);
});
