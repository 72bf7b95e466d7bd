import { expect, it } from 'vitest';
import { at } from '../engine/testing/query.ts';
import { lowerLimit } from '../results/testing/limits.ts';
import { recordsBehind } from './records-behind.ts';
import { chartOf } from './testing/charts.ts';
import { stored } from './testing/runs.ts';

const GROUPS = ["it's", "x' OR '1'='1", `\${v}`, 'plain', null];
const RECORDS = [
  ...Array.from({ length: 36 }, (_, n) =>
    at(n * 125 + (n > 20 ? 2000 : 0), { g: GROUPS[(n * n + (n >> 2)) % 5], n, ts: 1.7e12 + (n % 3) * 700 }, n % 2),
  ),
  { timestamp: 10, value: null },
  { timestamp: 11, value: '{broken' },
];
const TUMBLING = 'WINDOW TUMBLING (SIZE 2 SECONDS)';

function behind({ result, report }, pick) {
  const { signal } = new AbortController();
  return result.withSnapshot((rows) => recordsBehind(rows, result.shape, report, pick, signal));
}

it.each([
  [`SELECT g, COUNT(*) FROM t ${TUMBLING} WHERE n < 9 OR n > 12 GROUP BY g;`],
  [`SELECT COUNT(*) FROM t ${TUMBLING};`],
  [`SELECT COUNT(*) FROM t ${TUMBLING} GROUP BY g HAVING COUNT(*) > 2;`],
  [`SELECT COUNT(*) FROM t x ${TUMBLING} GROUP BY x.n % 3, UCASE(g), (n > 9);`],
  [`SELECT g, COUNT(*) FROM t ${TUMBLING} GROUP BY g, n % 2;`, { groupBy: ['g'] }],
  [`SELECT COUNT(*) FROM t ${TUMBLING} GROUP BY FROM_UNIXTIME(ts);`],
  [`SELECT g, COUNT(*) FROM t ${TUMBLING} GROUP BY g;`, {}, { timeField: 'ts' }],
  ['SELECT g, COUNT(*) FROM t WINDOW HOPPING (SIZE 3 SECONDS, ADVANCE BY 2 SECONDS) GROUP BY g;'],
  ['SELECT g, COUNT(*) FROM t WINDOW SESSION (1 SECOND) GROUP BY g;'],
  [
    `CREATE TABLE u WITH (KAFKA_TOPIC='u'); SELECT COUNT(*) FROM t LEFT JOIN u ON t.g = u.ROWKEY ${TUMBLING} GROUP BY t.g;`,
  ],
])('lists as many records as each point counts, though more have come since: %s', async (text, drawing, request) => {
  const records = [...RECORDS, { topic: 'u', key: 'plain', value: '{"m":1}', timestamp: 0 }];
  const run = await stored(text, records, request);
  const declarations = run.report.declarations?.map((each) => each.text);
  const chart = await chartOf(run.result, { top: 2, ...drawing });
  const [counted, listed] = [[], []];
  for (const [index, time] of chart.times.entries()) {
    for (const [series, { values }] of chart.series.entries()) {
      if (values[index] === null) continue;
      const pick = { ...drawing, drawn: chart.ids, chosen: [chart.ids[series]], time, end: chart.ends?.[index] };
      const query = await behind(run, pick);
      const { result } = await stored(query.text, [...records, ...RECORDS], { ...request, declarations, ...query });
      counted.push(values[index]);
      listed.push(result.rowCount);
    }
  }
  expect(counted.length).toBeGreaterThan(1);
  expect(listed).toEqual(counted);
});

it('fixes a range of the newest records by offset', async () => {
  const range = { from: { kind: 'newest', count: 100 }, to: { kind: 'present' } };
  const run = await stored(`SELECT COUNT(*) FROM t ${TUMBLING};`, RECORDS, { range });
  expect((await behind(run, { chosen: ['other'], time: 0 })).range.from).toEqual({ kind: 'offset', offset: '0' });
});

it('says so when late records were left out', async () => {
  const text = 'SELECT COUNT(*) FROM t WINDOW TUMBLING (SIZE 1 SECOND, GRACE PERIOD 0 SECONDS);';
  const run = await stored(text, [at(0, {}), at(5000, {}), at(1, {})]);
  expect((await behind(run, { chosen: ['other'], time: 0 })).text).toContain('Not exact: the chart left out 1 late');
});

it.each([
  [`SELECT COUNT(*) FROM t ${TUMBLING} GROUP BY ARRAY[n];`, 'its group is not text'],
  [`CREATE TABLE w AS SELECT g, COUNT(*) c FROM t ${TUMBLING} GROUP BY g;`, 'did not count them in this query'],
  [`SELECT COUNT(*) FROM t a JOIN t b WITHIN 1 SECOND ON a.n = b.n ${TUMBLING};`, 'pairs of records'],
])('says why it cannot be done: %s', async (text, reason) => {
  await expect(behind(await stored(text, RECORDS), { chosen: ['other'], time: 0 })).rejects.toThrow(reason);
});

it('refuses a point of more groups than the limit', async () => {
  lowerLimit('chartGroupsOpened', 1);
  const run = await stored(`SELECT g, COUNT(*) FROM t ${TUMBLING} GROUP BY g;`, RECORDS);
  await expect(behind(run, { chosen: ['other'], time: 0 })).rejects.toThrow('limit on groups opened from a chart');
});
