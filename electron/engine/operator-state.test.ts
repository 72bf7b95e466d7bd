import { describe, expect, it } from 'vitest';
import { lowerLimit } from '../results/testing/limits.ts';
import { at, query, rowsOf } from './testing/query.ts';

const LIMIT_BYTES = 64 * 1024;
const COUNT = 2000;
const TABLES = `CREATE TABLE x (id INT PRIMARY KEY, k INT) WITH (KAFKA_TOPIC='t', FORMAT='JSON');
                CREATE TABLE y (id INT PRIMARY KEY, k INT) WITH (KAFKA_TOPIC='u', FORMAT='JSON');`;

/** On each of two topics, a new key every second. */
const RECORDS = Array.from({ length: COUNT }, (_, k) =>
  ['t', 'u'].map((topic) => ({ ...at(k * 1000, { k }), key: String(k), topic })),
).flat();

const windowed = (window) => `SELECT k, COUNT(*) FROM t WINDOW ${window} GROUP BY k`;
const joined = (type, within) => `SELECT t.k FROM t ${type} JOIN u WITHIN ${within} ON t.k = u.k`;

describe('state past its limit ends the run, and names the operator', () => {
  it.each([
    ['SELECT k, COUNT(*) FROM t GROUP BY k', 'Aggregate (by k)'],
    [windowed('TUMBLING (SIZE 5 SECONDS)'), 'Aggregate (by k, tumbling 5 seconds)'],
    [windowed('SESSION (5 SECONDS)'), 'Aggregate (by k, session 5 seconds)'],
    [joined('LEFT', '5 SECONDS'), 'Left join (stream-stream, on t.k = u.k)'],
    [`${TABLES} SELECT t.k FROM t JOIN y ON t.k = y.id`, 'Join (stream-table, on t.k = y.id)'],
    [`${TABLES} SELECT x.k FROM x FULL JOIN y ON x.id = y.id`, 'Full join (table-table, on x.id = y.id)'],
    [`${TABLES} SELECT x.k FROM x JOIN y ON x.k = y.id`, 'Join (foreign-key, on x.k = y.id)'],
    ['CREATE TABLE s AS SELECT k, COUNT(*) AS n FROM t GROUP BY k; SELECT * FROM s', 'Aggregate (by k)'],
  ])('%s', async (text, operator) => {
    lowerLimit('operatorState', LIMIT_BYTES);
    const error = await query(text, RECORDS).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: 'LIMIT', hint: expect.any(String) });
    expect(error.message.toLowerCase()).toContain(`${operator} is past the limit on operator state`.toLowerCase());
  });
});

describe('the same records stay within that limit', () => {
  it.each([
    [windowed('TUMBLING (SIZE 5 SECONDS, GRACE PERIOD 1 SECOND)'), COUNT],
    [windowed('HOPPING (SIZE 2 SECONDS, ADVANCE BY 1 SECOND, GRACE PERIOD 1 SECOND)'), 2 * COUNT - 1],
    [windowed('SESSION (5 SECONDS, GRACE PERIOD 1 SECOND)'), COUNT],
    [joined('INNER', '5 SECONDS GRACE PERIOD 1 SECOND'), COUNT],
    [joined('FULL', '5 SECONDS GRACE PERIOD 1 SECOND'), COUNT],
  ])('once windows close and join rows expire: %s', async (text, rows) => {
    lowerLimit('operatorState', LIMIT_BYTES);
    expect(await rowsOf(text, RECORDS)).toHaveLength(rows);
  });

  it.each(['x.id = y.id', 'x.k = y.id'])('once rows are deleted from tables joined on %s', async (on) => {
    lowerLimit('operatorState', LIMIT_BYTES);
    const fleeting = RECORDS.flatMap((record) =>
      record.key === '7' ? [record] : [record, { ...record, value: null }],
    );
    const text = `${TABLES} SELECT x.k FROM x JOIN y ON ${on} WHERE y.k > 0`;
    expect(await rowsOf(text, fleeting, { batchSize: 10 })).toEqual([[7]]);
  });
});
