import { describe, expect, it } from 'vitest';
import { checkExpression } from '../../../shared/ksql/check/expressions.ts';
import { parseExpression } from '../../../shared/ksql/parser.ts';
import { query } from '../testing/query.ts';
import { FUNCTIONS } from './catalog.ts';

const STREAM = `CREATE STREAM t (n INT, big BIGINT, s STRING, ns ARRAY<INT>, gaps ARRAY<INT>, absent ARRAY<INT>,
  cents ARRAY<DECIMAL(4, 2)>, m MAP<STRING, INT>, p STRUCT<x INT>);`;
const RECORD =
  '{"n":2,"big":3,"s":"7","ns":[3,1,2],"gaps":[1,null],"cents":[99.99,0.02],"m":{"b":2,"a":1},"p":{"x":1}}';

const select = (expression) => query(`${STREAM} SELECT ${expression} FROM t`, [RECORD]);

describe('expressions on declared columns', () => {
  it.each([
    ["ARRAY[n, '2.5', NULL]", '#[2.0,2.5,null]'],
    ['ARRAY[s, 1, true]', '#["7","1","true"]'],
    ['ARRAY[p, STRUCT(y := s)]', '#[{"X":1,"Y":null},{"X":null,"Y":"7"}]'],
    ["MAP(s := big, 'k' := n)['7']", 3],
    ["MAP(ARRAY[n] := 'found')[ARRAY[2]]", 'found'],
    ["n IN ('2.0', big)", true],
    ['s IN (6, 7)', true],
    ["ns IN (ARRAY['3', '1', '2'])", true],
    ["p IN (STRUCT(x := '1'))", true],
    ['p = STRUCT(x := big - 2)', true],
    ['NULL IN (1)', false],
    ["CAST('2024-03-01' AS TIMESTAMP) IN ('2024-03-02', CAST('2024-03-01' AS DATE))", true],
    ['0e0 / 0 > 1', false],
    ['ARRAY_SORT(ARRAY[0e0 / 0, 1e0])', '#[1,"NaN"]'],
    ['ARRAY_CONTAINS(ns, big)', true],
    ['ARRAY_CONTAINS(absent, 1)', false],
    ['ARRAY_CONCAT(absent, gaps)', '#[1,null]'],
    ['ARRAY_MIN(ARRAY[true, false])', false],
    ['SLICE(ns, NULL, 2)', '#[3,1]'],
    ['SLICE(ns, 2, 4)', null],
    ['GENERATE_SERIES(9223372036854775806, 9223372036854775807)', '#[9223372036854775806,9223372036854775807]'],
    ['GENERATE_SERIES(n, 0)', '#[2,1,0]'],
    ['TRANSFORM(ns, n => n + t.n)', '#[5,3,4]'],
    ['TRANSFORM(ns, x => REDUCE(ns, 0, (sum, y) => sum + x * y))', '#[18,6,12]'],
    ['TRANSFORM(gaps, x => IFNULL(x, 0) + 1)', '#[2,1]'],
    ['TRANSFORM(m, (k, v) => UCASE(k), (k, v) => v * big)', '#{"B":6,"A":3}'],
    ['REDUCE(cents, 0, (sum, x) => sum + x)', 100.01],
    ["REDUCE(m, '', (text, k, v) => text + k)", 'ba'],
    ['REDUCE(absent, 5, (sum, x) => sum + x)', 5],
  ])('%s', async (expression, value) => {
    const { rows, counts } = await select(expression);
    expect({ rows, failed: counts.failed }).toEqual({ rows: [[value]], failed: 0 });
  });

  it.each([
    ['TRANSFORM(gaps, x => x + 1)', /arithmetic on a NULL/],
    ["TRANSFORM(m, (k, v) => 'same', (k, v) => v)", /same key/],
    ['GENERATE_SERIES(1, n, -1)', /never gets from 1 to 2/],
    ['GENERATE_SERIES(0, 1000000)', /limit on generated elements/],
    ["ARRAY_SORT(ns, 'up')", /'ASC' or 'DESC'/],
  ])('counts a failure of %s', async (expression, cause) => {
    const { rows, problems } = await select(expression);
    expect({ rows, problems }).toMatchObject({ rows: [[null]], problems: [{ cause: expect.stringMatching(cause) }] });
  });

  it.each([
    ['ARRAY[]', /empty ARRAY/],
    ['ARRAY[n, s]', /\(INT, STRING\) have no type in common/],
    ["ARRAY[n, 'two']", /"two" is not a valid INT/],
    ["MAP('a' := NULL)", /all NULL/],
    ['STRUCT(a := 1, A := 2)', /two fields named "A"/],
    ['p = STRUCT(y := 1)', /cannot be compared/],
    ["ARRAY_CONTAINS(ns, 'a')", /does not take \(ARRAY<INT>, STRING\)/],
    ['ARRAY_MAX(ARRAY[ns])', /does not take/],
    ['TRANSFORM(ns, (a, b) => a)', /a lambda of 2/],
    ['TRANSFORM(m, (a, a) => a, (a, b) => b)', /already names/],
    ['FILTER(ns, x => x + 1)', /must give BOOLEAN, but gives INT/],
    ['REDUCE(ns, 0, (sum, x) => s)', /must give INT, but gives STRING/],
    ['TRANSFORM(ns, x => SUM(x))', /parameter cannot be used inside SUM/],
    ['SUM(EXPLODE(ns))', /table function cannot be used inside SUM/],
    ['EXPLODE(ARRAY[EXPLODE(ns)])', /table function cannot be used inside EXPLODE/],
    ['TOPK(n, n)', /"count" of TOPK must be a literal/],
    ['TOPK(n, 0)', /1 or more, in TOPK/],
  ])('refuses %s', async (expression, message) => {
    await expect(select(expression)).rejects.toThrow(message);
  });
});

it('leaves NULLs out of a cube, and bounds its size', async () => {
  expect((await select('CUBE_EXPLODE(gaps)')).rows).toEqual([['#[null,null]'], ['#[1,null]']]);
  const { rows, counts } = await select('CUBE_EXPLODE(GENERATE_SERIES(1, 40))');
  expect({ rows, failed: counts.failed }).toEqual({ rows: [], failed: 1 });
});

it.each([
  ['9223372036854775808', /too large for a BIGINT/],
  ['COALESCE(1, 2.5)', /does not take/],
  ['CASE WHEN true THEN 1 ELSE 2.5 END', /no type in common/],
  ['CASE 1 WHEN 1 THEN 2 END', /no operand/],
  ['CONCAT(NULL, NULL)', /more than one form/],
  ['TRANSFORM(ARRAY[1], x => TRANSFORM(ARRAY[2], x => x))', /already names/],
])('answers %s, which a server refuses', (text, message) => {
  const check = (asServer) => () => checkExpression(parseExpression(text), { infers: false, asServer }, FUNCTIONS);
  expect(check(false)).not.toThrow();
  expect(check(true)).toThrow(message);
});
