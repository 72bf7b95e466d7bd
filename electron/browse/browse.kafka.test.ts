import { expect, it, onTestFinished, vi } from 'vitest';
import { startRegistryDouble } from '../../e2e/doubles/registry.ts';
import { jsonRows, riffleQuery, startRiffle } from '../cli/testing/riffle.ts';
import { createKafkaSource } from '../kafka/source.ts';
import { METADATA, startProxy, WITHOUT_IDS } from '../kafka/testing/proxy.ts';
import { BROKER, kcat, numbered } from '../kafka/testing/reading.ts';
import { records, setUpJavaClient } from '../kafka/testing/topics.ts';
import { asBuffer } from '../sources/packed-records.ts';
import { unpackKept } from './kept-records.ts';
import { browseAll, searchFor, startBrowse } from './testing/browsing.ts';
import { findVolume } from './volume.ts';

const { java, newTopic } = setUpJavaClient();
const kafka = (settings = {}, patience?) =>
  createKafkaSource({ kind: 'kafka', bootstrap: BROKER, ...settings }, patience);
const read = (...args) => startRiffle('read', '--kafka', BROKER, ...args);
const hex = (digits) => Buffer.from(digits, 'hex');
const newest = (count) => ({ from: { kind: 'newest', count } });
const live = { to: { kind: 'live' } };

it('keeps null, empty, stray bytes and headers exact, from the broker to each reader', async () => {
  const topic = await newTopic();
  const headers = [
    ['a', '1'],
    ['nothing', null],
    ['a', hex('00ff')],
    ['é', ''],
  ];
  const sent = [
    { key: null, value: null, headers },
    { key: '', value: '' },
    { key: 'null', value: 'null' },
    { key: hex('c328'), value: hex('61ff62') },
    { key: '"é"\\', value: '{\r\n  "id": 9007199254740993,\n  "total": 1.10\n}' },
  ].map((record, index) => ({ headers: [], ...record, timestamp: 1000 + index }));
  await java.send(topic, sent);

  const { status, stdout } = await read(topic).ended;
  const line = (offset, fields, key, value) =>
    `{"partition":0,"offset":${offset},"timestamp":${1000 + offset},${fields},"keyFormat":"${key}","valueFormat":"${value}"}`;
  expect([status, ...stdout.split('\n')]).toEqual([
    0,
    line(
      0,
      '"key":null,"value":null,"headers":[["a","1"],["nothing",null],["a",{"$base64":"AP8="}],["é",""]]',
      'null',
      'null',
    ),
    line(1, '"key":"","value":"","headers":[]', 'text', 'text'),
    line(2, '"key":"null","value":"null","headers":[]', 'text', 'text'),
    line(3, '"key":{"$base64":"wyg="},"value":{"$base64":"Yf9i"},"headers":[]', 'bytes', 'bytes'),
    line(4, '"key":"\\"é\\"\\\\","value":{"id":9007199254740993,"total":1.10},"headers":[]', 'text', 'json'),
    '',
  ]);

  const { host, values } = await browseAll(kafka(), { topic });
  expect((await values()).slice(0, 4)).toEqual([null, '', 'null', { kind: 'bytes', hex: '61ff62' }]);
  const bytes = (field) => (field === null ? null : Buffer.from(field));
  expect(unpackKept(asBuffer(host.records(0, 5)))).toMatchObject(
    sent.map(({ key, value, headers }) => ({
      key: bytes(key),
      value: bytes(value),
      headers: headers.map(([name, content]) => [name, bytes(content)]),
    })),
  );
});

it('searches the names and values of headers, and none of the bytes that frame them', async () => {
  const topic = await newTopic();
  // A length of 33 is written as the letter B.
  await java.send(topic, [
    { key: 'A', value: 'C'.repeat(33), headers: [['x', 'D'.repeat(33)]] },
    { value: 'v', headers: [['trace', 't-17']] },
    { value: 'B' },
    { value: 'v', headers: [['cause', '{"class":"java\\/io"}']] },
  ]);
  const find = async (text) => (await browseAll(kafka(), { topic, search: searchFor(text) })).offsets();
  expect(await Promise.all(['B', 'trace', '-17', 'java/io'].map(find))).toEqual([[2], [1], [1], [3]]);
});

it('finds the end of a 20 MB record among small ones', async () => {
  const topic = await newTopic(1, { 'max.message.bytes': 30_000_000 });
  const producer = await java.producer({ 'max.request.size': 30_000_000 });
  await producer.send(topic, records(['a needle', `${'x'.repeat(20_000_000)}needle`, 'hay']));
  const { rows, host } = await browseAll(kafka(), { topic, search: searchFor('NEEDLE', { matchCase: false }) });
  expect((await rows()).map(({ shortened }) => shortened)).toEqual([undefined, [4]]);
  expect((await host.record(1)).value.cell).toHaveLength(20_000_006);
});

