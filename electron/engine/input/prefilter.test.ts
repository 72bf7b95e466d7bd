import { describe, expect, it } from 'vitest';
import { query } from '../testing/query.ts';
import { ASCII_IN_CAPITALS } from './field-sifter.ts';

const filler = Array(70_000).fill('{"n":0,"s":"other"}');

it('finds every spelling of a text once it skips by raw bytes, and counts what it skipped as read', async () => {
  const spellings = ['"a/é"', '"a\\/é"', '"\\u0061/é"', '"a/\\u00E9"'].map((text, n) => `{"n":${n + 1},"s":${text}}`);
  const others = ['{"n":9,"s":"xa/é"}', '{"n":9,"t":"a/é"}', 'junk', '{"n":9,"s":"cut', { value: null }];
  const result = await query("SELECT n FROM t WHERE n >= 0 AND s = 'a/é'", [...filler, ...others, ...spellings]);
  expect(result.rows).toEqual([[1], [2], [3], [4]]);
  expect(result.counts).toMatchObject({ read: 70_009, undecodable: 2 });
  expect(result.plan.slice(0, 2)).toMatchObject([
    { rowsIn: 70_009, rowsOut: 70_007 },
    { rowsIn: 70_007, rowsOut: 4 },
  ]);
});

it.each([false, true])('counts each record once, where records are merged by time is %s', async (origins) => {
  const records = Array.from({ length: 80_000 }, (_, n) => ({
    partition: n % 2,
    value: n % 999 === 1 ? null : `{"n":${n},"s":"${n % 1000 < 2 ? 'hit' : 'other'}"}`,
  }));
  const { rows, counts } = await query("SELECT n FROM t WHERE s = 'hit'", records, { origins });
  const expected = records.flatMap(({ value }, n) => (value?.includes('hit') ? n : []));
  expect(rows.flat().sort((one, other) => one - other)).toEqual(expected);
  expect(counts).toMatchObject({ read: 80_000, matched: expected.length });
});

it.each([
  ["s = 'a\"b'", '"a\\"b"'],
  ["s = '[1,2]'", '[1, 2]'],
  ["s = '123'", '123'],
  ["s = 'xyz'", '"xy\\u007A"'],
  ["s = 'xyz'", '"\\u00e9","s":"\\u0078yz"'],
  ["s = 'abc' OR n = 1", '"x"'],
])('skips no match of %s', async (where, json) => {
  expect((await query(`SELECT n FROM t WHERE ${where}`, [...filler, `{"n":1,"s":${json}}`])).rows).toEqual([[1]]);
});

describe('a condition on one field', () => {
  const orders = Array(70_000).fill('{"n":0,"size":1,"box":{"size":1}}');
  const find = (where, records, declaration = '') =>
    query(`${declaration} SELECT n FROM t WHERE ${where};`, [...orders, ...records]);

  it('skips records without following their structure', async () => {
    const { rows, counts } = await find('size > 5', ['{"n":1,"size":2,,}', '{"n":2,"size":9,,}', '{"n":3,"size":9}']);
    expect(rows).toEqual([[3]]);
    expect(counts).toMatchObject({ read: 70_003, undecodable: 1 });
  });

  it.each([
    ['size > 5', '"SIZE":9,"box":{"size":1}'],
    ['size > 5', '"ſıze":9,"box":{"size":1}'],
    ['size > 5', '"\\u0053ize":9,"box":{"size":1}'],
    ['size > 5', '"size":1,"size" : 9'],
    ['size > 9007199254740992', '"size":9007199254740993'],
    ['box->size > 5', '"size":1,"box":{"size":9}'],
    ['size IS NULL', '"box":{"size":1}'],
    ['size IS NULL OR size > 5', '"other":1'],
    ['size > 5 OR n = 1', '"size":1'],
    ['size BETWEEN 2 AND 3', '"size":2.5'],
  ])('misses no match of %s in %s', async (where, members) => {
    expect((await find(where, [`{"n":1,${members}}`])).rows).toEqual([[1]]);
  });

  it.each(['size > 5 AND SIZE > 6', 'size = 7 OR SIZE = 9'])('misses no match of %s', async (where) => {
    const records = Array.from({ length: 80_000 }, (_, n) => `{"n":1,"size":${n % 1000 === 500 ? 9 : 1}}`);
    expect((await query(`SELECT n FROM t WHERE ${where};`, records)).rows).toHaveLength(80);
  });

  it('still counts what lacks its braces, whatever white space is around it', async () => {
    const { counts } = await find('size > 5', ['{"n":1, ', '\tat Shop.main\n', ' ', ' {"size":1,,}\n']);
    expect(counts.undecodable).toBe(3);
  });

  it('still stops at a value that cannot be compared', async () => {
    await expect(find('size > 5', ['{"n":1,"size":"large"}'])).rejects.toThrow(/large/);
  });

  it('still counts a value that does not fit its declaration, or that a function fails on', async () => {
    const declaration = "CREATE STREAM t (n INT, size INT) WITH (KAFKA_TOPIC='t', VALUE_FORMAT='JSON');";
    const { counts } = await find('1 / size > 5', ['{"n":1,"size":"large"}', '{"n":1,"size":0}'], declaration);
    expect(counts).toMatchObject({ undecodable: 1, failed: 1 });
  });

  it('knows every letter that can stand for ASCII in a name', () => {
    const letters = Array.from({ length: 0x2_0000 - 0x80 }, (_, code) => String.fromCodePoint(0x80 + code));
    expect(letters.filter((letter) => /^[ -~]+$/.test(letter.toUpperCase())).join('')).toBe(ASCII_IN_CAPITALS);
  });
});
