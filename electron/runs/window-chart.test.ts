import fc from 'fast-check';
import { expect, it } from 'vitest';
import { StoredResult } from './stored-result.ts';
import { COUNT_COLUMN, TEXT_COLUMN, WINDOWED } from './testing/results.ts';
import { MAX_SERIES, MAX_WINDOWS } from './window-chart.ts';

const change = (key, value, other = 0) => ({
  id: JSON.stringify(key),
  key,
  cells: value === undefined ? null : ['', value, other],
});

function resultWith(changes, shape = WINDOWED) {
  const result = new StoredResult(() => {});
  result.begin(shape, [TEXT_COLUMN, COUNT_COLUMN, { ...COUNT_COLUMN, name: 'other' }]);
  result.change(changes);
  return result;
}

const labels = (result) => result.chartData().series.map(({ label }) => label);

it('draws what the table shows, after any changes', () => {
  const anyChange = fc
    .tuple(fc.nat(5), fc.constantFrom('a', 'b', 'c'), fc.option(fc.integer(), { nil: undefined, freq: 2 }), fc.nat())
    .map(([start, group, value, other]) => change([start, group], value, other));
  const steps = fc.array(fc.tuple(fc.array(anyChange), fc.constantFrom(1, 1, 2)));
  fc.assert(
    fc.property(steps, fc.option(fc.nat(6), { nil: undefined }), (batches, limit) => {
      const result = resultWith([], { ...WINDOWED, limit });
      for (const [changes, measure] of batches) {
        result.change(changes);
        const rows = result.rows(0, 100);
        const times = [...new Set(rows.map(({ key }) => key[0]))];
        const series = [...new Set(rows.map(({ key }) => key[1]))].sort().map((label) => ({
          label,
          values: times.map((t) => rows.find(({ key }) => key[0] === t && key[1] === label)?.cells[measure] ?? null),
        }));
        const omitted = { series: 0, windows: 0 };
        expect(result.chartData(measure)).toEqual({ version: result.version, measure, times, series, omitted });
      }
    }),
    { seed: 4, numRuns: 200 },
  );
});

it('keeps the largest series, and swaps one only for a clearly larger one', () => {
  const groups = Array.from({ length: MAX_SERIES + 3 }, (_, group) => group);
  const result = resultWith(groups.map((group) => change([0, group], -100 - group)));
  expect(labels(result)).toEqual(groups.slice(3).map(String));
  expect(result.chartData().omitted.series).toBe(3);

  result.change([change([0, 0], 110)]);
  expect(labels(result)).toEqual(groups.slice(3).map(String));
  result.change([change([0, 0], 200)]);
  expect(labels(result)).toEqual([0, ...groups.slice(4)].map(String));
});

it('keeps the latest windows, and the groups that are in them', () => {
  const recent = Array.from({ length: MAX_WINDOWS }, (_, index) => change([index + 2, 'new'], 1));
  const chart = resultWith([change([0, 'old'], 9e9), change([1, 'new'], 1), ...recent]).chartData();
  expect([chart.times.length, chart.times[0], chart.omitted.windows]).toEqual([MAX_WINDOWS, 2, 2]);
  expect(chart.series.map(({ label }) => label)).toEqual(['new']);
});

it('labels a series by its group, or by the measure when there are no groups', () => {
  expect(labels(resultWith([change([0], 1)]))).toEqual(['n']);
  expect(labels(resultWith([change([0, 'eu', 7], 1)]))).toEqual(['eu, 7']);
  const awkward = [null, '', '[null]', 'null'].map((group) => change([0, group], 1));
  expect(labels(resultWith(awkward))).toEqual(['(null)', '(empty)', '[null]', 'null']);
});

it('draws exact numbers, and leaves a gap for what is no finite number', () => {
  const values = [{ kind: 'number', text: '1.50' }, null, Infinity, 0];
  const chart = resultWith(values.map((value, start) => change([start], value))).chartData();
  expect(chart.series[0].values).toEqual([1.5, null, null, 0]);
});

it('says so when a result has no windows', () => {
  expect(() => resultWith([], { kind: 'table' }).chartData()).toThrow('This result has nothing to chart.');
});
