import { execFileSync } from 'node:child_process';
import { expect, it, onTestFinished } from 'vitest';
import { startProxy } from './testing/proxy.ts';
import { BROKER, numbered, readAll, uniqueTopic } from './testing/reading.ts';
import { setUpJavaClient } from './testing/topics.ts';
import { createKafkaWriter } from './writer.ts';

const PRODUCE = 0;
const { java, newTopic } = setUpJavaClient();

function openWriter(bootstrap = BROKER, patienceMillis = undefined) {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  return { controller, ...createKafkaWriter({ kind: 'kafka', bootstrap }, controller.signal, patienceMillis) };
}

const bytes = (text) => (text === null ? null : Buffer.from(text));
const record = (key, value, more = {}) => ({ key: bytes(key), value: bytes(value), ...more });

function kcatLines(topic, format) {
  const options = ['-C', '-b', BROKER, '-t', topic, '-e', '-q', '-X', 'check.crcs=true', '-f', `${format}\n`];
  return execFileSync('kcat', options, { encoding: 'utf8', maxBuffer: 2 ** 26 })
    .split('\n')
    .slice(0, -1);
}

it('keeps null, empty, timestamps and headers as they were given', async () => {
  const topic = await newTopic();
  const headers = [
    ['b', bytes('1')],
    ['a', null],
    ['b', bytes('é')],
  ];
  await openWriter().write(topic, [
    record('k', 'v', { timestamp: 1_700_000_000_000, headers }),
    record('k', null, { timestamp: 0 }),
    record(null, '', { timestamp: 999 }),
    record('', 'x', { timestamp: 1_700_000_000_064 }),
  ]);
  expect(kcatLines(topic, '%K %k|%S %s|%T|%h')).toEqual([
    '1 k|1 v|1700000000000|b=1,a=NULL,b=é',
    '1 k|-1 |0|',
    '-1 |0 |999|',
    '0 |1 x|1700000000064|',
  ]);
});

it("puts each key where Kafka's Java producer does", async () => {
  const topic = await newTopic(7);
  const keys = ['', ...numbered(300).map((n) => `${'é€x'.repeat(n % 5)}${n}`)];
  await java.send(
    topic,
    keys.map((key) => ({ key, value: 'java' })),
  );
  await openWriter().write(
    topic,
    keys.map((key) => record(key, 'riffle')),
  );
  const lines = kcatLines(topic, '%s %p %k');
  const placesBy = (writer) => lines.filter((line) => line.startsWith(writer)).map((line) => line.slice(writer.length));
  expect(placesBy('java')).toHaveLength(keys.length);
  expect(placesBy('riffle').sort()).toEqual(placesBy('java').sort());
});

it('creates a topic only when asked to, compacted for a table', async () => {
  const [stream, table] = [uniqueTopic(), uniqueTopic()];
  await expect(openWriter().prepare(stream)).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });
  await expect(openWriter().write(stream, [record('k', 'v')])).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });
  await expect(openWriter().prepare('a b', 'stream')).rejects.toThrow('not a valid name');
  await expect(openWriter().prepare('__transaction_state', 'stream')).rejects.toThrow('not a valid name');
  expect(await java.topics()).not.toContain(stream);

  const writer = openWriter();
  await writer.prepare(stream, 'stream');
  await writer.prepare(table, 'table');
  await openWriter().prepare(stream, 'table');
  await writer.write(stream, [record(null, 'v')]);
  expect(kcatLines(stream, '%s')).toEqual(['v']);
  await expect(writer.write(table, [record(null, 'v')])).rejects.toThrow('a compacted topic');
});

it("stays within a topic's size limit, in order, and names a record that is past it", async () => {
  const topic = await newTopic(1, { 'max.message.bytes': 5000 });
  const writer = openWriter();
  const values = numbered(3000, '', 500);
  await Promise.all(
    [values.slice(0, 2500), values.slice(2500)].map((part) =>
      writer.write(
        topic,
        part.map((value) => record('k', value)),
      ),
    ),
  );
  await expect(writer.write(topic, [record('k', 'x'.repeat(6000))])).rejects.toThrow(/record of 6,0\d\d bytes is too/);
  await expect(writer.write(topic, [record('k', 'after the gap')])).rejects.toThrow('too large');
  expect(kcatLines(topic, '%s')).toEqual(values);
});

it.each([
  [Date.now() + 86_400_000, "too far from the broker's clock"],
  [-5, 'cannot have the timestamp -5'],
])('explains a refused timestamp', async (timestamp, message) => {
  const topic = await newTopic();
  await expect(openWriter().write(topic, [record('k', 'v', { timestamp })])).rejects.toThrow(message);
  expect(kcatLines(topic, '%s')).toEqual([]);
});

it('stores a record once when its acknowledgement is lost', async () => {
  const topic = await newTopic(3);
  const proxy = await startProxy();
  let replies = 0;
  proxy.onReply = (apiKey) => (apiKey === PRODUCE && replies++ % 2 === 0 ? 0 : undefined);
  const writer = openWriter(proxy.address);
  for (const round of numbered(3)) {
    await writer.write(
      topic,
      numbered(9).map((key) => record(key, `${round}.${key}`)),
    );
  }
  expect(replies).toBe(3);
  expect(kcatLines(topic, '%s').sort()).toEqual(numbered(3).flatMap((round) => numbered(9, `${round}.`)));
});

it('gives up on a cluster that stays away, and at once when aborted', async () => {
  const topic = await newTopic();
  const proxy = await startProxy();
  const [hasty, patient] = [openWriter(proxy.address, 200), openWriter(proxy.address)];
  await Promise.all([hasty.prepare(topic), patient.prepare(topic)]);
  proxy.down = true;
  proxy.dropAll();
  const waiting = patient.write(topic, [record('k', 'v')]);
  await expect(hasty.write(topic, [record('k', 'v')])).rejects.toThrow(`Gave up writing to "${topic}"`);
  patient.controller.abort(new Error('Turned off'));
  await expect(waiting).rejects.toThrow('Turned off');
  expect((await readAll(topic)).records).toEqual([]);
});
