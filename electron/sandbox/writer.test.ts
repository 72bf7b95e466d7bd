import { expect, it } from 'vitest';
import { recordsOf } from '../kafka/testing/reading.ts';
import { lowerLimit } from '../results/testing/limits.ts';
import { openSource, openWriter } from '../sources/registry.ts';
import { WrittenStore } from './written-store.ts';

const SANDBOX = { kind: 'sandbox' };
const { signal } = new AbortController();
const numbers = (from, to) => Array.from({ length: to - from }, (_, index) => from + index);
const record = (n) => ({ key: null, value: Buffer.from(String(n).padEnd(600)), timestamp: n * 10 });

async function setUp() {
  const store = new WrittenStore();
  const [source, writer] = [await openSource(SANDBOX, store), await openWriter(SANDBOX, store, signal)];
  await writer.prepare('out', 'stream');
  const open = (range) =>
    source.read({ topic: 'out', range: { from: { kind: 'start' }, to: { kind: 'present' }, ...range } }, signal);
  return { source, writer, open };
}

async function drain(read) {
  const records = [];
  for (let batches = await read.poll(new Set()); batches; batches = await read.poll(new Set())) {
    records.push(...batches.flatMap(recordsOf));
  }
  return records;
}

it('lists a written topic, and gives back its records as they were', async () => {
  const { source, writer, open } = await setUp();
  const headers = [
    ['é', Buffer.from([255])],
    ['é', null],
  ];
  await writer.write('out', [
    { key: Buffer.from('k'), value: null, timestamp: 0, headers },
    { key: null, value: Buffer.alloc(0), timestamp: 5 },
  ]);
  expect(await source.listTopics(signal)).toContainEqual({ name: 'out', partitions: 1, internal: false });
  expect(await drain(await open())).toEqual([
    {
      partition: 0,
      offset: 0n,
      timestamp: 0,
      key: 'k',
      value: null,
      headers: [
        ['é', 'ÿ'],
        ['é', null],
      ],
    },
    { partition: 0, offset: 1n, timestamp: 5, key: null, value: '', headers: [] },
  ]);
});

it.each([
  [{}, 0, 4500],
  [{ from: { kind: 'end' } }, 0, 0],
  [{ from: { kind: 'newest', count: 600 } }, 3900, 4500],
  [{ from: { kind: 'newest', count: 5 }, to: { kind: 'time', time: 100 } }, 5, 10],
  [{ from: { kind: 'time', time: 12_345 } }, 1235, 4500],
  [{ from: { kind: 'offset', offset: '999' }, to: { kind: 'offset', offset: '3001' } }, 999, 3001],
  [{ from: { kind: 'offset', offset: '9000' } }, 0, 0],
])('reads the range %j', async (range, from, to) => {
  const { writer, open } = await setUp();
  await writer.write('out', numbers(0, 4500).map(record));
  const read = await open(range);
  await writer.write('out', [record(4500)]);
  const records = await drain(read);
  expect(records.map(({ offset, value }) => [Number(offset), Number(value)])).toEqual(
    numbers(from, to).map((n) => [n, n]),
  );
});

it('follows a topic that is being written', async () => {
  const { writer, open } = await setUp();
  const read = await open({ to: { kind: 'live' } });
  expect(await read.poll(new Set())).toMatchObject([{ count: 0, atEnd: true }]);
  await writer.write('out', [record(7)]);
  expect((await read.poll(new Set())).flatMap(recordsOf)).toMatchObject([{ offset: 0n, timestamp: 70 }]);
});

it('refuses its own topics, unknown ones, and more than its limit', async () => {
  const { writer, open } = await setUp();
  await expect(writer.prepare('orders', 'stream')).rejects.toThrow('makes the records of "orders" itself');
  await expect(writer.write('outt', [record(1)])).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });
  await expect(writer.prepare('..', 'table')).rejects.toThrow('not a valid name');
  lowerLimit('sandboxWrites', 1500);
  await writer.write('out', [record(1)]);
  await expect(writer.write('out', [record(2)])).rejects.toMatchObject({ code: 'LIMIT' });
  expect(await drain(await open())).toHaveLength(1);
});
