import { expect, it } from 'vitest';
import { sampleFields } from './sample-fields.ts';
import { memorySource } from './testing/memory-source.ts';
import { query, rowsOf } from './testing/query.ts';

const declared = (columns, more = '') => `CREATE STREAM s (${columns}) WITH (KAFKA_TOPIC='t'${more}); SELECT * FROM s;`;

it.each([
  ['BIGINT', '9223372036854775807', '#9223372036854775807'],
  ['BIGINT', '"12"', 12],
  ['INT', '3.0', 3],
  ['DOUBLE', '1e2', 100],
  ['DECIMAL(25, 20)', '1.12345678901234567891', '#1.12345678901234567891'],
  ['DECIMAL(5, 2)', '"1.5"', '#1.50'],
  ['STRING', '1.10', '1.10'],
  ['STRING', '{"a": [1]}', '{"a":[1]}'],
  ['BOOLEAN', 'false', false],
  ['BYTES', '"/wA="', '#0xff00'],
  ['TIMESTAMP', '1000', '1970-01-01T00:00:01.000'],
  ['DATE', '"2024-02-29"', '2024-02-29'],
  ['ARRAY<INT>', '[1, null]', '#[1,null]'],
  ['MAP<STRING, DECIMAL(3, 1)>', '{"__proto__": 1}', '#{"__proto__":1.0}'],
  ['STRUCT<a INT, b STRING>', '{"a":1,"c":2}', '#{"A":1,"B":null}'],
])('reads a %s from %s', async (type, json, value) => {
  expect(await rowsOf(declared(`v ${type}`), [`{"v":${json}}`, '{"v":null}', '{}'])).toEqual([[value], [null], [null]]);
});

it.each([
  ['INT', '2147483648'],
  ['BIGINT', '1.5'],
  ['BIGINT', '"x"'],
  ['DECIMAL(3, 1)', '1.25'],
  ['DECIMAL(3, 1)', '100'],
  ['BOOLEAN', '1'],
  ['ARRAY<INT>', '{}'],
])('sets a record aside where a %s would alter %s', async (type, json) => {
  const result = await query(declared(`v ${type}`), [`{"v":${json}}`]);
  expect(result.rows).toEqual([]);
  expect(result.problems).toMatchObject([{ kind: 'undecodable', cause: `V is declared ${type}, but holds ${json}.` }]);
});

it('reads a key column, and puts it first', async () => {
  const key = Buffer.from('0020000000000001', 'hex');
  expect(await rowsOf(declared('v INT, k BIGINT KEY'), [{ key, value: '{"v":1}' }])).toEqual([
    ['#9007199254740993', 1],
  ]);
  const json = declared('v INT, k STRING KEY', ", KEY_FORMAT='JSON'");
  expect(await rowsOf(json, [{ key: '"a"', value: '{"v":1}' }])).toEqual([['a', 1]]);
});

it('reaches into declared structs, arrays and maps', async () => {
  const text = `CREATE STREAM s (o STRUCT<l ARRAY<STRUCT<x INT>>, m MAP<STRING, INT>>) WITH (KAFKA_TOPIC='t');
    SELECT o->l[1]->x + o->m['k'] FROM s;`;
  expect(await rowsOf(text, ['{"o":{"l":[{"x":1}],"m":{"k":2}}}'])).toEqual([[3]]);
});

it('runs the chosen statement with the declarations before it, whatever else the text holds', async () => {
  const text = "CREATE STREAM s WITH (KAFKA_TOPIC='t'); SELECT oops oops oops; SELECT a FROM s; nonsense";
  const span = { start: text.indexOf('SELECT a'), end: text.indexOf(' nonsense') };
  expect(await rowsOf(text, ['{"a":1}'], { request: { span } })).toEqual([[1]]);
});

it.each([
  [declared('a INT', ", TIMESTAMP='ts'"), /names "ts", but S has no such column/],
  [declared('a INT', ", VALUE_FORMAT='THRIFT'"), /cannot read the format 'THRIFT'/],
  [declared('a INT', ", TIMESTMP='a'"), /property TIMESTMP/],
  [declared('a INT, A INT'), /declared twice/],
  [declared('a MAP<INT, INT>'), /only STRING keys/],
  ["CREATE STREAM s WITH (KAFKA_TOPIC='T');", /no topic named "T"/],
])('refuses %s', async (text, message) => {
  await expect(query(text, [])).rejects.toThrow(message);
});

it('offers the fields of a topic, and marks those that hold times', async () => {
  const { source } = memorySource([{ value: '{"id":7,"meta":{"sent at":"2024-01-01T00:00:00Z"},"ts":1700000000}' }]);
  const fields = await sampleFields({ text: 'SELECT * FROM t' }, source, new AbortController().signal);
  expect(fields.map(({ path, holdsTime }) => [path, holdsTime])).toEqual([
    ['id', false],
    ['meta->`sent at`', true],
    ['ts', true],
  ]);
});

it.each([
  [declared('a `__proto__`'), 'no type named __proto__'],
  [declared('a INT', ", VALUE_FORMAT='DELIMITED', VALUE_DELIMITER='constructor'"), 'A delimiter is one character'],
])('takes no name of JavaScript for a setting in %s', async (text, message) => {
  await expect(query(text, ['1'])).rejects.toThrow(message);
});
