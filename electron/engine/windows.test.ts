import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { at, query, rowsOf } from './testing/query.ts';

const counting = (window) => `SELECT WINDOWSTART, COUNT(*) FROM t WINDOW ${window}`;

it('aggregates by key in tumbling windows, skipping nulls', async () => {
  const text = `SELECT k, WINDOWSTART, WINDOWEND, COUNT(*), COUNT(v), SUM(v), AVG(v), MIN(v), MAX(v)
    FROM t WINDOW TUMBLING (SIZE 1 SECOND) GROUP BY k EMIT CHANGES`;
  const records = [
    at(0, { k: 'a', v: 0.1 }),
    at(999, { k: 'a', v: 0.2 }),
    at(5, { k: 'a' }),
    at(1000, { k: 'a', v: null }),
  ];
  expect(await rowsOf(text, records)).toEqual([
    ['a', 0, 1000, 3, 2, 0.3, 0.15, 0.1, 0.2],
    ['a', 1000, 2000, 1, 0, 0, null, null, null],
  ]);
});

it('drops nothing without a grace period', async () => {
  const result = await query(counting('TUMBLING (SIZE 1 SECOND)'), [at(9e9, {}), at(0, {})]);
  expect(result).toMatchObject({
    rows: [
      [0, 1],
      [9e9, 1],
    ],
    counts: { late: 0 },
  });
});

it('closes a window when stream time reaches its end plus the grace period', async () => {
  const records = [0, 2999, 1, 3000, 2].map((time) => at(time, {}));
  const result = await query(counting('TUMBLING (SIZE 1 SECOND, GRACE PERIOD 2 SECONDS)'), records);
  expect(result).toMatchObject({
    rows: [
      [0, 2],
      [2000, 1],
      [3000, 1],
    ],
    counts: { read: 5, late: 1 },
  });
});

it('deletes a row that stops passing HAVING', async () => {
  const records = [5, 6, -3, 1].map((v) => at(0, { k: 'a', v }));
  const result = await query('SELECT k, SUM(v) FROM t GROUP BY k HAVING SUM(v) > 10', records, { updates: 'each' });
  expect(result).toMatchObject({ changes: [['a', 11], null], rows: [] });
});

it("limits a table's rows, never the records behind them", async () => {
  const records = ['b', 'a', 'c', 'a'].map((k) => at(0, { k }));
  expect(await rowsOf('SELECT k, COUNT(*) FROM t GROUP BY k LIMIT 2', records)).toEqual([
    ['a', 2],
    ['b', 1],
  ]);
});

it('says how many records a GROUP BY left out', async () => {
  const result = await query('SELECT k, COUNT(*) FROM t GROUP BY k', ['{"k":1}', '{"k":null}', '{}', { value: null }]);
  expect(result.rows).toEqual([[1, 1]]);
  expect(result.notices.join()).toMatch(/1 tombstone.*2 records whose GROUP BY value is null/);
});

it('counts no records as 0', async () => {
  expect(await rowsOf('SELECT COUNT(*) FROM t', [])).toEqual([[0]]);
});

describe('event time', () => {
  const text = "CREATE STREAM s WITH (KAFKA_TOPIC='t', TIMESTAMP='m->ts'); SELECT ROWTIME FROM s;";

  it.each([
    '1700000000.123',
    '1700000000123',
    '1700000000123999',
    '1700000000123999999',
    '"1700000000123"',
    '"2023-11-14T22:13:20.123Z"',
    '"2023-11-14 22:13:20.123999"',
    '"2023-11-15T03:43:20,123+05:30"',
  ])('reads %s', async (json) => {
    expect(await rowsOf(text, [`{"m":{"ts":${json}}}`])).toEqual([[1700000000123]]);
  });

  it.each([
    [
      [0, 1000, 5e7, 2e8],
      [0, 1000, 5e7, 2e8],
    ],
    [
      [2e8, 5e7],
      [2e8, 5e7],
    ],
    [
      [0, 0, 1.7e9],
      [0, 0, 1.7e12],
    ],
  ])('tells a count of milliseconds from epoch seconds in %j', async (values, times) => {
    expect(
      (
        await rowsOf(
          text,
          values.map((ts) => at(0, { m: { ts } })),
        )
      ).flat(),
    ).toEqual(times);
  });

  it.each(['null', '"2023-02-30"', '"03/04/2026"', '-5', 'true'])(
    'sets aside a record whose time is %s',
    async (json) => {
      const result = await query(counting('TUMBLING (SIZE 1 DAY)'), [`{"ts":${json}}`], {
        request: { timeField: 'ts' },
      });
      expect(result).toMatchObject({
        rows: [],
        problems: [{ kind: 'undecodable', cause: expect.stringContaining('time field ts') }],
      });
    },
  );

  it('asks no time of a record that WHERE rejects', async () => {
    const records = [at(0, { kind: 'other' }, 1), at(0, { kind: 'a', ts: 5 })];
    const window = counting("TUMBLING (SIZE 1 DAY, GRACE PERIOD 1 DAY) WHERE kind = 'a'");
    expect(await query(window, records, { request: { timeField: 'ts' } })).toMatchObject({
      rows: [[0, 1]],
      problems: [],
    });
  });
});

