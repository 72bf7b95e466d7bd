import { mkdirSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { bytes, hex, setUpProducing } from '../testing/producing.ts';

async function produced(text, reading) {
  const app = await setUpProducing();
  await (await app.fixText(text, reading)).start({ connectionId: 'sandbox', topic: 'out', partitions: 'key' });
  await app.stopped();
  return app.sandboxRecords('out');
}

it('sends lines of values as they are written', async () => {
  const records = await produced('\ufeff{"n": 9007199254740993, "d":1.10}\r\n\r\n  "text" \r\nnull');
  expect(records.map(({ value }) => String(value))).toEqual(['{"n": 9007199254740993, "d":1.10}', '"text"', 'null']);
});

it('writes back what riffle read printed', async () => {
  const lines = [
    '{"partition":0,"offset":7,"timestamp":5,"key":"a","value":{"n": 1.10},"headers":[["b","1"],["a",null],["b",{"$base64":"/w=="}]],"valueFormat":"json"}',
    '{"key":9007199254740993,"keyFormat":"int64","value":"a","valueFormat":"json"}',
    '{"key":null,"value":"a","valueFormat":"text"}',
    '{"key":"","value":null,"valueFormat":"null"}',
    '{"value":"null","valueFormat":"text"}',
    '{"value":{"$base64":"wyg="},"valueFormat":"bytes"}',
    '{"value":{"$base64":"wyg="},"valueFormat":"json"}',
    '{"value":"ghost","valueFormat":"text","transaction":"aborted"}',
  ];
  const records = await produced(lines.join('\n'));
  expect(records.map(({ key, value }) => [key, value])).toEqual([
    [bytes('a'), bytes('{"n": 1.10}')],
    [hex('0020000000000001'), bytes('"a"')],
    [null, bytes('a')],
    [bytes(''), null],
    [null, bytes('null')],
    [null, hex('c328')],
    [null, bytes('{"$base64":"wyg="}')],
  ]);
  expect(records[0]).toMatchObject({
    timestamp: 5,
    headers: [
      ['b', bytes('1')],
      ['a', null],
      ['b', hex('ff')],
    ],
  });
});

it('encodes by the chosen schema all but tombstones and what was never decoded', async () => {
  const value = { kind: 'file', name: 'n.avsc', schema: { type: 'AVRO', text: '"long"', references: [] } };
  const lines = [
    '{"value":9007199254740993,"valueFormat":"avro"}',
    '{"value":null,"valueFormat":"null"}',
    '{"value":"oops","valueFormat":"text","valueError":"Not framed."}',
  ];
  const records = await produced(lines.join('\n'), { value });
  expect(records.map((record) => record.value)).toEqual([hex('8280808080808020'), null, bytes('oops')]);
});

const FIRST = '{"value":1,"valueFormat":"json"}\n\n';

it.each([
  ['{}\n\n{"a":', 'in.ndjson, line 3: '],
  [Buffer.from('{}\n"\xe9"', 'latin1'), 'line 2: The value is not valid UTF-8.'],
  ['[{}]', 'in.ndjson is not NDJSON'],
  ['\n', 'There are no records to send.'],
  [`${FIRST}{"Key":"a","value":1}`, 'line 3: "Key" is no part of a record'],
  [`${FIRST}{"key":"a"}`, 'line 3: "value" is missing'],
  [`${FIRST}{"value":{},"valueFormat":"avro"}`, 'line 3: The value was decoded from "avro"'],
  [`${FIRST}{"value":"a","valueFormat":"TEXT"}`, 'line 3: valueFormat must be one of json, text'],
  [`${FIRST}{"value":1,"timestamp":"2024-03-01"}`, 'line 3: timestamp must be a whole number'],
  [`${FIRST}{"value":1,"headers":[["a"]]}`, 'line 3: headers[0] must be a name and a value'],
  [`${FIRST}{"value":{"$base64":"!"}}`, 'line 3: value: The value must be bytes in base64'],
])('refuses the whole of %j, and keeps no copy', async (text, message) => {
  const app = await setUpProducing();
  await expect(app.fixText(text)).rejects.toThrow(message);
  expect(readdirSync(app.jobsFolder)).toEqual([]);
});

it('fixes a result at the rows that it had, and says that its search was unfinished', async () => {
  const app = await setUpProducing();
  const browse = { partitions: [{ oldest: { offset: '0' }, start: '1', position: '2', end: '9' }] };
  const set = await app.fixRecords([{}, {}, {}], {}, { rowCount: 2, phase: { kind: 'stopped' }, browse });
  expect(set.summary).toMatchObject({ count: 2, unfinished: 'searching', partial: true });
  const { mode } = statSync(join(app.jobsFolder, set.id, 'records'));
  expect(process.platform === 'win32' || (mode & 0o777) === 0o600).toBe(true);
});

it('sends records that are larger than a page', async () => {
  const sizes = [10, 3_000_000, 600_000, 600_000, 10];
  const app = await setUpProducing();
  const set = await app.fixRecords(sizes.map((size) => ({ value: 'x'.repeat(size) })));
  await set.start({ connectionId: 'sandbox', topic: 'out' });
  expect(await app.stopped()).toMatchObject({ phase: { kind: 'done' }, sent: 5 });
  expect((await app.sandboxRecords('out')).slice(0, 2).map(({ value }) => value.length)).toEqual(sizes.slice(0, 2));
});

it('removes at the start the copies that never became a job', async () => {
  const folder = tempFolder();
  mkdirSync(join(folder, 'left-over'));
  await setUpProducing({}, folder);
  expect(readdirSync(folder)).toEqual([]);
});
