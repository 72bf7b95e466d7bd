import { execFile } from 'node:child_process';
import { createServer } from 'node:net';
import { promisify } from 'node:util';
import { beforeAll, describe, expect, it, vi } from 'vitest';
import { checkKafka } from './check.ts';
import { Cluster } from './client/cluster.ts';
import { FETCH, listen, METADATA, startProxy, WITHOUT_IDS } from './testing/proxy.ts';
import { BROKER, kcat, numbered, openRead, readAll } from './testing/reading.ts';
import { records, setUpJavaClient } from './testing/topics.ts';

const { java, newTopic } = setUpJavaClient();
const live = { kind: 'live' } as const;
const check = (bootstrap: string) => checkKafka({ kind: 'kafka', bootstrap }, new AbortController().signal);

const lines = numbered(10_000, '', 200);
let topic: string;
beforeAll(async () => {
  topic = await newTopic();
  kcat(topic, lines, '-X', 'batch.size=16384');
});

/** Where the fields after the topic's name start, in a reply about that topic. */
const afterName = (frame: Buffer, name = topic) => frame.indexOf(name) + name.length;
const fetchErrorAt = (frame: Buffer) => afterName(frame) + 8;
const recordsAt = (frame: Buffer) => fetchErrorAt(frame) + 38;
function lastBatchAt(frame: Buffer, at = recordsAt(frame)) {
  const after = (batch: number) => (batch + 12 > frame.length ? Infinity : batch + 12 + frame.readInt32BE(batch + 8));
  return after(after(at)) > frame.length ? at : lastBatchAt(frame, after(at));
}
const leaderAt = (frame: Buffer, name = topic) => afterName(frame, name) + 11;

async function closedPort() {
  const server = await listen(createServer());
  server.stop();
  return server;
}

it.each([
  [4, 4],
  [5, 5],
  [6, 5],
  [7, 6],
  [8, 6],
  [9, 7],
  [10, 7],
  [11, 8],
  [12, 9],
  [12, 10],
  [13, 9],
])('reads from a broker that stops at Fetch v%i and Metadata v%i', async (fetch, metadata) => {
  const proxy = await startProxy({ [FETCH]: fetch, [METADATA]: metadata });
  const reading = await readAll(topic, { bootstrap: proxy.address, from: { kind: 'offset', offset: '9990' } });
  expect(reading.values()).toEqual(lines.slice(9990));
});

