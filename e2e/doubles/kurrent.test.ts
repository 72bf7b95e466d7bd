// The double, as KurrentDB's official clients find it. Riffle's own client has no part in these tests.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import {
  binaryEvent,
  eventTypeFilter,
  persistentSubscriptionToStreamSettingsFromDefaults as groupSettings,
  jsonEvent,
  streamNameFilter,
} from '@kurrent/kurrentdb-client';
import { describe, expect, it } from 'vitest';
import { MemoryEventStore } from '../../electron/events/memory/memory-store.ts';
import { gather, NEVER, newEvents, newLink, readEvents, textOf } from '../../electron/events/testing/events.ts';
import { PYTHON_TIMEOUT, pythonForTest } from '../../scripts/python/testing/python.ts';
import { AWKWARD_NAMES, all, officialClient, start } from './kurrent/testing/official.ts';

const BYTES = Uint8Array.from({ length: 256 }, (_, byte) => byte);
const noted = (n = 0) => jsonEvent({ type: 'Noted', data: { n } });
const revisions = (reads) => reads.map(({ event, link }) => Number((link ?? event).revision));
const fails = (call, type, fields = {}) => expect(call).rejects.toMatchObject({ type, ...fields });

it('serves the official Python client', { timeout: PYTHON_TIMEOUT }, async (context) => {
  const python = await pythonForTest(context, 'kurrentdbclient');
  const { double, store } = await start({ store: new MemoryEventStore({ firstPosition: 2n ** 60n + 1n }) });
  const script = fileURLToPath(new URL('kurrent/testing/official_client.py', import.meta.url));
  await promisify(execFile)(python, ['-I', script, double.connectionString, ...AWKWARD_NAMES], { timeout: 60_000 });
  for (const stream of AWKWARD_NAMES) {
    const [exact, binary] = await readEvents(store, { stream });
    expect(textOf(exact.event.data)).toBe('{"id": 9007199254740993, "price": 1.10}');
    expect([...binary.event.data]).toEqual([...BYTES]);
  }
});

