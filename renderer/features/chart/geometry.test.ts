import { expect, it } from 'vitest';
import { marksOf, stackAt, valueExtent } from './geometry.ts';
import { afterKey } from './keys.ts';

const linesOf = (times, ...series) => ({
  times: Float64Array.from(times),
  stepMs: 10,
  series: series.map((values, id) => ({ id: String(id), values: Float64Array.from(values) })),
});
const marks = (lines, xOf) => marksOf(lines, lines.series[0].values, { from: 0, to: lines.times.length }, xOf);

it('breaks a line where a window is missing, or the group has no row in it', () => {
  const lines = linesOf([0, 10, 30, 40, 50, 60], [1, 0, 1, Number.NaN, 1, 1]);
  expect(marks(lines, (time) => time).map(({ joined }) => joined)).toEqual([false, true, false, false, true]);
});

it('keeps the peak and the trough of the points that share a pixel', () => {
  const lines = linesOf([0, 10, 20, 30], [1, 99, -5, 2]);
  expect(marks(lines, () => 7)).toEqual([{ x: 7, first: 1, last: 2, low: -5, high: 99, joined: false }]);
});

it('stacks negative values downwards, and passes over gaps', () => {
  const lines = linesOf([0], [2], [-1], [Number.NaN], [3]);
  expect(stackAt(lines.series, 0).map(({ min, max }) => `${min} ${max}`)).toEqual(['0 2', '-1 0', '2 2', '2 5']);
  expect(valueExtent(lines, 'Stacked', { min: 0, max: 0 })).toEqual({ min: -1, max: 5 });
});

it('zooms about the chosen window, follows it out of view, and resets', () => {
  const times = Array.from({ length: 41 }, (_, index) => index * 10);
  const press = (...keys) => keys.reduce((at, key) => afterKey(key, false, linesOf(times, times), 'Line', at), {});
  expect(press('Home', '+').zoom).toEqual({ min: 0, max: 200 });
  expect(press('Home', '+', 'End', 'ArrowDown')).toEqual({
    spot: { at: 40, seriesId: '0' },
    zoom: { min: 200, max: 400 },
  });
  expect([press('+', '-').zoom, press('+', '0').zoom]).toEqual([undefined, undefined]);
});
