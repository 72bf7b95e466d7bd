import { describe, expect, it } from 'vitest';
import { lowerLimit } from '../results/testing/limits.ts';
import { itFails } from './functions/testing/tables.ts';
import { at, query, rowsOf } from './testing/query.ts';

const each = (count, item, separator = ' ') => Array.from({ length: count }, (_, n) => item(n)).join(separator);
const fields = (count) => `{${each(count, (n) => `"c${n}":1`, ',')}}`;
const spelling = (bits) => each(10, (n) => ((bits >> n) & 1 ? 'A' : 'a'), '');
const DOUBLING_STREAMS = each(60, (n) => `CREATE STREAM s${n + 1} AS SELECT STRUCT(l := a, r := a) AS a FROM s${n};`);
const ONE = ['{"a":1}'];

it.each([
  ['variables', () => `${each(1001, (n) => `DEFINE v${n} = '';`)} SHOW STREAMS;`],
  ['declarations', () => each(1001, (n) => `CREATE TYPE t${n} AS INT;`)],
  [
    'declarations that rest on each other',
    () => `CREATE TYPE t0 AS INT; ${each(100, (n) => `CREATE TYPE t${n + 1} AS t${n};`)}`,
  ],
  [
    'declared fields',
    () => `CREATE TYPE t0 AS INT; ${each(60, (n) => `CREATE TYPE t${n + 1} AS STRUCT<a t${n}, b t${n}>;`)}`,
  ],
  ['declared fields', () => `CREATE STREAM s0 (a INT) WITH (KAFKA_TOPIC='t'); ${DOUBLING_STREAMS}`],
  ['DECIMAL precision', () => `SELECT ${'9'.repeat(1001)}.5 FROM t;`],
  ['DECIMAL precision', () => 'SELECT CAST(a AS DECIMAL(1001, 0)) FROM t;'],
  ['DECIMAL precision', () => 'SELECT a + 1 FROM t;', () => [`{"a":${'9'.repeat(1001)}}`]],
  [
    'DECIMAL precision',
    () =>
      `CREATE STREAM s0 AS SELECT 1.0 AS a FROM t; ${each(60, (n) => `CREATE STREAM s${n + 1} AS SELECT a * a AS a FROM s${n};`)}`,
  ],
  ['windows per record', () => 'SELECT COUNT(*) FROM t WINDOW HOPPING (SIZE 10001 SECONDS, ADVANCE BY 1 SECOND);'],
  ['pattern length', () => `SELECT FORMAT_DATE(FROM_DAYS(a), '${'-'.repeat(10_001)}') FROM t;`],
  ['pattern length', () => `SELECT EXTRACTJSONFIELD('{}', '$${'.a'.repeat(5001)}') FROM t;`],
  ['pattern size', () => `SELECT REGEXP_EXTRACT('(?:(${'[)a]'.repeat(21)}){10}){2,100}', 'a') FROM t;`],
  ['result columns', () => 'SELECT * FROM t;', () => [fields(5001)]],
  [
    'spellings of a field',
    () => `SELECT ${spelling(0)} FROM t;`,
    () => Array.from({ length: 1001 }, (_, n) => `{"${spelling(n)}":1}`),
  ],
])('refuses what is past the limit on %s (%#)', async (limit, text, records = () => ONE) => {
  await expect(query(text(), records())).rejects.toThrow(`past the limit on ${limit} (`);
});