describe('ranges', () => {
  it('keeps to a span of time although timestamps go backwards', async () => {
    const range = { from: { kind: 'time', time: 10 }, to: { kind: 'time', time: 20 } };
    const records = [10, 25, 9, 19, 20].map((time) => at(time, {}));
    expect(await query('SELECT ROWTIME FROM t', records, { request: { range } })).toMatchObject({
      rows: [[10], [19]],
      counts: { read: 2 },
    });
  });

  it.each([
    ['ROWPARTITION = 2 AND ROWOFFSET BETWEEN 5 AND 9', { partitions: [2], fromOffset: 5n, toOffset: 10n }],
    ["'1970-01-01T00:00:01' < ROWTIME AND ROWTIME < 5000", { fromTime: 1001 }],
    ['ROWOFFSET > 5 OR a = 1', {}],
    ['NOT ROWOFFSET > 5 AND ROWOFFSET > 1.5', {}],
  ])('turns %s into a seek', async (where, seek) => {
    expect((await query(`SELECT * FROM t WHERE ${where}`, [])).seek).toEqual(seek);
  });

  it('asks before a large read', async () => {
    await expect(query('SELECT * FROM t', ['{}'], { request: { askAboveBytes: 999 } })).rejects.toMatchObject({
      code: 'LARGE_READ',
    });
  });
});

/** Merges partition heads by (time, partition), and tries each record against every window. */
function model(records, size, advance, grace) {
  const queues = [0, 1, 2].map((id) => records.filter(({ partition }) => partition === id));
  const sums = new Map();
  let [streamTime, late] = [0, 0];
  while (queues.some((queue) => queue.length > 0)) {
    const { time, k, v } = queues
      .filter((queue) => queue.length > 0)
      .reduce((a, b) => (b[0].time < a[0].time ? b : a))
      .shift();
    streamTime = Math.max(streamTime, time);
    const starts = Array.from({ length: 101 }, (_, index) => index * advance).filter(
      (start) => start <= time && time < start + size,
    );
    const open = starts.filter((start) => start + size + grace > streamTime);
    if (open.length < starts.length) late++;
    for (const start of open) sums.set(start * 10 + k, (sums.get(start * 10 + k) ?? 0) + v);
  }
  return { late, rows: [...sums].sort(([a], [b]) => a - b).map(([key, sum]) => [Math.floor(key / 10), key % 10, sum]) };
}

it('gives the same hopping windows however partitions and batches arrive', async () => {
  const record = fc.record({
    partition: fc.nat(2),
    time: fc.nat(100),
    k: fc.nat(2),
    v: fc.integer({ min: -9, max: 9 }),
  });
  const span = fc.integer({ min: 1, max: 20 });
  const property = fc.asyncProperty(
    fc.array(record, { maxLength: 40, size: 'max' }),
    fc.tuple(span, fc.nat(20), fc.nat(40), span, fc.boolean()),
    fc.infiniteStream(fc.nat()),
    async (records, [advance, extra, grace, batchSize, byField], picks) => {
      const text = `SELECT WINDOWSTART, k, SUM(v) FROM t WINDOW HOPPING (SIZE ${advance + extra} MILLISECONDS,
        ADVANCE BY ${advance} MILLISECONDS, GRACE PERIOD ${grace} MILLISECONDS) GROUP BY k`;
      const { rows, counts } = await query(
        text,
        records.map((each) => at(byField ? 0 : each.time, each, each.partition)),
        {
          batchSize,
          pick: (count) => picks.next().value % count,
          request: { timeField: byField ? 'time' : undefined },
        },
      );
      expect({ rows, late: counts.late }).toEqual(model(records, advance + extra, advance, grace));
    },
  );
  await fc.assert(property, { seed: 1, numRuns: 200 });
});
