import { expect, it } from 'vitest';
import { query } from '../testing/query.ts';

const filler = Array(70_000).fill('{"n":0,"s":"other"}');

it('finds every spelling of a text once it skips by raw bytes, and counts what it skipped as read', async () => {
  const spellings = ['"a/é"', '"a\\/é"', '"\\u0061/é"', '"a/\\u00E9"'].map((text, n) => `{"n":${n + 1},"s":${text}}`);
  const others = ['{"n":9,"s":"xa/é"}', '{"n":9,"t":"a/é"}', 'junk', 'junk a/é', { value: null }];
  const result = await query("SELECT n FROM t WHERE n >= 0 AND s = 'a/é'", [...filler, ...others, ...spellings]);
  expect(result.rows).toEqual([[1], [2], [3], [4]]);
  expect(result.counts).toMatchObject({ read: 70_009, undecodable: 1 });
  expect(result.plan.slice(0, 2)).toMatchObject([
    { rowsIn: 70_009, rowsOut: 70_008 },
    { rowsIn: 70_008, rowsOut: 4 },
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