describe('a value that doubles at each step', () => {
  const doubling = (start, step) => `REDUCE(GENERATE_SERIES(1, 40), ${start}, (s, e) => ${step}) IS NULL`;
  it.each([
    ['computed text', doubling("'a'", 's + s')],
    ['computed text', doubling("TO_BYTES('a', 'utf8')", 'CONCAT(s, s)')],
    ['computed array', doubling('ARRAY[1]', 'ARRAY_CONCAT(s, s)')],
    ['DECIMAL precision', doubling('a + 1', 's * s')],
    ['DECIMAL precision', doubling('a + 0.5', 's * s')],
  ])('fails at the limit on %s (%#)', async (limit, expression) => {
    for (const name of ['computedText', 'computedArray']) lowerLimit(name, 1000);
    const { problems } = await query(`SELECT ${expression} FROM t;`, ONE);
    expect(problems).toMatchObject([{ cause: expect.stringContaining(`limit on ${limit}`) }]);
  });

  it('ends the run at the limit on record size, where undeclared streams pass it on', async () => {
    lowerLimit('recordSize', 10_000);
    const text = `CREATE STREAM s0 AS SELECT a FROM t; ${DOUBLING_STREAMS}`;
    await expect(query(text, ONE)).rejects.toThrow('limit on record size');
  });

  itFails([[`CONCAT(${each(60, () => 's', ',')})`, 'limit on computed text', `{"s":"${'a'.repeat(9e6)}"}`]]);
});

it.each([
  "REGEXP_EXTRACT('(a|aa){1,500}[bc]', s)",
  "REGEXP_EXTRACT_ALL('a*b|a', s)",
  "REGEXP_REPLACE(s, 'a*b|a', '')",
  "REGEXP_SPLIT_TO_ARRAY(s, 'a*b|a')",
  "s LIKE '%' + REPLACE(SUBSTRING(s, 1, 200000), 'aa', 'a_') + 'b'",
])('ends the run at the limit on matching time: %s', async (expression) => {
  lowerLimit('matchingTime', 0.05);
  const records = [`{"s":"${'a'.repeat(900_000)}"}`];
  await expect(query(`SELECT ${expression} FROM t;`, records)).rejects.toThrow('limit on matching time');
  expect(await rowsOf(`SELECT (${expression}) IS NULL FROM t;`, ['{"s":"ab"}'])).toEqual([[false]]);
});

describe('what is kept to spare repeated work', () => {
  const RECORDS = ['{"v":[1,2],"n":10}', '{"v":[5,6,7],"n":20}'];

  it("is never another record's in a lambda", async () => {
    const text = 'SELECT TRANSFORM(GENERATE_SERIES(1, 2), i => TRANSFORM(v, e => e + v[i] + n)) FROM t;';
    expect(await rowsOf(text, RECORDS)).toEqual([['#[[12,13],[13,14]]'], ['#[[30,31,32],[31,32,33]]']]);
  });

  it("is never another record's beside EXPLODE", async () => {
    const rows = await rowsOf('SELECT EXPLODE(v) + n, ARRAY_LENGTH(v) FROM t;', RECORDS);
    expect(rows.join(' ')).toBe('11,2 12,2 25,3 26,3 27,3');
  });
});

it('starts again once for all the named fields that its sample had no room for', async () => {
  const { rows, restarts } = await query(`SELECT ${each(50, (n) => `c${5000 + n}`, ',')} FROM t;`, [fields(5050)]);
  expect([rows, restarts]).toEqual([[Array(50).fill(1)], 1]);
});

it('merges and joins thousands of records of one key that come in any order', async () => {
  const seconds = Array.from({ length: 3000 }, (_, n) => (n * 7919) % 3000);
  const records = seconds.map((n) => at(n * 1000, { k: 1, n }));
  const bridges = seconds.filter((n) => n % 1000 < 999).map((n) => at(n * 1000 + 500, { k: 1, n }));
  const sessions = 'SELECT WINDOWSTART, COUNT(*) FROM t WINDOW SESSION (500 MILLISECONDS) GROUP BY k;';
  expect((await rowsOf(sessions, [...records, ...bridges])).sort().join(' ')).toBe('0,1999 1000000,1999 2000000,1999');
  const join = 'SELECT t.n - u.n FROM t JOIN u WITHIN 1 SECOND GRACE PERIOD 1 DAY ON t.k = u.k;';
  const rows = await rowsOf(join, [...records, ...records.map((record) => ({ ...record, topic: 'u' }))]);
  expect([-1, 0, 1].map((gap) => rows.filter(([found]) => found === gap).length)).toEqual([2999, 3000, 2999]);
});
