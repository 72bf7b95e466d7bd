import { createServer } from 'node:net';
import { beforeAll, describe, expect, it } from 'vitest';
import { securedListeners, USERS } from '../../../scripts/kafka/secured.ts';
import { listen, METADATA, startProxy, WITHOUT_IDS } from '../testing/proxy.ts';
import { BROKER, uniqueTopic } from '../testing/reading.ts';
import { records, setUpJavaClient } from '../testing/topics.ts';
import { createKafkaAdmin } from './kafka-admin.ts';

const { java, newTopic } = setUpJavaClient();
const numbered = (count: number, partition = 0) =>
  records(
    Array.from({ length: count }, (_, n) => `r${n}`),
    partition,
  );
const exactly = (count: number, heldBack = 0) => ({ count, unsure: false, heldBack });

const open = (settings = {}) => createKafkaAdmin({ kind: 'kafka', bootstrap: BROKER, ...settings });

async function newGroup(topic: string, offsets: Record<number, number | bigint>, group = `group-${uniqueTopic()}`) {
  await java.setOffsets([group], topic, offsets);
  return group;
}

const partitionsOf = async (group: string, admin = open()) => (await admin.describeGroup(group)).partitions;

/** Ten records in each of two partitions, a second apart, of which partition 0 has lost its first three. */
let orders: string;
const NOON = Date.parse('2024-03-01T12:00:00Z');
beforeAll(async () => {
  orders = await newTopic(2);
  const timed = (partition: number) =>
    numbered(10, partition).map((each, n) => ({ ...each, timestamp: NOON + n * 1000 }));
  await java.send(orders, [...timed(0), ...timed(1)]);
  await java.deleteRecords(orders, 0, 3);
});

describe('a topic', () => {
  it('has its replicas and offsets listed', async () => {
    const held = { leader: 1, replicas: [1], inSync: [1], offline: [] };
    expect(await open().partitions(orders)).toEqual([
      { partition: 0, ...held, offsets: { first: '3', lastStable: '10', highWatermark: '10' } },
      { partition: 1, ...held, offsets: { first: '0', lastStable: '10', highWatermark: '10' } },
    ]);
  });

  it('is created with its settings, which are listed first, and deleted', async () => {
    const [admin, topic] = [open(), uniqueTopic()];
    await admin.createTopic({
      topic,
      partitions: 3,
      replicas: 1,
      configs: [
        ['segment.ms', '3600000'],
        ['cleanup.policy', 'compact'],
      ],
    });
    expect(await admin.partitions(topic)).toHaveLength(3);
    const entries = await admin.configuration(topic);
    expect(entries.slice(0, 2)).toMatchObject([
      { name: 'cleanup.policy', value: 'compact', source: 'topic', inherited: 'delete' },
      { name: 'segment.ms', value: '3600000', source: 'topic' },
    ]);
    expect(entries.find(({ name }) => name === 'compression.type')).toMatchObject({
      value: 'producer',
      source: 'default',
    });

    await admin.deleteTopic(topic);
    for (const look of [admin.partitions, admin.configuration, admin.deleteTopic]) {
      await expect(look(topic)).rejects.toMatchObject({ code: 'UNKNOWN_TOPIC' });
    }
    expect(await java.topics()).not.toContain(topic);
  });

  it("is refused in the broker's own words", async () => {
    const create = (more) => open().createTopic({ topic: uniqueTopic(), configs: [], ...more });
    await expect(create({ replicas: 3 })).rejects.toThrow(/only 1 broker/);
    await expect(create({ configs: [['retention', '1']] })).rejects.toThrow(/Unknown topic config name: retention/);
    await expect(create({ topic: orders })).rejects.toThrow(/already exists/);
  });

  it("is not deleted if it is Kafka's own", async () => {
    await newGroup(orders, { 0: 3 });
    await expect(open().deleteTopic('__consumer_offsets')).rejects.toThrow("one of Kafka's own");
  });

  it('keeps a sensitive value to itself, even if the broker sends it', async () => {
    const proxy = await startProxy();
    proxy.onReply = (_, frame) => {
      const at = frame.indexOf('compression.type\x00\x08producer');
      if (at >= 0) frame[at + 'compression.type..producer'.length + 2] = 1;
    };
    const entries = await open({ bootstrap: proxy.address }).configuration(orders);
    expect(entries).toContainEqual({ name: 'compression.type', value: null, source: 'default', sensitive: true });
  });
});

