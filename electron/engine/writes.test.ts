import { expect, it } from 'vitest';
import { at, query } from './testing/query.ts';

const TARGET = { topic: 'out', value: '{}' };
const SEND = { toTopic: 'out' };

async function write(text, records, options = {}) {
  const written = [];
  const error = await query(text, [...records, TARGET], { ...options, written }).then(
    () => undefined,
    (thrown) => thrown,
  );
  return { error, records: written.map(({ key, value }) => [key?.toString('latin1'), value?.toString()]) };
}

it("writes inferred columns as the target's types, and stops at one that it cannot hold", async () => {
  const text = 'CREATE STREAM out (id INT KEY, v INT); INSERT INTO out SELECT id, v FROM t PARTITION BY id;';
  const { error, records } = await write(text, ['{"id":65,"v":1}', '{"id":66,"v":1.5}']);
  expect(records).toEqual([['\0\0\0A', '{"v":1}']]);
  expect(error.message).toContain('v is 1.5');
});

it('writes an undeclared key as text', async () => {
  expect((await write('INSERT INTO out (ROWKEY, v) VALUES (12, 1);', [])).records).toEqual([['12', '{"v":1}']]);
});

it('writes nothing of a script that is wrong further on', async () => {
  const text = "CREATE STREAM out (v INT); INSERT INTO out VALUES (1); INSERT INTO out VALUES ('x');";
  expect(await write(text, [])).toMatchObject({ error: { code: 'INVALID_QUERY' }, records: [] });
});

it('sends no row of a join while a field looks misspelt', async () => {
  const records = [at(1, { k: 1 }), { ...at(1, { k: 1, name: 'a' }), topic: 'u' }];
  const text = 'SELECT t.k, u.nam FROM t LEFT JOIN u WITHIN 1 SECOND ON t.k = u.k';
  expect(await write(text, records, { request: SEND })).toMatchObject({
    error: { code: 'UNKNOWN_COLUMN' },
    records: [],
  });
});

it('sends the rows that a failed run shows', async () => {
  const { error, records } = await write('SELECT v + 1 AS n FROM t', [...Array(100).fill('{"v":1}'), '{"v":"x"}'], {
    request: SEND,
  });
  expect([error.code, records.length]).toEqual(['TYPE_CONFLICT', 100]);
});

it('sends text as it was, and a total under a key', async () => {
  expect((await write('SELECT * FROM t', [{ key: 'k', value: 'hello' }], { request: SEND })).records).toEqual([
    ['k', 'hello'],
  ]);
  expect((await write('SELECT COUNT(*) n FROM t', ['{}'], { request: SEND })).records).toEqual([['total', '{"N":1}']]);
});

it('refuses to send the first rows of a table', async () => {
  expect((await write('SELECT k, COUNT(*) FROM t GROUP BY k LIMIT 1', [], { request: SEND })).error.hint).toBe(
    'Leave out LIMIT.',
  );
});
