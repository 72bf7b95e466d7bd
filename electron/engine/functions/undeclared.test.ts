import { describe, expect, it } from 'vitest';
import { query, rowsOf } from '../testing/query.ts';

const ORDER = `{"n":2,"tags":["b","a","b"],"prices":[10.50,2,9007199254740993],"none":null,
  "items":[{"sku":"x","price":1.10,"qty":2},{"sku":"y","price":3,"qty":null}],"stock":{"x":1.0,"y":[2]}}`;

describe('collection functions on undeclared fields', () => {
  it.each([
    ['ARRAY_LENGTH(tags)', 3],
    ['ARRAY_LENGTH(absent)', null],
    ['ARRAY_DISTINCT(tags)', '#["b","a"]'],
    ["ARRAY_CONTAINS(tags, 'a')", true],
    ['ARRAY_CONTAINS(prices, 10.5)', true],
    ['ARRAY_CONTAINS(prices, 9007199254740992)', false],
    ['ARRAY_CONTAINS(prices, n + 0)', true],
    ["ARRAY_CONTAINS(tags, LCASE('A'))", true],
    ['ARRAY_CONCAT(prices, ARRAY[1])', '#[10.50,2,9007199254740993,1]'],
    ['ARRAY_SORT(prices)', '#[2,10.50,9007199254740993]'],
    ["ARRAY_SORT(tags, 'desc')", '#["b","b","a"]'],
    ['ARRAY_MAX(prices)', '#9007199254740993'],
    ["ARRAY_JOIN(prices, ' ')", '10.50 2 9007199254740993'],
    ['SLICE(prices, 1, n)', '#[10.50,2]'],
    ['GENERATE_SERIES(1, n)', '#[1,2]'],
    ['MAP_KEYS(stock)', '#["x","y"]'],
    ['MAP_VALUES(stock)', '#[1.0,[2]]'],
    ['ENTRIES(stock, true)[1]->v', '#1.0'],
    ["MAP_UNION(stock, MAP('z' := 'new'))", '#{"x":1.0,"y":[2],"z":"new"}'],
    ['AS_MAP(tags, prices)', '#{"b":9007199254740993,"a":2}'],
    ['TRANSFORM(items, i => i->price)', '#[1.10,3]'],
    ['TRANSFORM(items, i => i->price * i->qty)', '#[2.2,null]'],
    ['TRANSFORM(tags, t => TRANSFORM(items, i => t + i->sku))[2]', '#["ax","ay"]'],
    ['FILTER(items, i => i->price > n)[1]->sku', 'y'],
    ["FILTER(stock, (k, v) => k = 'x')", '#{"x":1.0}'],
    ['REDUCE(items, 0, (total, i) => total + i->price)', 4.1],
    ['REDUCE(items, 0, (total, i) => total + i->price) / 2', 2.05],
    ['TRANSFORM(ARRAY[items[1]->price + 1], p => p / 2)', '#[1.05]'],
    ['ARRAY[n, items[1]->price, NULL]', '#[2,1.10,null]'],
    ['STRUCT(first := items[1], `size` := n)->first->price', '#1.10'],
    ['MAP(n := tags)', '#{"2":["b","a","b"]}'],
    ["tags = ARRAY['b', 'a', 'b']", true],
    ["COALESCE(none, ARRAY['empty'])", '#["empty"]'],
    ['NULLIF(n, 2)', null],
    ['CAST(prices AS ARRAY<STRING>)', '#["10.50","2","9007199254740993"]'],
    ['CAST(items AS ARRAY<STRUCT<qty INT, sku STRING>>)', '#[{"QTY":2,"SKU":"x"},{"QTY":null,"SKU":"y"}]'],
  ])('%s', async (expression, value) => {
    expect(await rowsOf(`SELECT ${expression} FROM t`, [ORDER])).toEqual([[value]]);
  });
});

it('explodes an array, and reaches into its elements', async () => {
  const rows = await rowsOf('SELECT n, EXPLODE(items)->price, EXPLODE(tags) FROM t', [ORDER, '{"n":3}']);
  expect(rows).toEqual([
    [2, '#1.10', 'b'],
    [2, 3, 'a'],
    [2, undefined, 'b'],
  ]);
});

it.each([
  ['COLLECT_LIST(x)', '#[1.50,null,1.5,7]'],
  ['COLLECT_SET(x)', '#[1.50,null,7]'],
  ['COUNT_DISTINCT(x)', 2],
  ['EARLIEST_BY_OFFSET(x)', '#1.50'],
  ['LATEST_BY_OFFSET(x) + 1', 8],
  ['TOPK(x, 2)', '#[7,1.50]'],
  ['TOPK(x, y, 1)', '#[{"sort_col":7,"col0":[0.25,1]}]'],
  ['SUM_LIST(y)', 1.25],
  ['HISTOGRAM(x)', '#{"null":1,"1.5":1,"1.50":1,"7":1}'],
])('aggregates %s', async (expression, value) => {
  const records = ['{"x":1.50}', '{}', '{"x":1.5}', '{"x":7,"y":[0.25,1]}'];
  expect(await rowsOf(`SELECT ${expression} FROM t`, records)).toEqual([[value]]);
});

it.each([
  ['ARRAY_LENGTH(x)', '[1]', '"text"', 'x is "text"'],
  ['EXPLODE(x)', '[1]', '{"a":1}', 'x is {"a":1}'],
  ['MAP_KEYS(x)', '{"a":1}', '[1]', 'x is [1]'],
  ['ARRAY_MAX(x)', '[1]', '[2,true]', 'is true, where the query needs a number'],
  ['TRANSFORM(x, e => e * 2)', '[1]', '["2"]', 'is "2", where the query needs a number'],
  ['TOPK(x, 1)', '1', '{}', 'needs a number'],
  ['GENERATE_SERIES(1, x)', '1', '1.5', 'needs a whole number'],
])('stops %s at a value of the wrong kind', async (expression, fits, misfits, message) => {
  const running = query(`SELECT ${expression} FROM t`, [`{"x":${fits}}`, `{"x":${misfits}}`]);
  await expect(running).rejects.toMatchObject({ code: 'TYPE_CONFLICT', message: expect.stringContaining(message) });
});
