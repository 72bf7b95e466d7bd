import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { METADATA, startProxy } from '../../kafka/testing/proxy.ts';
import { readBack } from '../../kafka/testing/read-back.ts';
import { numbered } from '../../kafka/testing/reading.ts';
import { setUpJavaClient } from '../../kafka/testing/topics.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';
import { hex, kafka, setUpProducing } from '../testing/producing.ts';

const PRODUCE = 0;
const DAY = 86_400_000;
const { java, newTopic } = setUpJavaClient();

/** In four writes, at the rate below. */
const RECORDS = numbered(400).map((value) => ({ value, partition: Number(value) % 2, timestamp: 1000 }));
const RATE = { recordsPerSecond: 1000 };
const IN_ORDER = RECORDS.toSorted((a, b) => a.partition - b.partition).map(({ value }) => value);
const values = (topic) => readBack(topic).map(({ value }) => String(value));

/** A job whose second write reaches the broker, which then goes away without an answer. */
async function interruptedJob() {
  const topic = await newTopic(2);
  const proxy = await startProxy();
  const connections = { a: kafka(proxy.address) };
  const app = await setUpProducing(connections);
  const asKilled = tempFolder();
  const seen = { writes: 0 };
  proxy.onReply = (apiKey) => {
    if (apiKey !== PRODUCE || ++seen.writes !== 2) return undefined;
    cpSync(app.jobsFolder, asKilled, { recursive: true });
    proxy.down = true;
    proxy.dropAll();
    return 0;
  };
  const set = await app.fixRecords(RECORDS);
  await set.start({ connectionId: 'a', topic, ...RATE });
  expect(await app.stopped()).toMatchObject({ phase: { kind: 'interrupted' }, sent: 100, inFlight: 100 });
  proxy.down = false;
  return { topic, proxy, connections, app, id: set.id, asKilled, seen };
}

it('copies records byte for byte, without the aborted ones and the dropped headers', async () => {
  const topic = await newTopic(3);
  const app = await setUpProducing({ a: kafka() });
  const headers = [
    ['b', '1'],
    ['error', 'boom'],
    ['a', null],
    ['b', hex('ff')],
  ];
  const set = await app.fixRecords([
    { partition: 2, timestamp: 5, key: hex('c328'), value: hex('00ff'), headers },
    { partition: 2, value: 'ghost', aborted: true },
    { partition: 2, timestamp: 0, key: '', value: null },
    { partition: 0, timestamp: 7, key: null, value: '' },
  ]);
  expect(set.summary).toMatchObject({
    count: 3,
    aborted: 1,
    partitions: [
      { partition: 0, count: 1 },
      { partition: 2, count: 2 },
    ],
    times: { earliest: 0, latest: 7 },
    headerNames: ['a', 'b', 'error'],
  });
  await set.start({ connectionId: 'a', topic, dropHeaders: ['error'] });
  expect(await app.stopped()).toMatchObject({ phase: { kind: 'done' }, sent: 3 });
  expect(readBack(topic)).toEqual([
    { partition: 0, offset: 0, timestamp: 7, key: null, value: hex(''), headers: '' },
    { partition: 2, offset: 0, timestamp: 5, key: hex('c328'), value: hex('00ff'), headers: 'b=1,a=NULL,b=\xff' },
    { partition: 2, offset: 1, timestamp: 0, key: hex(''), value: null, headers: '' },
  ]);
  expect(readdirSync(app.jobsFolder)).toEqual([]);
});

it('finds what the destination would refuse or delete before anything is sent', async () => {
  const app = await setUpProducing({ a: kafka() });
  const strict = await newTopic(2, {
    'cleanup.policy': 'compact',
    'max.message.bytes': 1000,
    'message.timestamp.before.max.ms': DAY,
  });
  const set = await app.fixRecords([
    { key: 'k', value: 'x'.repeat(900), partition: 3, timestamp: Date.now() - 2 * DAY },
    { key: 'k', headers: [['trace', 'x'.repeat(2000)]], timestamp: Date.now() + DAY },
    { key: null },
  ]);
  const to = { connectionId: 'a', topic: strict };
  expect(await set.refusals(to)).toEqual([
    expect.stringContaining('has partitions 0 to 1, and not 3'),
    expect.stringContaining('without a key. There is one at partition 0, offset 2'),
    expect.stringContaining('message.timestamp.before.max.ms'),
    expect.stringContaining('message.timestamp.after.max.ms'),
    expect.stringMatching(/record at partition 0, offset 1 has 2,0\d\d bytes, and .* at most 1,000/),
  ]);
  expect(await set.refusals({ ...to, partitions: 'key', timestamps: 'now', dropHeaders: ['trace'] })).toHaveLength(1);
  await expect(set.start(to)).rejects.toThrow('have not passed the preview');
  expect(readBack(strict)).toEqual([]);

  const brief = await newTopic(1, { 'retention.ms': DAY });
  const { warnings } = await set.preview({ ...to, topic: brief, partitions: 0 });
  expect(warnings).toMatchObject([{ message: expect.stringContaining('Some records are past the retention') }]);
});