describe('with the official Node client', () => {
  it.each(AWKWARD_NAMES)('appends to, reads, follows and consumes %s', async (stream) => {
    const clock = () => 1_800_000_000_123;
    const { client } = await start({ store: new MemoryEventStore({ clock, firstPosition: 2n ** 60n + 1n }) });
    const events = [binaryEvent({ type: 'Scanned', data: BYTES, metadata: BYTES }), noted(1)];
    const { position } = await client.appendToStream(stream, events);
    const [first, second] = (await all(client.readStream(stream))).map(({ event }) => event);
    expect(first).toMatchObject({ id: events[0].id, streamId: stream, revision: 0n, isJson: false });
    expect([[...first.data], [...first.metadata]]).toEqual([[...BYTES], [...BYTES]]);
    expect(second).toMatchObject({ data: { n: 1 }, position });
    expect(first.position.commit).toBe(2n ** 60n + 1n);
    expect(position.commit).toBeGreaterThan(first.position.commit + 1n);

    const subscription = client.subscribeToStream(stream, { fromRevision: 0n });
    const followed = gather(subscription);
    await once(subscription, 'caughtUp');
    await client.appendToStream(stream, noted(2));
    await followed.until(() => followed.items.length === 2);
    expect(revisions(followed.items)).toEqual([1, 2]);
    expect(followed.items[0].event.created.getTime()).toBe(clock());

    await client.createPersistentSubscriptionToStream(stream, 'g', groupSettings({ startFrom: 'start' }));
    const consumed = gather(client.subscribeToPersistentSubscriptionToStream(stream, 'g'));
    await consumed.until(() => consumed.items.length === 3);
    expect([...consumed.items[0].event.data]).toEqual([...BYTES]);
  });

  it.each([
    ['Streams/BatchAppend', []],
    ['Streams/Append', ['Streams/BatchAppend']],
  ])('keeps the rules of appending on %s', async (method, without) => {
    const { client, double } = await start({ without, maxAppendBytes: 100 });
    const [a, b, c] = [noted(), noted(), noted()];
    const append = async (events, streamState) =>
      (await client.appendToStream('s', events, { streamState })).nextExpectedRevision;
    await fails(append([a], 'stream_exists'), 'wrong-expected-version', { actualState: 'no_stream' });
    expect(await append([a, b], 'no_stream')).toBe(1n);
    expect(await append([c], 1n)).toBe(2n);
    expect([await append([a, b], 'no_stream'), await append([b], 0n), await append([c], 'any')]).toEqual([1n, 1n, 2n]);
    await fails(append([b, noted()], 0n), 'wrong-expected-version', { expectedState: 0n, actualState: 2n });
    await fails(append([binaryEvent({ type: 'Big', data: BYTES })], 'any'), 'maximum-append-size-exceeded', {
      maxAppendSize: 100,
    });
    expect(revisions(await all(client.readStream('s')))).toEqual([0, 1, 2]);
    await client.tombstoneStream('s');
    await fails(append([noted()], 'any'), 'stream-deleted', { streamName: 's' });
    expect(double.calls.map((call) => call.method)).toContain(method);
  });

  it('reads inclusively, but for $all backwards, with filters, links and projections', async () => {
    const { client, store } = await start();
    await client.appendToStream('cart-1', [noted(), noted(), noted()]);
    const read = async (stream, options) => revisions(await all(client.readStream(stream, options)));
    expect(await read('cart-1', { fromRevision: 1n })).toEqual([1, 2]);
    expect(await read('cart-1', { fromRevision: 1n, direction: 'backwards' })).toEqual([1, 0]);
    expect(await read('cart-1', { fromRevision: 9n })).toEqual([]);
    const fromPosition = (await all(client.readAll()))[1].event.position;
    expect(revisions(await all(client.readAll({ fromPosition })))).toEqual([1, 2]);
    expect(revisions(await all(client.readAll({ fromPosition, direction: 'backwards' })))).toEqual([0]);

    await store.append('links', [newLink('2@cart-1'), newLink('0@nowhere')], 'any', NEVER);
    const [alive, dead] = await all(client.readStream('links', { resolveLinkTos: true }));
    expect(alive).toMatchObject({ event: { streamId: 'cart-1', revision: 2n }, link: { revision: 0n } });
    expect([dead.event, dead.link.revision]).toEqual([undefined, 1n]);
    expect(revisions(await all(client.readAll({ filter: streamNameFilter({ prefixes: ['li'] }) })))).toEqual([0, 1]);

    await fails(read('$ce-cart'), 'stream-not-found');
    store.setProjections('on');
    store.setProjections('stale');
    await client.appendToStream('cart-2', noted());
    expect(await read('$ce-cart')).toEqual([0, 1, 2]);
  });

  it('truncates, deletes, revives and tombstones', async () => {
    let now = 0;
    const { client } = await start({ store: new MemoryEventStore({ clock: () => now }) });
    const read = async () => revisions(await all(client.readStream('s')));
    await client.appendToStream('s', [noted(), noted(), noted()]);
    now = 60_000;
    await client.appendToStream('s', noted());
    for (const [metadata, left] of [
      [{ truncateBefore: 1 }, [1, 2, 3]],
      [{ maxCount: 2 }, [2, 3]],
      [{ maxAge: 30 }, [3]],
    ]) {
      await client.setStreamMetadata('s', metadata);
      expect(await read()).toEqual(left);
    }
    await fails(client.deleteStream('s', { expectedRevision: 0n }), 'wrong-expected-version', { actualState: 3n });
    await client.deleteStream('s');
    await fails(read(), 'stream-not-found');
    await client.appendToStream('s', noted(), { streamState: 'no_stream' });
    expect(await read()).toEqual([4]);
    await client.tombstoneStream('s');
    await fails(read(), 'stream-deleted');
    expect((await all(client.readAll())).at(-1).event.type).toBe('$streamDeleted');
  });

  it('sends checkpoints as asked, and catches up again with no gap or repeat', async () => {
    const { client, store } = await start();
    await store.append('s', newEvents(128), 'any', NEVER);
    const checkpoints = [];
    const checkpointReached = (_, position) => void checkpoints.push(position);
    gather(
      client.subscribeToAll({
        filter: eventTypeFilter({ prefixes: ['Other'], checkpointInterval: 2, checkpointReached }),
      }),
    );
    const log = await readEvents(store, {});
    await expect.poll(() => checkpoints).toEqual([log[63].event.position, log[127].event.position]);

    let caughtUp = 0;
    const followed = gather(client.subscribeToStream('s').on('caughtUp', () => caughtUp++));
    await followed.until(() => caughtUp === 1);
    await store.append('s', newEvents(1100), 'any', NEVER);
    await followed.until(() => caughtUp === 2 && followed.items.length >= 1228);
    expect(revisions(followed.items)).toEqual([...Array(1228).keys()]);
  });

  it("runs a group's whole life, on links", async () => {
    const { client, store } = await start({ store: new MemoryEventStore({ projections: 'on' }) });
    const name = ['$ce-cart', 'g'] as const;
    const settings = groupSettings({ startFrom: 'start', resolveLinkTos: true, maxSubscriberCount: 1 });
    const info = () => client.getPersistentSubscriptionToStreamInfo(...name);
    await store.append('cart-1', newEvents(3), 'any', NEVER);
    await client.createPersistentSubscriptionToStream(...name, settings);
    await fails(client.createPersistentSubscriptionToStream(...name, settings), 'persistent-subscription-exists');

    const consumer = client.subscribeToPersistentSubscriptionToStream(...name, { bufferSize: 2 });
    const got = gather(consumer);
    const nth = async (index) => {
      await got.until(() => got.items[index]);
      return got.items[index];
    };
    await nth(1);
    expect((await info()).connections).toMatchObject([{ inFlightMessages: 2, from: expect.stringMatching(/^127/) }]);
    await fails(all(client.subscribeToPersistentSubscriptionToStream(...name)), 'maximum-subscribers-reached');
    await consumer.ack(await nth(0));
    await consumer.nack('skip', '', await nth(2));
    await consumer.nack('retry', '', await nth(1));
    await consumer.nack('park', 'No stock', await nth(3));
    await expect.poll(async () => (await info()).stats.parkedMessageCount).toBe(1n);
    await client.replayParkedMessagesToStream(...name);
    await nth(4);
    expect(got.items.map(({ event }) => event.revision)).toEqual([0n, 1n, 2n, 1n, 1n]);
    expect(got.items.map(({ retryCount }) => retryCount)).toEqual([0, 0, 0, 1, 0]);

    await client.updatePersistentSubscriptionToStream(...name, { ...settings, messageTimeout: 20, maxRetryCount: 1 });
    await got.until(() => got.error?.type === 'persistent-subscription-dropped');
    const idle = gather(client.subscribeToPersistentSubscriptionToStream(...name));
    await expect
      .poll(async () => (await info()).stats.parkedMessageCount, { timeout: 15_000 })
      .toBeGreaterThanOrEqual(3n);
    await client.deletePersistentSubscriptionToStream(...name);
    await idle.until(() => idle.error?.type === 'persistent-subscription-dropped');
    await fails(info(), 'persistent-subscription-does-not-exist', { streamName: '$ce-cart', groupName: 'g' });
  });

  it('refuses an ordinary user $all, system streams and the management of groups, over TLS', async () => {
    const { client, double } = await start({ secure: true });
    const as = { credentials: double.users.user };
    await client.appendToStream('s', noted(), as);
    expect(await all(client.readStream('s', as))).toHaveLength(1);
    expect(await all(client.readAll())).toHaveLength(1);
    await fails(all(client.readAll(as)), 'access-denied');
    await fails(all(client.subscribeToStream('$streams', as)), 'access-denied');
    await fails(client.createPersistentSubscriptionToStream('s', 'g', groupSettings(), as), 'access-denied');
    await fails(all(client.readStream('s', { credentials: { username: 'user', password: 'wrong' } })), 'access-denied');
  });

  it('is found by gossip, and a follower names the leader', async () => {
    const { double } = await start({ replicas: ['follower'] });
    const follower = double.nodes[1].address;
    const client = officialClient(`kurrentdb+discover://${follower}?tls=false`);
    await client.appendToStream('s', noted());
    expect(await all(client.readStream('s'))).toHaveLength(1);
    expect(double.calls.filter(({ method }) => method.startsWith('Streams/')).map(({ node }) => node)).toEqual([0, 0]);
    const direct = officialClient(`kurrentdb://${follower}?tls=false`);
    await fails(direct.deleteStream('s', { requiresLeader: true }), 'not-leader', {
      leader: { port: Number(double.address.split(':')[1]) },
    });
  });

  it('is down, fails and stalls in mid-read, ends subscriptions and restarts, when told to', async () => {
    const { client, double, store } = await start();
    await store.append('s', newEvents(70), 'any', NEVER);
    await double.stop();
    await fails(all(officialClient(double.connectionString).readStream('s')), 'unavailable');
    await double.restart();

    double.misbehave({ kind: 'interrupt', afterEvents: 66, end: 'silence' }, 1);
    const stalled = gather(client.readStream('s'));
    await stalled.until(() => stalled.items.length > 0);
    expect(double.eventsSent).toBe(66);
    double.recover();
    await stalled.until(() => stalled.items.length === 70);
    double.misbehave({ kind: 'interrupt', afterEvents: 66, end: 'error' }, 1);
    await fails(all(client.readStream('s')), 'unavailable');

    const endedBy = async (end) => {
      const subscription = client.subscribeToStream('s');
      await once(subscription.resume(), 'caughtUp');
      return (
        await Promise.all([
          once(subscription, 'end').then(
            () => 'end',
            (error) => error.type,
          ),
          end(),
        ])
      )[0];
    };
    expect(await endedBy(() => double.dropSubscriptions('ok'))).toBe('end');
    expect(await endedBy(() => double.dropSubscriptions('error'))).toBe('unavailable');
    expect(await endedBy(() => double.restart())).toBe('unavailable');
  });
});
