import { expect, it } from 'vitest';
import { framed } from '../decoding/testing/decoding.ts';
import { query } from '../engine/testing/query.ts';
import { faultyProxy } from '../network/testing/faulty-proxy.ts';
import { openRegistry } from './client.ts';
import { registryForTest, testSignal } from './testing/double.ts';

const ORDER = { type: 'record', name: 'Order', fields: [{ name: 'id', type: 'long' }] };
const LIVE = { range: { from: { kind: 'start' }, to: { kind: 'live' } } };

async function setUp() {
  const { double } = await registryForTest();
  const proxy = await faultyProxy(double.url);
  const registry = openRegistry({ kind: 'kafka', bootstrap: 'unused:1', registry: { url: proxy.url } });
  const { id } = double.register('t-value', ORDER);
  return { double, proxy, registry, id, records: ['02', '04'].map((rest) => ({ value: framed(id, rest) })) };
}

it.each([
  ['cut', 0],
  ['cut', 200],
  ['rubbish', 0],
])('loses no record of a bounded query to one %s after %i bytes', async (kind, after) => {
  const { proxy, registry, records } = await setUp();
  proxy.faults.push({ kind, after });
  const { rows, counts } = await query('SELECT id FROM t;', records, { registry });
  expect([rows, counts.undecodable, proxy.struck]).toEqual([[[1], [2]], 0, 1]);
});

it('counts the records of a bounded query as undecodable while the answers are rubbish', async () => {
  const { double, registry, records } = await setUp();
  double.misbehave({ status: 200, body: '<p>Sign in' });
  const { rows, problems } = await query('SELECT * FROM t;', records, { registry });
  expect([rows, problems.map(({ cause }) => cause)]).toEqual([
    [],
    Array(2).fill(expect.stringContaining('did not answer as a')),
  ]);
});

it('has a live query wait out rubbish, and then go past a record that no answer can mend', async () => {
  const { double, registry, records, id } = await setUp();
  double.misbehave({ status: 200, body: '<p>Sign in' }, 1);
  const all = [{ value: framed(id, '02 ffff') }, ...records];
  const { rows, counts } = await query('SELECT id FROM t;', all, { registry, request: LIVE });
  expect([rows, counts.undecodable]).toEqual([[[1], [2]], 1]);
}, 15_000);

it("has a live query wait for its keys' schema too", async () => {
  const { double, registry } = await setUp();
  const key = framed(double.register('t-key', '"string"').id, '02 6b');
  double.misbehave({ status: 200, body: '<p>Sign in' }, 1);
  const { rows, counts } = await query('SELECT ROWKEY, n FROM t;', [{ key, value: '{"n":1}' }], {
    registry,
    request: LIVE,
  });
  expect([rows, counts.undecodable]).toEqual([[['k', 1]], 0]);
});

it('asks for none of too many references', async () => {
  const { double, registry } = await setUp();
  const references = Array.from({ length: 1001 }, (_, n) => ({ name: `r${n}`, subject: `s${n}`, version: 1 }));
  double.misbehave({ status: 200, body: { schema: '"int"', subject: 's', references } }, 1);
  await expect(registry.schema(1, undefined, testSignal())).rejects.toMatchObject({ code: 'LIMIT' });
  expect(double.requests).toHaveLength(1);
});