it('prints every record of a compressed topic that is long enough for a second thread to help', async () => {
  const topic = await newTopic();
  const lines = numbered(60_000, '', 1000);
  for (const [half, codec] of ['zstd', 'gzip'].entries())
    kcat(topic, lines.slice(half * 30_000, (half + 1) * 30_000), '-z', codec, '-X', 'batch.size=65536');
  const values = jsonRows((await read(topic).ended).stdout).map(({ value }) => value);
  expect(values.join() === lines.join()).toBe(true);
});

it('decodes as its options say, in a read and in a query', async () => {
  const topic = await newTopic();
  await java.send(topic, [{ key: 'abcd', value: '{}' }]);
  const format = ['--key-format', 'int32'];
  expect(jsonRows((await read(topic, ...format).ended).stdout)).toMatchObject([
    { key: 0x61626364, keyFormat: 'int32' },
  ]);
  const { stdout } = await riffleQuery('--kafka', BROKER, ...format, `SELECT ROWKEY AS k FROM \`${topic}\`;`);
  expect(jsonRows(stdout).map(Object.values)).toEqual([[0x61626364]]);
});

it('marks aborted and open transactions, on both sides of the last stable offset', async () => {
  const topic = await newTopic();
  const [brief, long] = [
    await java.producer({ 'transactional.id': `${topic}-a` }),
    await java.producer({ 'transactional.id': `${topic}-b` }),
  ];
  async function transact(producer, value, ending?) {
    await producer.begin();
    await producer.send(topic, records([value]));
    await producer[ending]?.();
  }
  await transact(brief, 'aborted early', 'abort');
  await transact(brief, 'committed early', 'commit');
  await transact(brief, 'committed last', 'commit');
  await transact(long, 'open');
  await transact(brief, 'aborted late', 'abort');
  await transact(brief, 'committed late', 'commit');
  // Beginning another waits for the last one's marker.
  await transact(brief, 'open too');

  const committed = await browseAll(kafka(), { topic });
  expect(await committed.values()).toEqual(['committed early', 'committed last']);
  expect(committed.status().browse.partitions).toMatchObject([{ position: '6', heldBack: { from: '6', to: '12' } }]);

  const fates = async (...args) =>
    jsonRows((await read(topic, '--uncommitted', ...args).ended).stdout).map((row) => row.transaction);
  expect(await fates()).toEqual(['aborted', undefined, undefined, 'open', 'aborted', undefined, 'open']);
  expect(await fates('--newest', '2', '--to', '8')).toEqual(['open', 'aborted']);

  const tail = startBrowse(kafka(), { topic, range: live, uncommitted: true });
  const marks = async () =>
    (await tail.rows()).map(({ origin }) => (origin.aborted ? 'x' : origin.openTransaction ? '?' : '.')).join('');
  await expect.poll(marks, { timeout: 10_000 }).toBe('x..?x.?');
  await long.abort();
  await brief.commit();
  await expect.poll(marks, { timeout: 10_000 }).toBe('x..xx..');
  await tail.until(({ generation }) => generation > 0);
  expect(unpackKept(asBuffer(tail.host.records(3, 1)))).toMatchObject([{ aborted: true }]);
});

it('counts the newest records across the gaps that compaction has left', async () => {
  const topic = await newTopic(1, { 'cleanup.policy': 'compact', 'segment.ms': 1000, 'min.cleanable.dirty.ratio': 0 });
  const keys = numbered(300).map((_, offset) => (offset % 100 === 0 ? `kept ${offset}` : 'rewritten'));
  await java.send(
    topic,
    keys.map((key, offset) => ({ key, value: 'v', timestamp: offset })),
  );
  // A later time starts a new segment, which frees the first for the cleaner.
  await java.send(topic, [{ key: 'last', value: 'v', timestamp: 5000 }]);
  const offsets = async (range) => (await browseAll(kafka(), { topic, range })).offsets();
  await vi.waitFor(async () => expect(await offsets({})).toEqual([0, 100, 200, 299, 300]), {
    timeout: 40_000,
    interval: 200,
  });
  expect(await offsets(newest(4))).toEqual([100, 200, 299, 300]);
});

it('downloads the newest records once, and asks first if they are many', async () => {
  const topic = await newTopic();
  const lines = numbered(10_000, '', 200);
  kcat(topic, lines, '-X', 'batch.size=16384');
  const proxy = await startProxy();
  const request = { topic, range: newest(8000) };
  expect(await (await browseAll(kafka({ bootstrap: proxy.address }), request)).values()).toEqual(lines.slice(-8000));
  expect(proxy.fetchedBytes).toBeLessThan(8000 * 250);

  const { status } = await browseAll(kafka(), { ...request, askAboveBytes: 1_000_000 });
  expect(status()).toMatchObject({ phase: { error: { code: 'LARGE_READ' } }, browse: { partitions: [] } });
});

