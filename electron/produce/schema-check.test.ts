import { expect, it, onTestFinished } from 'vitest';
import { startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { openRegistry } from '../registry/client.ts';
import { checkSchemaIds } from './schema-check.ts';
import { SchemaIds } from './schema-ids.ts';
import { hex, kafka } from './testing/producing.ts';

const record = (name, type = 'string') => ({ type: 'record', name, fields: [{ name: 'f', type }] });
const framed = (id, payload = '0a 6869686968') => hex(`00 ${id.toString(16).padStart(8, '0')} ${payload}`);
const int64 = (number) => hex(number.toString(16).padStart(16, '0'));

async function setUp() {
  const doubles = { prod: await startRegistryDouble(), test: await startRegistryDouble() };
  onTestFinished(() => Promise.all(Object.values(doubles).map((double) => double.stop())));
  const { prod, test } = doubles;
  prod.register('same', record('Same'), { id: 1 });
  test.register('elsewhere', JSON.stringify(record('Same'), null, 2), { id: 1 });
  prod.register('orders', record('Order'), { id: 2 });
  test.register('users', record('User'), { id: 2 });
  const { guid } = prod.register('only', record('Only'), { id: 3 });
  prod.register('drift', record('Drift'), { id: 4 });
  test.register('drift', record('Drift', 'bytes'), { id: 4 });
  prod.register('keys', '"long"', { id: 7 });

  const clusters = { name: (id) => id, registry: (id) => openRegistry(kafka('unused', doubles[id])) };
  function check(payloads, { headers = [], side = 'value', from = 'prod', to = 'test', plain = [] } = {}) {
    const ids = new SchemaIds(side);
    for (const payload of payloads) ids.add(payload, headers);
    const journey = { origin: { connectionId: from, topic: 'dead', plain }, to: { connectionId: to, topic: 'live' } };
    return checkSchemaIds(clusters, ids, journey, new AbortController().signal).then(
      () => 'passes',
      ({ message }) => message,
    );
  }
  return { ...doubles, guid, check };
}

it('passes an id that means the same, and says what is wrong with any other', async () => {
  const { check } = await setUp();
  expect(await check([framed(1), null, Buffer.from('text')])).toBe('passes');
  expect(await check([framed(1), framed(2)])).toBe(
    'Schema id 2 in the value is the Avro schema "Order" at prod, but the Avro schema "User" at test.',
  );
  expect(await check([framed(3)], { side: 'key' })).toBe('Schema id 3 in the key is not in the registry of test.');
  expect(await check([framed(4)])).toContain('but another schema of that kind and name at test');
  expect(await check([framed(1)], { to: 'bare' })).toContain('means nothing at bare, which has no schema registry');
  expect(await check([framed(1)], { from: 'bare' })).toContain('cannot be compared with bare');
  expect(await check([framed(2)], { to: 'prod' })).toBe('passes');
});

it('checks an id that is in a header, and one among many records without', async () => {
  const { check, guid } = await setUp();
  const inHeader = (id) => ({ headers: [['__value_schema_id', id]] });
  expect(await check([hex('00')], inHeader(hex(`01${guid.replaceAll('-', '')}`)))).toContain(
    `${guid} in the value is not`,
  );
  expect(await check([hex('00')], inHeader(framed(2, '')))).toContain('"User" at test');
  expect(await check([...Array(50).fill(Buffer.from('{}')), framed(2)], { plain: ['value'] })).toContain('"User"');
});

it('tells a number from a framed key of eight bytes', async () => {
  const { check } = await setUp();
  const keys = { side: 'key' };
  expect(await check([int64(50_000_000), int64(1_700_000_000_000)], keys)).toBe('passes');
  expect(await check([framed(7, 'a09c01')], keys)).toContain('Schema id 7 in the key is not in');
  expect(await check([framed(7, 'a09c01'), framed(7, '000001')], keys)).toBe('passes');
  expect(await check([framed(7, 'a09c01')], { ...keys, plain: ['key'] })).toBe('passes');
  expect(await check([int64(50_000_000)], { ...keys, from: 'bare', to: 'other' })).toBe('passes');
});

it('asks nothing about plain bytes, some of which begin as a prefix does', async () => {
  const { check, prod } = await setUp();
  const payloads = Array.from({ length: 256 }, (_, first) => Buffer.alloc(20, 0x77).fill(first, 0, 1));
  expect(await check(payloads)).toBe('passes');
  expect(prod.requests).toEqual([]);
});

it('refuses when either registry cannot be asked', async () => {
  const { check, prod, test } = await setUp();
  test.misbehave({ status: 401 });
  expect(await check([framed(1)])).toContain('Schema id 1 in the value cannot be checked at test.');
  prod.misbehave({ status: 401 });
  expect(await check([int64(50_000_000)], { side: 'key' })).toContain('cannot be checked at prod.');
});

it('refuses more ids than it will look up, unless they are numbers', async () => {
  const { check } = await setUp();
  const ids = Array.from({ length: 1001 }, (_, n) => n + 1);
  expect(await check(ids.map((id) => framed(id)))).toContain('past the limit on schema ids in a resend');
  expect(await check(ids.map((id) => int64(id * 2 ** 24)))).toBe('passes');
});
