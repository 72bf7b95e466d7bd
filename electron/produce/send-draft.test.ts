import { expect, it, onTestFinished } from 'vitest';
import { startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { openRegistry } from '../registry/client.ts';
import { encoderLike, withFraming } from './encoders.ts';
import { bytes, hex, kafka, setUpProducing, typed } from './testing/producing.ts';

const TO = { connectionId: 'sandbox', topic: 'notes' };
const PROTO = 'syntax = "proto3"; message A { string a = 1; } message B { int64 id = 1; }';

async function startRegistry() {
  const registry = await startRegistryDouble();
  onTestFinished(() => registry.stop());
  registry.register('notes-value', PROTO, { id: 5, schemaType: 'PROTOBUF' });
  registry.register('notes-value', 'syntax = "proto3"; message Later {}', { id: 6, schemaType: 'PROTOBUF' });
  return registry;
}

it("makes a topic on the Sandbox, and leaves the Sandbox's own alone", async () => {
  const { send, sandboxRecords } = await setUpProducing();
  await send({ ...TO, value: typed('a', 'text') });
  expect(await send({ ...TO, value: typed('b', 'text') })).toEqual({ partition: 0, offset: '1' });
  expect((await sandboxRecords('notes')).map(({ value }) => String(value))).toEqual(['a', 'b']);
  await expect(send({ ...TO, topic: 'orders' })).rejects.toThrow('takes no others');
});

it.each([
  [{ key: typed('2147483648', 'int32') }, /^Key: .*must be from -2147483648 to 2147483647/],
  [{ key: typed('1,000', 'int64') }, /^Key: .*must be a whole number, but is "1,000"/],
  [{ value: typed('{"a":1,}', 'json') }, /^Value: /],
  [{ value: typed(' ', 'json') }, 'Value: There is no JSON.'],
  [{ value: typed('"\ud800"', 'json') }, /^Value: .*surrogate/],
  [{ value: typed('{}', { kind: 'registry', subject: 's', version: 1 }) }, 'Value: This connection has no schema'],
  [
    {
      value: typed('{"n":"x"}', {
        kind: 'connect',
        schema: '{"type":"struct","fields":[{"field":"n","type":"int32"}]}',
      }),
    },
    /^Value: n must be/,
  ],
  [{ headers: [{ name: 'trace', format: 'hex', text: 'abc' }] }, /^Header 1 \(trace\): .*pairs of hex digits/],
  [{ value: typed('{}', { kind: 'connect', schema: '' }) }, 'Value: The envelope has no schema.'],
  [{ partition: 1 }, 'has only partition 0, and not 1'],
])('names the field that is wrong in %j', async (draft, message) => {
  const { send, sandboxRecords } = await setUpProducing();
  await expect(send({ ...TO, ...draft })).rejects.toThrow(message);
  await expect(sandboxRecords('notes')).rejects.toThrow('no topic');
});

it("encodes an edit with the record's own schema, message and framing", async () => {
  const registry = openRegistry(kafka('unused', await startRegistry()));
  const like = (original) =>
    encoderLike({ side: 'value', topic: 'notes', headers: [], ...original }, registry, new AbortController().signal);
  const prefixed = await like({ bytes: hex('0000000005 0202 0801') });
  expect(prefixed.encode('{"id":9007199254740993}')).toEqual(hex('0000000005 0202 088180808080808010'));

  const headers = [
    ['__value_schema_id', hex('0000000005 0202')],
    ['trace', bytes('t')],
  ];
  const byHeader = await like({ bytes: hex('0801'), headers });
  expect(byHeader.encode('{"id":2}')).toEqual(hex('0802'));
  expect(withFraming(headers, 'value', byHeader)).toEqual(headers);
  expect(withFraming([], 'value', byHeader)).toEqual([headers[0]]);
  expect(withFraming(headers, 'value', prefixed)).toEqual([headers[1]]);
});

it.each([
  ['0000000005', false],
  ['', true],
])('leaves the rest of an edited Avro record as it was, after the prefix "%s"', async (prefix, bare) => {
  const { send, sandboxRecords } = await setUpProducing();
  const fields = [
    { name: 'tries', type: 'int' },
    { name: 'amount', type: ['int', 'long'] },
  ];
  const schema = { type: 'AVRO', text: JSON.stringify({ type: 'record', name: 'R', fields }), references: [] };
  const original = { bytes: hex(`${prefix} 00 020a`), headers: [], file: { schema }, bare };
  await send({ ...TO, value: { kind: 'edited', text: '{"tries":1,"amount":5}', ...original } });
  expect((await sandboxRecords('notes'))[0].value).toEqual(hex(`${prefix} 02 020a`));
});

it('refuses to carry a schema id to where it means nothing, in one record or in many', async () => {
  const app = await setUpProducing({ a: kafka('unused', await startRegistry()) });
  const value = hex('0000000005 0202 0801');
  const origin = { connectionId: 'a', topic: 'notes', plain: [] };
  const refusal = 'Schema id 5 in the value means nothing at sandbox';
  await expect(app.send({ ...TO, origin, value: { kind: 'bytes', bytes: value } })).rejects.toThrow(refusal);
  const edited = { kind: 'edited', text: '{"id":2}', bytes: value, headers: [] };
  await expect(app.send({ ...TO, origin, value: edited })).rejects.toThrow(refusal);
  expect(await (await app.fixRecords([{ value }])).refusals(TO)).toEqual([expect.stringContaining(refusal)]);

  const set = await app.fixRecords([{ value: hex('0801'), headers: [['__value_schema_id', hex('0000000005 0202')]] }]);
  expect(await set.preview({ ...TO, dropHeaders: ['__value_schema_id'] })).toMatchObject({
    refusals: [],
    warnings: [{ message: 'Without __value_schema_id, no consumer can find the schema of the values.' }],
  });
});
