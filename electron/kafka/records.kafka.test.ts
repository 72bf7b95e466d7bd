import { randomBytes } from 'node:crypto';
import { describe, expect, it, vi } from 'vitest';
import { checkKafka } from './check.ts';
import { BROKER, kcat, numbered, openRead, readAll, uniqueTopic } from './testing/reading.ts';
import { records, setUpJavaClient } from './testing/topics.ts';

const { java, newTopic } = setUpJavaClient();

describe.each(['none', 'gzip', 'snappy', 'lz4', 'zstd'])('compression %s', (codec) => {
  // Batches of many blocks, one of them incompressible, and then a batch of one small record.
  const values = [...numbered(6000, 'value ', 150), randomBytes(150_000).toString('base64')];

  it("reads what Java's producer wrote", async () => {
    const topic = await newTopic();
    const producer = await java.producer({ 'compression.type': codec, 'batch.size': 400_000, 'linger.ms': 100 });
    await producer.send(topic, records(values));
    await producer.send(topic, records(['last']));
    expect((await readAll(topic)).values()).toEqual([...values, 'last']);
  });

  it('reads what librdkafka wrote', async () => {
    const topic = await newTopic();
    kcat(topic, values, '-X', `compression.codec=${codec}`);
    kcat(topic, ['last'], '-X', `compression.codec=${codec}`);
    expect((await readAll(topic)).values()).toEqual([...values, 'last']);
    const middle = await readAll(topic, {
      from: { kind: 'offset', offset: '77' },
      to: { kind: 'offset', offset: '79' },
    });
    expect(middle.values()).toEqual(values.slice(77, 79));
  });
});

it('keeps null apart from empty, every byte, headers in order, and timestamps that go backwards', async () => {
  const topic = await newTopic();
  const binary = Buffer.from([0, 0xff, 0xc3, 0x28]);
  const headers = [
    ['b', '1'],
    ['é', null],
    ['b', ''],
    ['', binary],
  ] as const;
  await java.send(
    topic,
    [
      { key: null, value: '', timestamp: 1_700_000_000_000 },
      { key: '', value: null, timestamp: 5 },
      { key: binary, value: 'null', timestamp: 1_600_000_000_000, headers },
    ].map((record) => ({ ...record, partition: 0 })),
  );

  expect((await readAll(topic)).records).toEqual([
    { partition: 0, offset: 0n, timestamp: 1_700_000_000_000, key: null, value: '', headers: [] },
    { partition: 0, offset: 1n, timestamp: 5, key: '', value: null, headers: [] },
    {
      partition: 0,
      offset: 2n,
      timestamp: 1_600_000_000_000,
      key: '\0\xff\xc3(',
      value: 'null',
      headers: [...headers.slice(0, 3), ['', '\0\xff\xc3(']],
    },
  ]);
});

it("gives the broker's time where the topic asks for it", async () => {
  const topic = await newTopic(1, { 'message.timestamp.type': 'LogAppendTime' });
  const before = Date.now();
  await java.send(topic, [{ value: 'a', timestamp: 1000 }]);
  expect((await readAll(topic)).records[0].timestamp).toBeGreaterThanOrEqual(before);
});

it('reads a 20 MB record among small ones, in a partition that is not the first', async () => {
  const topic = await newTopic(3, { 'max.message.bytes': 30_000_000 });
  const large = 'x'.repeat(20_000_000);
  const small = numbered(5000, '', 200);
  kcat(topic, small, '-p', '0');
  const producer = await java.producer({ 'max.request.size': 30_000_000 });
  await producer.send(topic, records(['before', large, 'after'], 2));
  const lengths = (await readAll(topic)).values().map((value) => value?.length);
  expect(lengths).toEqual([...small, 'before', large, 'after'].map((value) => value.length));
});

it('covers many one-record batches with one RecordBatch', async () => {
  const topic = await newTopic();
  kcat(topic, numbered(300), '-X', 'batch.num.messages=1');
  const { read } = await openRead(topic);
  expect(await read.poll(new Set())).toMatchObject([{ count: 300, atEnd: true }]);
  expect(await read.poll(new Set())).toBeUndefined();
});

describe('transactions', () => {
  const transactional = () => java.producer({ 'transactional.id': uniqueTopic(), 'compression.type': 'lz4' });
  /** Markers are written after the producer has been answered. */
  const settled = (topic: string) => vi.waitFor(async () => expect((await readAll(topic)).notices).toEqual([]), 10_000);

  it('shows only what was committed, wherever the read starts', async () => {
    const topic = await newTopic();
    const [first, second] = [await transactional(), await transactional()];
    await first.begin();
    await second.begin();
    await first.send(topic, records(['aborted 1', 'aborted 2']));
    await second.send(topic, records(['a']));
    await java.send(topic, records(['b']));
    await first.send(topic, records(['aborted 3']));
    await first.abort();
    await first.begin();
    await first.send(topic, records(['c']));
    await first.commit();
    await second.commit();
    await second.begin();
    await second.send(topic, records(numbered(200, 'aborted')));
    await second.abort();
    await settled(topic);

    expect((await readAll(topic)).values()).toEqual(['a', 'b', 'c']);
    expect((await readAll(topic, { from: { kind: 'offset', offset: '4' } })).values()).toEqual(['c']);
    expect((await readAll(topic, { from: { kind: 'newest', count: 2 } })).values()).toEqual(['b', 'c']);
  });

  it('says that an open transaction holds back the end, and goes on live once it commits', async () => {
    const topic = await newTopic();
    const producer = await transactional();
    await java.send(topic, records(['a']));
    await producer.begin();
    await producer.send(topic, records(['b']));
    await java.send(topic, records(['c']));

    const bounded = await readAll(topic);
    expect(bounded.values()).toEqual(['a']);
    expect(bounded.notices).toEqual([expect.stringMatching(/open transaction.*partition 0, offsets 1 to 2/)]);

    const live = await openRead(topic, { to: { kind: 'live' } });
    await live.untilCaughtUp();
    expect(live.values()).toEqual(['a']);
    await producer.commit();
    await live.until(() => live.records.length >= 3);
    expect(live.values()).toEqual(['a', 'b', 'c']);
  });
});

it('lists topics and reads without making a topic or a group', async () => {
  const topic = await newTopic(3);
  await java.send(topic, records(['a']));
  const before = [await java.topics(), await java.groups()];

  const { source, controller } = await readAll(topic, { from: { kind: 'newest', count: 1 } });
  expect(await source.listTopics(controller.signal)).toContainEqual({ name: topic, partitions: 3, internal: false });
  expect(await checkKafka({ kind: 'kafka', bootstrap: BROKER }, controller.signal)).toMatchObject({
    kind: 'ok',
    brokers: 1,
    topics: before[0].filter((name) => !name.startsWith('__')).length,
  });
  for (const name of ['mistyped', 'not a name']) {
    await expect(readAll(name)).rejects.toMatchObject({
      code: 'UNKNOWN_TOPIC',
      message: expect.stringContaining(name),
    });
  }
  expect([await java.topics(), await java.groups()]).toEqual(before);
});
