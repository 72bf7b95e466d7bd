import { describe, expect, it } from 'vitest';
import { query, rowsOf } from './testing/query.ts';

const RECORD = `{"n":7,"price":19.99,"big":9007199254740993,"s":"Abc","yes":true,"none":null,
  "o":{"a":{"b":1.50},"k-1":2},"list":[{"id":1},{"id":2}],"iso":"2024-03-01T10:00:00+01:00"}`;

describe('expressions on undeclared fields', () => {
  it.each([
    ['n + 1', 8],
    ['COALESCE(o->a->b, 0)', '#1.50'],
    ['CAST(big * big AS BIGINT)', null],
    ["iso < '2024-03-01T09:30:00Z'", true],
    ['n / 2', 3],
    ['-n % 4', -3],
    ['n / 2.0', 3.5],
    ['price * 3', 59.97],
    ['price - 19.89', 0.1],
    ['price * 1e0', 19.99],
    ['big + 1', '#9007199254740994'],
    ['big * big', '#81129638414606699710187514626049'],
    ['big = 9007199254740993', true],
    ['big = 9007199254740992', false],
    ['big > 9007199254740992', true],
    ["s + '!'", 'Abc!'],
    ['s || n', 'Abc7'],
    ['UCASE(s)', 'ABC'],
    ['LEN(s)', 3],
    ["n = '7'", true],
    ["s LIKE 'A_c'", true],
    ["s NOT LIKE '%b%'", false],
    ['n IN (1, 7.0, NULL)', true],
    ['n IN (n + 1, 3)', false],
    ['n BETWEEN 7 AND 8', true],
    ['none = 1', false],
    ['none != 1', false],
    ['none IS DISTINCT FROM 1', true],
    ['none IS NULL AND absent IS NULL', true],
    ['none + 1', null],
    ['NOT yes OR n > 1', true],
    ['o->a->b', '#1.50'],
    ['O->A->B * 2', 3],
    ["o['k-1']", 2],
    ['o->a', '#{"b":1.50}'],
    ['list[2]->id', 2],
    ['list[-2]->id + 1', 2],
    ['list[3]', undefined],
    ['COALESCE(none, o->a->b)', '#1.50'],
    ["COALESCE(none, 'x')", 'x'],
    ["CASE WHEN n > 9 THEN 'big' WHEN n > 5 THEN 'mid' END", 'mid'],
    ['CASE n WHEN 1 THEN 1 ELSE price END', 19.99],
    ['CAST(price AS INT)', 19],
    ['CAST(price AS DECIMAL(5, 1))', '#20.0'],
    ['CAST(o->a->b AS STRING)', '1.50'],
    ['CAST(iso AS TIMESTAMP)', '2024-03-01T09:00:00.000'],
    ["CAST(iso AS TIMESTAMP) > '2024-03-01T08:59'", true],
    ["ROWTIME < '1970-01-02'", true],
  ])('%s', async (expression, value) => {
    expect(await rowsOf(`SELECT ${expression} FROM t`, [RECORD])).toEqual([[value]]);
  });
});

describe("literals follow ksqlDB's types", () => {
  it.each([
    ['2147483647 + 1', -2147483648],
    ['2147483648 + 1', 2147483649],
    ['9223372036854775807 + 1', '#-9223372036854775808'],
    ['0.1 + 0.20', '#0.30'],
    ['1e-1 + 2e-1', 0.30000000000000004],
    ['1 / 8.0', '#0.125000'],
    ['CAST(1e7 AS STRING)', '1.0E7'],
    ['CAST(1e30 AS INT)', 2147483647],
  ])('%s', async (expression, value) => {
    expect(await rowsOf(`CREATE STREAM t (a INT); SELECT ${expression} FROM t`, ['{}'])).toEqual([[value]]);
  });
});

it('gives NULL where an expression fails, and counts the record once', async () => {
  const result = await query('SELECT 6 / n, 6 % n, n FROM t', ['{"n":0}', '{"n":4}']);
  expect(result.rows).toEqual([
    [null, null, 0],
    [1, 2, 4],
  ]);
  expect(result.counts.failed).toBe(1);
  expect(result.problems).toMatchObject([
    { position: 't, partition 0, offset 0', cause: 'Division by zero, in 6 / n.' },
  ]);
});

it("names columns by the records' spelling, and the rest as ksqlDB does", async () => {
  const { names } = await query('SELECT USERID, o->userId, 1, 2 AS two, 3 AS `three`, rowtime FROM t', [
    '{"userId":1,"o":{"userId":2}}',
  ]);
  expect(names).toEqual(['userId', 'userId_1', 'KSQL_COL_0', 'TWO', 'three', 'ROWTIME']);
});

it.each([
  ['SELECT n FROM t WHERE n = NULL', 'n = NULL', /never true/],
  ["SELECT 1 + 'a' FROM t", "1 + 'a'", /BIGINT and STRING/],
  ['SELECT n FROM t WHERE 1', '1', /needs a condition/],
  ['SELECT UCAS(s) FROM t', 'UCAS', /no function named UCAS/],
  ["SELECT SUM('a') FROM t", "SUM('a')", /does not take \(STRING\)/],
  ['SELECT n FROM t WHERE COUNT(*) > 1', 'COUNT(*)', /in WHERE/],
  ['SELECT SUM(MAX(n)) FROM t', 'MAX(n)', /inside SUM/],
  ['SELECT s, COUNT(*) FROM t GROUP BY n', 's', /neither in GROUP BY/],
  ['SELECT * FROM t GROUP BY n', '*', /cannot be grouped/],
  ['SELECT n, n FROM t', 'n', /Two columns/],
  ['SELECT o.a FROM t', 'o', /not the name of a source/],
  ['SELECT WINDOWSTART FROM t', 'WINDOWSTART', /WINDOW clause/],
  ["SELECT n FROM t WHERE ROWTIME > 'soon'", "'soon'", /not a valid TIMESTAMP/],
  ['SELECT COUNT(*) FROM t WINDOW TUMBLING (SIZE 0 SECONDS)', '0 SECONDS', /more than zero/],
  ['SELECT COUNT(*) FROM t WINDOW HOPPING (SIZE 1 SECOND, ADVANCE BY 2 SECONDS)', '2 SECONDS', /skip records/],
  ['SELECT COUNT(*) FROM t WINDOW HOPPING (SIZE 1 DAY, ADVANCE BY 1 SECOND)', '1 SECOND', /windows per record/],
  ['SELECT n FROM nope', 'nope', /no topic named "nope"/],
])('refuses %s', async (text, culprit, message) => {
  const error = await query(text, [RECORD]).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(text.slice(error.span.start, error.span.end)).toBe(culprit);
});