describe.each(['classic', 'consumer'])('a %s group', (type) => {
  it('shows its member and lag, and is reset only once it is empty', async () => {
    const [admin, topic, group] = [open(), await newTopic(2), `group-${uniqueTopic()}`];
    await java.send(topic, numbered(10));
    const settings = { 'group.protocol': type, 'client.id': 'billing-1' };
    await java.consume(group, topic, 4, settings);

    const { members, ...detail } = await admin.describeGroup(group);
    const assignment = [0, 1].map((partition) => ({ topic, partition }));
    expect(members).toMatchObject([{ clientId: 'billing-1', host: '127.0.0.1' }]);
    expect(members[0].assignment).toEqual(expect.arrayContaining(assignment));
    const { memberId } = members[0];
    expect(detail).toMatchObject({ type, state: 'Stable', assignor: type === 'classic' ? 'range' : 'uniform' });
    expect(detail.partitions).toEqual([
      { topic, partition: 0, committed: '4', first: '0', end: '10', lag: exactly(6), next: '4', memberId },
      { topic, partition: 1, first: '0', end: '0', memberId },
    ]);
    expect((await admin.summarizeGroups(topic)).groups).toEqual([
      { group, type, state: 'Stable', members: 1, lag: exactly(6) },
    ]);

    const changes = [{ topic, partition: 0, from: '4', to: '8' }];
    await expect(admin.reset(group, changes)).rejects.toThrow('has members');
    expect(await java.offsets(group)).toEqual(['0@4']);
    await java.leave(group);
    await admin.reset(group, changes);
    expect(await java.consume(group, topic, 2, settings)).toEqual(['r8', 'r9']);
    await java.leave(group);
  });
});