describe('a read', () => {
  it('delivers every record once when replies are cut short', async () => {
    const proxy = await startProxy();
    const cuts = [0, 2, undefined, 100, 70_000, undefined, 500_001];
    proxy.onReply = (apiKey) => (apiKey === FETCH ? cuts.shift() : undefined);
    const { values, waits } = await readAll(topic, { bootstrap: proxy.address });
    expect(cuts).toEqual([]);
    expect(values()).toEqual(lines);
    expect(waits[0]).toBe(`${proxy.address} closed the connection.`);
    expect(waits.at(-1)).toBeUndefined();
  });

  it('fails, with no record of it, when its address comes to lead to another cluster', async () => {
    const proxy = await startProxy();
    const reading = await openRead(topic, { bootstrap: proxy.address, from: { kind: 'end' }, to: live });
    await reading.untilCaughtUp();
    const { clusterId } = await new Cluster({ kind: 'kafka', bootstrap: BROKER }).metadata(
      [],
      AbortSignal.timeout(5000),
    );
    proxy.onReply = (apiKey, frame) => {
      if (apiKey === METADATA) frame.write('another', frame.indexOf(String(clusterId)));
      return undefined;
    };
    proxy.dropAll();
    proxy.fetchedBytes = 0;
    await expect(reading.until()).rejects.toMatchObject({ code: 'CLUSTER_CHANGED' });
    expect(proxy.fetchedBytes).toBe(0);
  });

  it('shows the progress and size of a slow search for the newest records', async () => {
    const from = { kind: 'newest', count: 9000 } as const;
    const { waits } = await openRead(topic, { from, maxBytesPerSecond: 1_000_000 });
    expect(waits[0]).toMatch(/^Finding the newest 9,000 records: \d+% of about 2 MB\.$/);
    expect(waits.at(-1)).toBeUndefined();
  });

  it('follows a leader that moves', async () => {
    const [before, after] = [await startProxy(WITHOUT_IDS), await startProxy()];
    let fetches = 0;
    before.onReply = (apiKey, frame) => {
      if (apiKey !== FETCH || ++fetches === 1) return undefined;
      frame.writeInt16BE(6, fetchErrorAt(frame));
      before.advertisedPort = after.port;
    };
    const { values, waits } = await readAll(topic, { bootstrap: before.address });
    expect(values()).toEqual(lines);
    expect(after.fetchedBytes).toBeGreaterThan(1_000_000);
    expect(waits).toEqual([expect.stringContaining('NOT_LEADER'), undefined]);
  });

  it('waits for a leader, while other topics are listed and read', async () => {
    const other = await newTopic();
    await java.send(other, records(['a']));
    const proxy = await startProxy(WITHOUT_IDS);
    let leaderless = true;
    proxy.onReply = (apiKey, frame) => {
      if (apiKey !== METADATA || !leaderless || !frame.includes(topic)) return undefined;
      frame.writeInt16BE(5, leaderAt(frame) - 6);
      frame.writeInt32BE(-1, leaderAt(frame));
    };
    const waiting = readAll(topic, { bootstrap: proxy.address });
    const { values, source, controller } = await readAll(other, { bootstrap: proxy.address });
    expect(values()).toEqual(['a']);
    expect(await source.listTopics(controller.signal)).toContainEqual({
      name: topic,
      partitions: 1,
      internal: false,
      problem: 'Partition 0 has no leader.',
    });

    await expect(readAll(topic, { bootstrap: proxy.address, patienceMillis: 200 })).rejects.toThrow(
      'LEADER_NOT_AVAILABLE',
    );
    leaderless = false;
    expect((await waiting).values()).toEqual(lines);
    expect((await waiting).waits.at(-1)).toBeUndefined();
  });

  it('gives up on a broker that stays away if it is bounded, and outlasts it if it is live', async () => {
    const proxy = await startProxy();
    proxy.onReply = (apiKey) => (apiKey === FETCH ? 0 : undefined);
    const options = { bootstrap: proxy.address, patienceMillis: 300 };
    const [tail, bounded] = [await openRead(topic, { ...options, to: live }), await openRead(topic, options)];
    proxy.down = true;
    proxy.dropAll();
    await expect(bounded.until()).rejects.toMatchObject({
      code: 'UNREACHABLE',
      message: expect.stringMatching(/^Gave up reading .* closed the connection/),
    });

    proxy.down = false;
    proxy.onReply = () => undefined;
    await tail.untilCaughtUp();
    expect(tail.values()).toEqual(lines);
  });

  it.each([
    ['FORBIDDEN', /not allowed/, (frame: Buffer) => frame.writeInt16BE(29, fetchErrorAt(frame))],
    ['CORRUPT_DATA', /partition 0, offset 0 .*checksum/, (frame: Buffer) => frame.write('!', frame.indexOf('...'))],
    [
      'CORRUPT_DATA',
      /partition 0, offset 0 .*past its end/,
      (frame: Buffer) => frame.writeInt32BE(1, lastBatchAt(frame)),
    ],
    ['UNREACHABLE', /sends nothing/, (frame: Buffer) => frame.writeInt32BE(2 ** 30, recordsAt(frame) + 8)],
    ['UNREACHABLE', /not Kafka's/, (frame: Buffer) => frame.writeInt32BE(0, recordsAt(frame) - 4)],
    ['UNREACHABLE', /not Kafka's/, (frame: Buffer) => frame.writeInt32BE(1, fetchErrorAt(frame) - 4)],
    ['UNREACHABLE', /not Kafka's/, (frame: Buffer) => frame.writeInt32BE(-7, 4)],
  ])('ends with %s rather than go on wrongly or spin', async (code, message, spoil) => {
    const proxy = await startProxy(WITHOUT_IDS);
    proxy.onReply = (apiKey, frame) => void (apiKey === FETCH && spoil(frame));
    await expect(readAll(topic, { bootstrap: proxy.address, patienceMillis: 200 })).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
  });

  it('says what retention took before it got there', async () => {
    const trimmed = await newTopic();
    await java.send(trimmed, records(numbered(10)));
    const proxy = await startProxy();
    proxy.onReply = (apiKey) => (apiKey === FETCH ? 0 : undefined);
    const reading = await openRead(trimmed, { bootstrap: proxy.address });
    await java.deleteRecords(trimmed, 0, 7);
    proxy.onReply = () => undefined;
    await reading.until();
    expect(reading.values()).toEqual(['7', '8', '9']);
    expect(reading.losses).toEqual([
      `Missed up to 7 records of "${trimmed}", deleted before being read: partition 0, offsets 0 to 6.`,
    ]);
  });

  it('says so when the log ends before where it had got to', async () => {
    const remade = await newTopic();
    await java.send(remade, records(numbered(5)));
    const proxy = await startProxy(WITHOUT_IDS);
    const reading = await openRead(remade, { bootstrap: proxy.address, to: live });
    await reading.untilCaughtUp();
    proxy.down = true;
    proxy.dropAll();
    await java.deleteTopic(remade);
    await java.createTopic(remade);
    proxy.down = false;
    await reading.until(() => reading.losses.length > 0);
    kcat(remade, ['anew']);
    await reading.until(() => reading.records.length > 5);
    expect(reading.losses).toEqual([expect.stringContaining('went back to offset 0')]);
    expect(reading.records.at(-1)).toMatchObject({ offset: 0n, value: 'anew' });
  });

  it('fails when its topic is deleted, and does not bring it back', async () => {
    const doomed = await newTopic();
    const reading = await openRead(doomed, { to: live });
    await java.deleteTopic(doomed);
    await expect(reading.until()).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });
    expect(await java.topics()).not.toContain(doomed);
  });

  it('rejects its poll and frees its sockets when aborted', async () => {
    const proxy = await startProxy();
    const reading = await openRead(topic, { bootstrap: proxy.address, from: { kind: 'end' }, to: live });
    await reading.untilCaughtUp();
    const poll = reading.read.poll(new Set());
    reading.controller.abort();
    await expect(poll).rejects.toBe(reading.controller.signal.reason);
    await vi.waitFor(() => expect(proxy.sockets.size).toBe(0), 5000);
  });

  it('leaves nothing to keep the process alive once its source is closed', async () => {
    const script = `
      const { createKafkaSource } = await import(${JSON.stringify(new URL('source.ts', import.meta.url))});
      const source = createKafkaSource({ kind: 'kafka', bootstrap: '${BROKER}' });
      const range = { from: { kind: 'newest', count: 1 }, to: { kind: 'live' } };
      const read = await source.read({ topic: '${topic}', range }, new AbortController().signal);
      await read.poll(new Set());
      await source.close();
      setTimeout(() => console.log(process.getActiveResourcesInfo().filter((kind) => /TCP|Timeout/.test(kind)).join()), 50);`;
    const { stdout } = await promisify(execFile)(process.execPath, [
      '--import=tsx',
      '--input-type=module',
      '-e',
      script,
    ]);
    // The one timer is that which prints.
    expect(stdout.trim()).toBe('Timeout');
  });
});

describe('addresses', () => {
  it('needs only one bootstrap address to answer', async () => {
    const silent = await listen(createServer((socket) => socket.resume()));
    const bootstrap = `${silent.address}, ${(await closedPort()).address},PLAINTEXT://${BROKER}`;
    expect(await check(bootstrap)).toMatchObject({ kind: 'ok', brokers: 1 });
    await vi.waitFor(() => expect(silent.sockets.size).toBe(0), 4000);
  });

  it('names a wrong advertised listener, in the check and in a read', async () => {
    const [proxy, nowhere] = [await startProxy(), await closedPort()];
    proxy.advertisedPort = nowhere.port;
    const error = {
      code: 'ADVERTISED_LISTENER',
      message: expect.stringContaining(`advertises broker 1 at ${nowhere.address}`),
      hint: expect.stringContaining('advertised.listeners'),
    };
    expect(await check(proxy.address)).toMatchObject({ kind: 'failed', error });
    await expect(readAll(topic, { bootstrap: proxy.address, to: live })).rejects.toMatchObject(error);
  });

  it('reads nothing from another cluster at the advertised address', async () => {
    const [proxy, stranger] = [await startProxy(), await startProxy(WITHOUT_IDS)];
    proxy.advertisedPort = stranger.port;
    // With no topics, a reply ends with the cluster id, the controller and an empty array.
    stranger.onReply = (apiKey, frame) => void (apiKey === METADATA && frame.write('????', frame.length - 12));
    await expect(readAll(topic, { bootstrap: proxy.address })).rejects.toThrow('Another cluster answers there');
  });
});
