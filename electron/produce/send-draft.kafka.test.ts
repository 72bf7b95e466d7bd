import { expect, it, onTestFinished } from 'vitest';
import { startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { startProxy } from '../kafka/testing/proxy.ts';
import { readBack } from '../kafka/testing/read-back.ts';
import { BROKER } from '../kafka/testing/reading.ts';
import { setUpJavaClient } from '../kafka/testing/topics.ts';
import { bytes, hex, kafka, NULL, setUpProducing, typed } from './testing/producing.ts';

const PRODUCE = 0;
const { java, newTopic } = setUpJavaClient();

const UUID = '123e4567-e89b-12d3-a456-426614174000';
const PRICE = { type: 'bytes', logicalType: 'decimal', precision: 30, scale: 2 };
const AVRO = {
  type: 'record',
  name: 'Order',
  fields: [
    { name: 'id', type: 'long' },
    { name: 'price', type: PRICE },
  ],
};
const PROTO = 'syntax = "proto3"; message A { string a = 1; } message B { message C { int64 id = 1; } }';
const ORDER = '{"id": 9007199254740993, "price": 12.34}';
const ORDER_BYTES = '8280808080808020 04 04d2';

it('writes the exact bytes of each format', async () => {
  const registry = await startRegistryDouble();
  onTestFinished(() => registry.stop());
  const { guid } = registry.register('avro', AVRO, { id: 7 });
  registry.register('avro', '"string"', { id: 8 });
  registry.register('proto', PROTO, { id: 9, schemaType: 'PROTOBUF' });
  registry.register('json', { type: 'object' }, { id: 10, schemaType: 'JSON' });
  const subject = (name, more) => ({ kind: 'registry', subject: name, version: 1, framing: 'prefix', ...more });
  const file = { kind: 'file', name: 'a.avsc', schema: { type: 'AVRO', text: JSON.stringify(AVRO), references: [] } };
  const connect = '{"type":"bytes","name":"org.apache.kafka.connect.data.Decimal","parameters":{"scale":"2"}}';
  const asTyped = '{ "n": 9007199254740993,\r\n "d": 1.10 }\n';
  const cases = [
    [NULL, null],
    [typed('', 'text'), bytes('')],
    [typed('null', 'text'), bytes('null')],
    [typed(' é\r\n"', 'text'), bytes(' é\r\n"')],
    [typed(asTyped, 'json'), bytes(asTyped)],
    [typed('-2', 'int32'), hex('fffffffe')],
    [typed(' 9007199254740993\n', 'int64'), hex('0020000000000001')],
    [typed('1.5', 'float'), hex('3fc00000')],
    [typed('-Infinity', 'double'), hex('fff0000000000000')],
    [typed(UUID, 'uuid'), bytes(UUID)],
    [typed(UUID, 'uuidBytes'), hex(UUID.replaceAll('-', ''))],
    [typed('0x00 ff\n10', 'hex'), hex('00ff10')],
    [typed('{"n": 9007199254740993}', 'jsonInString'), bytes('"{\\"n\\":9007199254740993}"')],
    [typed('12.34', { kind: 'connect', schema: connect }), bytes(`{"schema":${connect},"payload":"BNI="}`)],
    [typed(ORDER, file), hex(ORDER_BYTES)],
    [typed(ORDER, subject('avro')), hex(`0000000007 ${ORDER_BYTES}`)],
    [typed('"hi"', subject('avro', { version: 'latest' })), hex('0000000008 046869')],
    [typed('{"a":"x"}', subject('proto')), hex('0000000009 00 0a0178')],
    [
      typed('{"id":9007199254740993}', subject('proto', { message: 'B.C' })),
      hex('0000000009 040200 088180808080808010'),
    ],
    [typed('{"d":1.10}', subject('json')), Buffer.concat([hex('000000000a'), bytes('{"d":1.10}')])],
    [{ kind: 'bytes', bytes: new Uint8Array([0xc3, 0x28]) }, hex('c328')],
  ];
  const topic = await newTopic();
  const { send } = await setUpProducing({ a: kafka(BROKER, registry) });
  for (const [index, [payload]] of cases.entries()) {
    const position = await send({ connectionId: 'a', topic, key: payload, value: payload });
    expect(position).toEqual({ partition: 0, offset: String(index) });
  }
  expect(readBack(topic).map(({ key, value }) => [key, value])).toEqual(cases.map(([, sent]) => [sent, sent]));

  const framedByHeader = await setUpProducing({ a: kafka(BROKER, registry) });
  const set = await framedByHeader.fixText(ORDER, { value: subject('avro', { framing: 'header' }) }, 'a');
  await set.start({ connectionId: 'a', topic });
  await framedByHeader.stopped();
  expect(readBack(topic).at(-1)).toMatchObject({
    value: hex(ORDER_BYTES),
    headers: `__value_schema_id=\x01${hex(guid.replaceAll('-', '')).toString('latin1')}`,
  });
  expect(registry.requests.filter((request) => !request.startsWith('GET '))).toEqual([]);
});

it("keeps headers in order, takes a partition and a time, and by default goes where Java's producer does", async () => {
  const topic = await newTopic(5);
  const { send, gate } = await setUpProducing({ a: kafka() });
  const to = { connectionId: 'a', topic };
  await java.send(topic, [{ key: 'customer-17', value: 'java' }]);
  const [{ partition }] = readBack(topic);
  expect(await send({ ...to, key: typed('customer-17', 'text') })).toEqual({ partition, offset: '1' });

  const other = (partition + 1) % 5;
  const headers = [
    { name: 'b', format: 'text', text: '1' },
    { name: 'a', format: 'null', text: 'ignored' },
    { name: 'b', format: 'hex', text: 'ff fe' },
    { name: 'c', format: 'text', text: '' },
  ];
  await send({ ...to, key: typed('customer-17', 'text'), headers, partition: other, timestamp: 1_700_000_000_123 });
  await expect(send({ ...to, partition: 5 })).rejects.toThrow('has partitions 0 to 4, and not 5');
  await expect(send({ ...to, topic: `${topic}-typo` })).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });
  gate.set('a', false);
  await expect(send(to)).rejects.toMatchObject({ code: 'WRITES_OFF' });
  const stored = readBack(topic);
  expect(stored).toHaveLength(3);
  expect(stored.find((record) => record.partition === other)).toMatchObject({
    timestamp: 1_700_000_000_123,
    headers: 'b=1,a=NULL,b=\xff\xfe,c=',
  });
});

