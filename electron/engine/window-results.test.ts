import { describe, expect, it } from 'vitest';
import { at, query, rowsOf } from './testing/query.ts';

const clicks = (...times) => times.map((time) => at(time, { page: 'a' }));
const counts = (window, emit = '') =>
  `SELECT page, WINDOWSTART AS since, WINDOWEND AS till, COUNT(*) AS n FROM t WINDOW ${window} GROUP BY page ${emit}`;

describe.each(['each', 'coalesced', 'final'])('EMIT FINAL, where the result takes %s updates,', (updates) => {
  const final = (window, records) => query(counts(window, 'EMIT FINAL'), records, { updates, batchSize: 1 });

  it('makes one row for each closed window, and tells of the open ones', async () => {
    const result = await final('TUMBLING (SIZE 10 MILLISECONDS)', clicks(1, 9, 10, 5, 25));
    expect(result.changes).toEqual([
      ['a', 0, 10, 2],
      ['a', 10, 20, 1],
    ]);
    expect(result.counts.late).toBe(1);
    expect(result.notices).toEqual([expect.stringContaining('leaves out 1 row of windows that have not closed')]);
  });

  it('waits out the grace period', async () => {
    const result = await final('TUMBLING (SIZE 10 MILLISECONDS, GRACE PERIOD 5 MILLISECONDS)', clicks(1, 14, 5, 15, 6));
    expect(result.changes).toEqual([['a', 0, 10, 2]]);
  });

  it('makes one row of sessions that merged before they closed', async () => {
    const result = await final('SESSION (5 MILLISECONDS, GRACE PERIOD 10 MILLISECONDS)', clicks(0, 10, 5, 40));
    expect(result.changes).toEqual([['a', 0, 10, 3]]);
  });
});

describe('a pull query keeps to its window bounds', () => {
  const records = [...clicks(0, 1000, 1500, 2000, 3999), at(1200, { page: 'b' })];
  const table = `CREATE TABLE views AS SELECT page, COUNT(*) AS n FROM t WINDOW TUMBLING (SIZE 1 SECOND) GROUP BY page;`;

  it.each([
    ['WINDOWSTART = 1000', [1000]],
    ['WINDOWSTART > 1000', [2000, 3000]],
    ['1000 <= WINDOWSTART AND WINDOWEND < 4000', [1000, 2000]],
    ['WINDOWEND BETWEEN 1000 AND 2000', [0, 1000]],
    ["WINDOWSTART >= '1970-01-01T00:00:02'", [2000, 3000]],
    ["WINDOWEND <= '1970-01-01T01:00:01+01:00'", [0]],
    ['WINDOWSTART > 3000', []],
  ])('%s', async (bounds, starts) => {
    const rows = await rowsOf(`${table} SELECT WINDOWSTART, n FROM views WHERE page = 'a' AND ${bounds};`, records);
    expect(rows).toEqual(starts.map((start) => [start, start === 1000 ? 2 : 1]));
  });
});

describe('a join of streams', () => {
  const other = (time, k) => ({ ...at(time, { k }), topic: 'u' });
  const text = (type, grace = '') =>
    `SELECT t.k, u.k FROM t ${type} JOIN u WITHIN 5 MILLISECONDS ${grace} ON t.k = u.k`;
  const records = [at(0, { k: 1 }), other(5, 1), at(10, { k: 2 }), other(16, 2), other(17, 3)];

  it.each([
    ['INNER', '1 row'],
    ['RIGHT', '2 rows'],
    ['FULL', '3 rows'],
  ])('says how many rows found no match: %s', async (type, rows) => {
    expect((await query(text(type), records)).notices).toEqual([expect.stringContaining(`${rows} found no match`)]);
  });

  it('says nothing once every row has found its match', async () => {
    expect((await query(text('FULL'), records.slice(0, 2), { batchSize: 1 })).notices).toEqual([]);
  });

  it('makes a row with no match at once, unless it has a grace period to wait for', async () => {
    const matched = [
      [1, 1],
      [2, null],
    ];
    expect(await rowsOf(text('LEFT'), records)).toEqual([[1, null], ...matched]);
    expect(await rowsOf(text('LEFT', 'GRACE PERIOD 0 SECONDS'), records)).toEqual(matched);
  });
});