it('says what it covered, and counts volume with no record fetched', async () => {
  const topic = await newTopic(2);
  const times = [[1000, 2000, 3000, 3500], [2500]];
  await java.send(
    topic,
    times.flatMap((each, partition) => each.map((timestamp) => ({ value: 'v', partition, timestamp }))),
  );
  await java.deleteRecords(topic, 0, 1);
  const { status } = await browseAll(kafka(), {
    topic,
    range: { from: { kind: 'time', time: 2800 } },
    search: searchFor('absent'),
  });
  expect(status().browse.partitions).toMatchObject([
    { start: '2', position: '4', end: '4', matched: 0, oldest: { offset: '1', time: 2000 } },
    { start: '1', position: '1', end: '1', matched: 0, oldest: { offset: '0', time: 2500 } },
  ]);

  const proxy = await startProxy();
  const source = kafka({ bootstrap: proxy.address });
  onTestFinished(() => source.close());
  const timeline = await source.timeline(topic, undefined, new AbortController().signal);
  expect(await findVolume(timeline, { buckets: 3 })).toMatchObject({
    edges: { 0: 2000, 1: 3000 },
    counts: { 0: 2, 1: 2 },
  });
  expect(proxy.fetchedBytes).toBe(0);
});

it('shows the other partitions while one has no leader, and is never done without it', async () => {
  const topic = await newTopic(2);
  await java.send(topic, [...records(['a'], 0), ...records(['b'], 1)]);
  const proxy = await startProxy(WITHOUT_IDS);
  let lost;
  let leaderless = true;
  proxy.onReply = (apiKey, frame) => {
    if (apiKey !== METADATA || !leaderless || !frame.includes(topic)) return;
    const firstPartition = frame.indexOf(topic) + topic.length + 7;
    lost = frame.readInt32BE(firstPartition);
    frame.writeInt32BE(-1, firstPartition + 4);
  };
  const [patient, impatient] = [60_000, 300].map((patience) =>
    startBrowse(kafka({ bootstrap: proxy.address }, patience), { topic }),
  );
  await impatient.until(({ phase }) => phase.kind === 'failed');
  await patient.until(({ rowCount }) => rowCount === 1);
  for (const { status, values } of [patient, impatient]) {
    expect(await values()).toEqual(['ab'[1 - lost]]);
    expect(status().browse.partitions[lost].problem).toContain('LEADER_NOT_AVAILABLE');
  }
  expect(patient.status().phase.kind).toBe('waiting');

  leaderless = false;
  await patient.until(({ phase }) => phase.kind === 'done');
  expect((await patient.values()).sort()).toEqual(['a', 'b']);
});

it('decodes Avro and Protobuf by the registry, and shows their bytes while it is down', async () => {
  const topic = await newTopic();
  const registry = await startRegistryDouble();
  onTestFinished(() => registry.stop());
  const fields = [
    { name: 'id', type: 'long' },
    { name: 'name', type: 'string' },
  ];
  registry.register(`${topic}-value`, { type: 'record', name: 'A', fields }, { id: 1 });
  const proto = 'syntax = "proto3"; message First {} message Second { int64 id = 1; }';
  registry.register('second', proto, { id: 2, schemaType: 'PROTOBUF' });
  const payloads = ['0000000001' + '8280808080808020' + '06616e6e', '0000000002' + '0202' + '088180808080808010'];
  await java.send(
    topic,
    payloads.map((payload) => ({ value: hex(payload) })),
  );
  const settings = { registry: { url: registry.url } };
  const decoded = ['{"id":9007199254740993,"name":"ann"}', '{"id":9007199254740993}'];

  const found = await read(topic, '--registry', registry.url, '--contains', '740993').ended;
  expect(found.stdout.match(/(?<="value":).*?}/g)).toEqual(decoded);
  expect(jsonRows(found.stdout)).toMatchObject([
    { valueFormat: 'avro', valueSchemaId: 1 },
    { valueFormat: 'protobuf', valueSchemaId: 2 },
  ]);

  await registry.stop();
  const { status, stdout, stderr } = await read(topic, '--registry', registry.url).ended;
  expect([status, stderr.match(/^undecodable: .* offset \d: Value: /gm).length]).toEqual([1, 2]);
  expect(jsonRows(stdout)[0]).toMatchObject({
    value: { $base64: hex(payloads[0]).toString('base64') },
    valueError: expect.stringContaining('127.0.0.1'),
  });

  const browse = await browseAll(kafka(settings), { topic });
  expect((await browse.rows())[0]).toMatchObject({
    cells: { 4: { hex: payloads[0] } },
    origin: { fault: expect.stringMatching(/^Value: /) },
  });
  await registry.restart();
  await browse.until(({ generation }) => generation > 0);
  // The first refresh may come with only one of the two schemas.
  await expect.poll(async () => (await browse.values()).map(({ text }) => text), { timeout: 20_000 }).toEqual(decoded);
});
