import { expect, it } from 'vitest';
import { lagSeries, NO_HISTORY, standingMs, withSample } from './history.ts';

const row = (committed, count, more = {}) => ({
  topic: 'orders',
  partition: 0,
  committed,
  lag: { count, unsure: false, heldBack: 0 },
  ...more,
});
const watch = (samples) => samples.reduce((history, rows, at) => withSample(history, rows, at * 1000), NO_HISTORY);
const unsure = { lag: { count: 1, unsure: true, heldBack: 0 } };

it.each([
  ['stands while lag remains', [row('5', 1), row('5', 2), row('5', 9)], 2000],
  ['moves', [row('5', 3), row('5', 3), row('6', 3)], 0],
  ['stood with nothing to read', [row('5', 0), row('5', 0), row('5', 4), row('5', 4)], 1000],
  ['may lie before a marker only', [row('5', 1, unsure), row('5', 1, unsure)], 0],
])('times an offset that %s', (_, rows, millis) => {
  expect(standingMs(watch(rows.map((each) => [each])), rows.at(-1))).toBe(millis);
});

it('leaves a gap in the total, not a dip, while a partition is unavailable', () => {
  const refunds = row('1', 2, { topic: 'refunds' });
  const lost = row('5', 0, { lag: undefined, problem: 'No leader.' });
  const history = watch([
    [row('5', 10), row('5', 1, { partition: 1 }), refunds],
    [lost, row('5', 1, { partition: 1 }), refunds],
  ]);
  expect(lagSeries(history).series).toEqual([
    { label: 'Total lag', values: [13, null] },
    { label: 'orders', values: [11, null] },
    { label: 'refunds', values: [2, 2] },
  ]);
});

it('keeps an hour', () => {
  const history = withSample(watch([[row('1', 1)], [row('1', 2)]]), [row('1', 3)], 3_600_500);
  expect(lagSeries(history).times).toEqual([1000, 3_600_500]);
});