describe('lag', () => {
  it('counts no marker, aborted record or record of an open transaction', async () => {
    const [admin, topic, group] = [open(), await newTopic(), `group-${uniqueTopic()}`];
    const producer = await java.producer({ 'transactional.id': topic, 'compression.type': 'lz4' });
    const transact = async (count: number, end?: 'commit' | 'abort') => {
      await producer.begin();
      await producer.send(topic, numbered(count));
      if (end) await producer[end]();
    };
    const expectAt = (row, name = group) =>
      expect.poll(async () => (await partitionsOf(name, admin))[0], { timeout: 20_000 }).toMatchObject(row);

    await transact(3, 'commit');
    await java.consume(group, topic, 3);
    await java.leave(group);
    await expectAt({ committed: '3', end: '4', lag: exactly(0), next: undefined });

    await transact(5000, 'abort');
    await expectAt({ end: '5005', lag: exactly(0) });
    expect((await open().summarizeGroups(topic)).groups[0].lag).toEqual(exactly(0));

    await transact(2);
    await expectAt({ end: '5005', lag: exactly(0, 2) });
    expect((await admin.partitions(topic))[0].offsets).toEqual({
      first: '0',
      lastStable: '5005',
      highWatermark: '5007',
    });
    const [latest] = await admin.previewReset({
      group,
      partitions: [{ topic, partition: 0 }],
      target: { kind: 'latest' },
    });
    expect(latest.to).toBe('5005');
    await expectAt({ end: '5007', lag: exactly(1), next: '5006' }, await newGroup(topic, { 0: 5006 }));

    await producer.commit();
    await expectAt({ end: '5008', lag: exactly(2), next: '5005' });
  });

  it('counts only what is retained, and nothing past the end', async () => {
    expect(await partitionsOf(await newGroup(orders, { 0: 1, 1: 2n ** 62n + 1n }))).toMatchObject([
      { committed: '1', first: '3', lag: exactly(7), next: '3' },
      { committed: '4611686018427387905', end: '10', lag: exactly(0) },
    ]);
  });

  it('fetches a gap once, and little of a long one', async () => {
    const topic = await newTopic(2);
    await java.send(topic, [...numbered(50, 0), ...records(Array(20_000).fill('x'.repeat(100)), 1)]);
    const group = await newGroup(topic, { 0: 10, 1: 5 });
    const proxy = await startProxy();
    const admin = open({ bootstrap: proxy.address });
    const expected = [{ lag: exactly(40) }, { lag: exactly(19_995), next: '5' }];
    expect(await partitionsOf(group, admin)).toMatchObject(expected);
    const { fetchedBytes } = proxy;
    expect(fetchedBytes).toBeLessThan(100_000);
    expect(await partitionsOf(group, admin)).toMatchObject(expected);
    expect(proxy.fetchedBytes).toBe(fetchedBytes);
  });

  it('is summed for each of many groups, and looking changes nothing', async () => {
    const topic = await newTopic();
    await java.send(topic, numbered(7));
    const names = Array.from({ length: 300 }, (_, n) => `${topic} grüppe ${100 + n}`);
    await java.setOffsets(names, topic, { 0: 2 });
    const { groups } = await open().summarizeGroups(topic);
    expect(groups).toEqual(
      names.map((group) => ({ group, type: 'classic', state: 'Empty', members: 0, lag: exactly(5) })),
    );
    expect(await java.offsets(names[0])).toEqual(['0@2']);
  });

  it('is read from a broker with the request versions of Kafka 2.0', async () => {
    const groups = [await newGroup(orders, { 1: 4 }), await newGroup(orders, { 1: 5 })];
    const proxy = await startProxy({ 8: 4, 9: 4, 15: 2, 16: 2, 69: -1 });
    const admin = open({ bootstrap: proxy.address });
    await admin.reset(groups[1], [{ topic: orders, partition: 1, from: '5', to: '9' }]);
    expect((await admin.summarizeGroups(orders)).groups.filter(({ group }) => groups.includes(group))).toMatchObject([
      { state: 'Empty', lag: exactly(6) },
      { state: 'Empty', lag: exactly(1) },
    ]);
  });
});

describe('a reset', () => {
  const both = () => [0, 1].map((partition) => ({ topic: orders, partition }));

  it.each([
    [{ kind: 'earliest' }, ['3', '0']],
    [{ kind: 'latest' }, ['10', '10']],
    [{ kind: 'time', time: NOON + 1500 }, ['3', '2']],
    [{ kind: 'time', time: NOON + 60_000 }, ['10', '10']],
    [{ kind: 'offset', offset: '1' }, ['3', '1']],
    [{ kind: 'offset', offset: '9223372036854775807' }, ['10', '10']],
    [{ kind: 'shift', by: '-2' }, ['4', undefined]],
  ])('to %j is previewed, and then applied', async (target, offsets) => {
    const [admin, group] = [open(), await newGroup(orders, { 0: 6 })];
    const rows = await admin.previewReset({ group, partitions: both(), target });
    expect(rows).toMatchObject([
      { from: '6', to: offsets[0], lagBefore: exactly(4), lagAfter: exactly(10 - Number(offsets[0])) },
      { from: undefined, to: offsets[1], lagBefore: undefined },
    ]);
    expect(await java.offsets(group)).toEqual(['0@6']);
    await admin.reset(
      group,
      rows.filter(({ to }) => to),
    );
    expect(await java.offsets(group)).toEqual(
      offsets.flatMap((offset, partition) => (offset ? `${partition}@${offset}` : [])),
    );
  });

  it('changes nothing if the group or the log has moved since its preview', async () => {
    const [admin, group] = [open(), await newGroup(orders, { 0: 6, 1: 6 })];
    const rows = await admin.previewReset({ group, partitions: both(), target: { kind: 'earliest' } });
    await expect(admin.reset(group, [rows[1], { ...rows[0], to: '2' }])).rejects.toThrow('Offset 2 is no longer in');
    await java.setOffsets([group], orders, { 1: 7 });
    await expect(admin.reset(group, rows)).rejects.toThrow('has moved since the preview');
    expect(await java.offsets(group)).toEqual(['0@6', '1@7']);
  });

  it('creates no group', async () => {
    const [admin, group] = [open(), `typo-${uniqueTopic()}`];
    const unknown = { code: 'UNKNOWN_GROUP' };
    await expect(admin.describeGroup(group)).rejects.toMatchObject(unknown);
    await expect(admin.reset(group, [{ topic: orders, partition: 0, to: '5' }])).rejects.toMatchObject(unknown);
    expect(await java.groups()).not.toContain(group);
  });
});

