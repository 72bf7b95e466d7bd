import { expect, it, onTestFinished } from 'vitest';
import { aggregatesOf } from '../../shared/sql/select-list.ts';
import { tokenize } from '../../shared/sql/tokens.ts';
import { at } from '../engine/testing/query.ts';
import { lowerLimit } from '../results/testing/limits.ts';
import { StoredResult } from '../runs/stored-result.ts';
import { stepOf } from './step.ts';
import { chartOf } from './testing/charts.ts';
import { stored } from './testing/runs.ts';

const RECORDS = [
  at(0, { g: 'a', h: 'x', n: 100 }),
  at(1, { g: 'b', h: 'x', n: 2 }),
  at(2, { g: 'b', h: 'x', n: 4 }),
  at(3, { g: 'c', h: 'y', n: 9 }),
  at(3000, { g: 'c', h: 'y', n: 1 }),
];

async function windowed(measure, drawing, groups = 'g') {
  const text = `SELECT ${groups}, ${measure} AS m FROM t WINDOW TUMBLING (SIZE 1 SECOND) GROUP BY ${groups};`;
  return chartOf((await stored(text, RECORDS)).result, drawing);
}

it.each([
  ['SUM(n)', 'sum', { values: [15, 1] }],
  ['MIN(n)', 'min', { values: [2, 1] }],
  ['MAX(n)', 'max', { values: [9, 1] }],
  ['AVG(n)', 'range', { values: [9, 1], lows: [3, 1] }],
  ['SUM(n) / COUNT(*)', 'range', { values: [9, 1], lows: [3, 1] }],
])('folds the smaller groups of %s by their %s, whatever is asked', async (measure, combine, other) => {
  const chart = await windowed(measure, { top: 1, measure: 'M', combine: 'sum' });
  expect(chart).toMatchObject({ combine, times: [0, 3000], stepMs: 1000, otherGroups: 2, merged: false });
  expect(chart.series).toEqual([
    { label: 'a', values: [100, null] },
    { label: 'Other', ...other },
  ]);
});

it('adds up a computed sum only when told to, and distinct counts never', async () => {
  const asked = { top: 1, measure: 'M', combine: 'sum' };
  expect((await windowed('SUM(n) * 2', { top: 1 })).combine).toBe('range');
  expect((await windowed('SUM(n) * 2', asked)).series[1].values).toEqual([30, 2]);
  expect((await windowed('COUNT_DISTINCT(n)', asked)).combine).toBe('range');
});

it('groups by some of the keys, or by none', async () => {
  expect((await windowed('COUNT(*)', { groupBy: ['h'] }, 'g, h')).series).toEqual([
    { label: 'x', values: [3, null] },
    { label: 'y', values: [1, 1] },
  ]);
  expect(await windowed('COUNT(*)', { groupBy: [] })).toMatchObject({ merged: true, series: [{ values: [4, 1] }] });
  expect((await windowed('COUNT(*)', { groupBy: ['gone'] })).groupBy).toEqual(['g']);
});

it('swaps a drawn series only for a clearly larger one', async () => {
  const { ids } = await windowed('SUM(n)', {});
  const top = async (measure) => (await windowed(measure, { top: 1, drawn: [ids[1]] })).series[0].label;
  expect([await top('SUM(n) + 1000'), await top('SUM(n)')]).toEqual(['b', 'a']);
});

it('gives each session its own span, also in Other', async () => {
  const { result } = await stored('SELECT g, SUM(n) FROM t WINDOW SESSION (1 SECOND) GROUP BY g;', RECORDS);
  expect(await chartOf(result, { top: 1 })).toMatchObject({
    times: [0, 1, 3, 3000],
    ends: [0, 2, 3, 3000],
    series: [{ values: [100, null, null, null] }, { values: [null, 6, 9, 1] }],
  });
});

it('keeps the newest windows, and refuses too many rows', async () => {
  lowerLimit('chartWindows', 1);
  expect(await windowed('SUM(n)', {})).toMatchObject({ times: [3000], omittedRows: 3, series: [{ label: 'c' }] });
  lowerLimit('chartRows', 3);
  await expect(windowed('SUM(n)', {})).rejects.toThrow('limit on charted rows');
});

it('charts rows in any order that have a time and a number', async () => {
  const result = new StoredResult(() => {});
  onTestFinished(() => result.close());
  const types = { at: 'TIMESTAMP', who: 'STRING', n: 'DECIMAL' };
  result.begin(
    { kind: 'log' },
    Object.entries(types).map(([name, kind]) => ({ name, type: { kind } })),
  );
  const rows = [
    ['1970-01-01 00:03:00', '', { kind: 'number', text: '1.50' }],
    ['1970-01-01 00:00:00', null, 0],
    ['1970-01-01 00:01:00', null, Infinity],
    [null, null, 7],
  ];
  result.append(rows.map((cells) => ({ cells })));
  expect(await chartOf(result)).toMatchObject({
    times: [0, 60_000, 180_000],
    stepMs: 60_000,
    omittedRows: 1,
    series: [
      { label: '(null)', values: [0, null, null] },
      { label: '(empty)', values: [null, null, 1.5] },
    ],
  });
});

it("finds windows' step from their times, but none in records' times", () => {
  expect(stepOf(Float64Array.of(0, 300_000), 60_000)).toBe(60_000);
  expect(stepOf(Float64Array.of(0, 1000, 2000, 9000), undefined)).toBe(1000);
  expect(stepOf(Float64Array.of(0, 1013, 2771, 9001), undefined)).toBeUndefined();
});

it("reads from SQL's select list how each column combines", () => {
  const text = `SELECT t, count(*) n, sum(a) FILTER (WHERE b), max(a) AS m, avg(a), count(DISTINCT a),
    sum(a) / count(*), round(sum(a), 2), sum(a) OVER (ORDER BY t) FROM x`;
  const found = aggregatesOf(tokenize(text, { start: 0, end: text.length }), 9);
  expect(found).toEqual([undefined, 'sum', 'sum', 'max', 'range', 'range', 'range', 'unknown', 'unknown']);
});