it('goes on after the broker was away, without sending the unanswered batch again', async () => {
  const { topic, app, id, seen } = await interruptedJob();
  await java.send(topic, [{ value: 'another producer', partition: 1 }]);
  app.resends.resume(id);
  expect(await app.stopped()).toMatchObject({ phase: { kind: 'done' }, sent: 400, unverified: 0 });
  expect(values(topic).filter((value) => value !== 'another producer')).toEqual(IN_ORDER);
  // So it does not matter whether the broker still remembers the producer.
  expect(seen.writes).toBe(4);
});

it('goes on from what a killed app had saved, and only when asked', async () => {
  const { topic, connections, id, asKilled } = await interruptedJob();
  const restarted = await setUpProducing(connections, asKilled);
  expect(restarted.status()).toMatchObject({ id, phase: { kind: 'interrupted' }, sent: 100, count: 400 });
  restarted.gate.set('a', false);
  restarted.resends.resume(id);
  expect((await restarted.stopped()).phase.error.code).toBe('WRITES_OFF');
  restarted.gate.set('a', true);
  restarted.resends.resume(id);
  expect((await restarted.stopped()).phase.kind).toBe('done');
  expect(values(topic)).toEqual(IN_ORDER);
});

it('sends a batch again that never arrived', async () => {
  const topic = await newTopic(2);
  const proxy = await startProxy();
  const app = await setUpProducing({ a: kafka(proxy.address) });
  const set = await app.fixRecords(RECORDS);
  await set.start({ connectionId: 'a', topic, recordsPerSecond: 500 });
  proxy.onReply = (apiKey) => {
    if (apiKey !== PRODUCE) return undefined;
    proxy.down = true;
    setImmediate(proxy.dropAll);
  };
  expect(await app.stopped()).toMatchObject({ sent: 50, inFlight: 50 });
  expect(values(topic)).toHaveLength(50);
  Object.assign(proxy, { down: false, onReply() {} });
  app.resends.resume(set.id);
  await app.stopped();
  expect(values(topic)).toEqual(IN_ORDER);
});

it('leaves a repeat for the broker to drop, and says so, where the log cannot show the batch', async () => {
  const { topic, app, id, seen } = await interruptedJob();
  await java.deleteRecords(topic, 0, 100);
  app.resends.resume(id);
  expect(await app.stopped()).toMatchObject({ phase: { kind: 'done' }, unverified: 50 });
  expect(values(topic)).toEqual(IN_ORDER.slice(100));
  expect(seen.writes).toBe(5);
});

it('does not go on in another cluster, or in a topic that was created again', async () => {
  const { topic, proxy, app, id } = await interruptedJob();
  const { clusterId } = JSON.parse(readFileSync(join(app.jobsFolder, id, 'job.json'), 'utf8'));
  proxy.onReply = (apiKey, frame) => void (apiKey === METADATA && frame.write('other', frame.indexOf(clusterId)));
  app.resends.resume(id);
  expect((await app.stopped()).phase.error.message).toBe('a now leads to another cluster than when this job began.');
  expect(values(topic)).toHaveLength(200);

  proxy.onReply = () => undefined;
  await java.deleteTopic(topic);
  await vi.waitFor(() => java.createTopic(topic, 2), { timeout: 10_000 });
  await vi.waitFor(
    async () => {
      app.resends.resume(id);
      expect((await app.stopped()).phase.error.message).toContain('no longer has the records that were sent');
    },
    { timeout: 10_000 },
  );
  expect(values(topic)).toEqual([]);
});

it('stops when writes go off, pauses, and can be cancelled', async () => {
  const topic = await newTopic(2);
  const app = await setUpProducing({ a: kafka() });
  const set = await app.fixRecords(RECORDS);
  const progress = (beyond) => vi.waitUntil(() => app.status().sent > beyond, { timeout: 20_000, interval: 5 });
  await set.start({ connectionId: 'a', topic, partitions: 1, recordsPerSecond: 10 });
  await progress(0);
  app.gate.set('a', false);
  const { phase, sent, inFlight } = await app.stopped();
  expect(phase.error.code).toBe('WRITES_OFF');

  app.gate.set('a', true);
  app.resends.resume(set.id);
  await progress(sent + inFlight);
  await app.resends.pause(set.id);
  expect((await setUpProducing({}, app.jobsFolder)).status()).toEqual(app.status());
  await app.resends.discard(set.id);
  expect(app.status()).toMatchObject({ phase: { kind: 'cancelled' }, inFlight: 0 });
  expect(values(topic)).toEqual(numbered(app.status().sent));
  expect(readdirSync(app.jobsFolder)).toEqual([]);
});