it('gives the offset of a record whose acknowledgement is lost, and stores it once', async () => {
  const topic = await newTopic();
  await java.send(topic, [{ value: 'earlier' }]);
  const proxy = await startProxy();
  proxy.onReply = (apiKey) => (apiKey === PRODUCE ? 0 : undefined);
  const { send } = await setUpProducing({ a: kafka(proxy.address) });
  expect(await send({ connectionId: 'a', topic, value: typed('v', 'text') })).toEqual({ partition: 0, offset: '1' });
  expect(readBack(topic).map(({ value }) => String(value))).toEqual(['earlier', 'v']);
});

it("starts a new record from the subject, message and framing of the topic's newest, or its envelope", async () => {
  const registry = await startRegistryDouble();
  onTestFinished(() => registry.stop());
  registry.register('acme.C', PROTO, { id: 9, schemaType: 'PROTOBUF' });
  const topic = await newTopic();
  const key = '{"schema":{"type":"int64"},"payload":1}';
  await java.send(topic, [{ key, value: hex('0801'), headers: [['__value_schema_id', hex('0000000009 040200')]] }]);
  const { encodings } = await setUpProducing({ a: kafka(BROKER, registry) });
  expect(await encodings({ connectionId: 'a', topic })).toEqual({
    key: { kind: 'connect', schema: '{"type":"int64"}' },
    value: { kind: 'registry', subject: 'acme.C', version: 'latest', message: 'B.C', framing: 'header' },
  });
});