describe('one bad item spoils no other:', () => {
  it('a partition without a leader', async () => {
    const group = await newGroup(orders, { 0: 4, 1: 4 });
    const proxy = await startProxy(WITHOUT_IDS);
    proxy.onReply = (apiKey, frame) => {
      if (apiKey !== METADATA || !frame.includes(orders)) return;
      const first = frame.indexOf(orders) + orders.length + 5;
      const second = first + 30;
      const at = frame.readInt32BE(first + 2) === 0 ? first : second;
      frame.writeInt16BE(5, at);
      frame.writeInt32BE(-1, at + 6);
    };
    const admin = open({ bootstrap: proxy.address });
    const problem = `No leader for partition 0 of "${orders}".`;
    expect(await admin.partitions(orders)).toMatchObject([
      { leader: undefined, replicas: [1], problem },
      { offsets: { highWatermark: '10' } },
    ]);
    expect(await partitionsOf(group, admin)).toMatchObject([{ committed: '4', problem }, { lag: exactly(6) }]);
    const partitions = [0, 1].map((partition) => ({ topic: orders, partition }));
    expect(await admin.previewReset({ group, partitions, target: { kind: 'latest' } })).toMatchObject([
      { to: undefined, note: problem },
      { to: '10' },
    ]);
  });

  it('a broker that cannot be reached', async () => {
    const [proxy, gone] = [await startProxy(), await listen(createServer())];
    gone.stop();
    proxy.advertisedPort = gone.port;
    const admin = open({ bootstrap: proxy.address });
    const row = { leader: 1, problem: expect.stringContaining('refused the connection') };
    expect(await admin.partitions(orders)).toMatchObject([row, row]);
    expect((await admin.summarizeGroups()).problems).toMatchObject([
      { message: expect.stringContaining('groups of broker 1 are missing') },
    ]);
  });

  it('a topic or group that is forbidden', async () => {
    const [forbidden, unreadable] = [`forbidden-${uniqueTopic()}`, `unreadable-${uniqueTopic()}`];
    await java.createTopic(forbidden);
    await java.createTopic(unreadable);
    await java.send(unreadable, numbered(3));
    const hidden = await newGroup(orders, { 1: 1 }, forbidden);
    const group = await newGroup(orders, { 1: 1 });
    await newGroup(forbidden, { 0: 0 }, group);
    await newGroup(unreadable, { 0: 1 }, group);
    const { username, password } = USERS.alice;
    const admin = open({
      bootstrap: securedListeners().addresses.sasl,
      sasl: { mechanism: 'PLAIN', username },
      secrets: { sasl: password },
    });

    await expect(admin.partitions(forbidden)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    await expect(admin.configuration(unreadable)).rejects.toMatchObject({ code: 'FORBIDDEN' });
    const { groups } = await admin.summarizeGroups();
    expect(groups.find((each) => each.group === hidden)).toMatchObject({
      problem: expect.stringContaining('not allowed'),
    });
    expect(groups.find((each) => each.group === group)).toMatchObject({
      lag: { count: 11, unsure: true },
      problem: undefined,
    });

    const changes = [
      { topic: orders, partition: 1, from: '1', to: '2' },
      { topic: unreadable, partition: 0, from: '1', to: '2' },
    ];
    await expect(admin.reset(group, changes)).rejects.toThrow(
      `Reset 1 partition, but the broker refused 1 of "${unreadable}"`,
    );
  });
});
