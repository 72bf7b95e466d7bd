import { EventEmitter } from 'node:events';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { ALL } from '../../shared/events.ts';
import { DEFAULT_GROUP_SETTINGS } from '../../shared/subscription-groups.ts';
import { MemoryEventStore } from '../events/memory/memory-store.ts';
import { WriteGate } from '../runs/write-gate.ts';
import { subscriptionHandlers } from './subscription-handlers.ts';

const connectionId = 'production';
const target = { connectionId, stream: 'orders/東京 #1', group: 'billing' };
const consumerId = 'one';
const { signal } = new AbortController();
const stores = [];

afterEach(async () => {
  vi.useRealTimers();
  await Promise.all(stores.splice(0).map((store) => store.close()));
});

async function setUp(count, settings = {}, name = target) {
  const store = new MemoryEventStore();
  stores.push(store);
  const [page, notify, writes] = [new EventEmitter(), vi.fn(), new WriteGate({ onSwitch() {} })];
  const connections = { events: vi.fn(async () => store) };
  const call = subscriptionHandlers({ window: { webContents: page }, connections, writes, notify });
  const append = (count, stream = target.stream) => {
    const data = Buffer.from('{"total":9007199254740993}');
    const event = () => ({ id: crypto.randomUUID(), type: 'Placed', isJson: true, data, metadata: Buffer.alloc(0) });
    return store.append(stream, Array.from({ length: count }, event), 'any', signal);
  };
  if (count > 0) await append(count);
  writes.set(connectionId, true);
  await call['subscription.create']({
    ...name,
    settings: { ...DEFAULT_GROUP_SETTINGS, startFrom: 'start', ...settings },
  });
  const held = (check) =>
    vi.waitFor(
      async () => {
        const rows = await call['consumer.held']({ consumerId });
        expect(rows.map(({ revision, retryCount }) => `${revision}:${retryCount}`)).toEqual(check);
        return rows;
      },
      { interval: 5, timeout: 4000 },
    );
  return {
    ...{ store, call, page, notify, writes, connections, append, held },
    state: () => call['subscription.describe'](name),
    consume: (bufferSize) => call['consumer.start']({ ...name, consumerId, bufferSize }),
    settle: (rows, verdict) => call['consumer.settle']({ consumerId, eventIds: rows.map(({ id }) => id), verdict }),
  };
}

describe('with writes off', () => {
  it.each(['subscription.create', 'subscription.update', 'subscription.delete', 'parked.replay', 'consumer.start'])(
    'refuses %s before it connects',
    async (name) => {
      const { call, writes, connections } = await setUp(0);
      writes.set(connectionId, false);
      connections.events.mockClear();
      await expect(call[name]({ ...target, bufferSize: 1 })).rejects.toMatchObject({ code: 'WRITES_OFF' });
      expect(connections.events).not.toHaveBeenCalled();
    },
  );

  it('looks, and takes nothing', async () => {
    const { call, writes } = await setUp(3);
    writes.set(connectionId, false);
    expect(await call['parked.page']({ ...target, from: '0' })).toEqual({ events: [], next: undefined });
    expect(await call['subscriptions.list']({ connectionId, lag: true })).toMatchObject([
      { group: 'billing', inFlight: 0, consumers: [], lag: { kind: 'events', count: 3 } },
    ]);
    expect(await call['subscriptions.list']({ connectionId, stream: 'other', lag: true })).toEqual([]);
  });
});

describe('lag', () => {
  const checkpointEach = { checkpointLowerBound: 1, checkpointUpperBound: 1 };

  it('counts to the end of the stream, whatever the server has read ahead', async () => {
    const { store, state } = await setUp(700);
    const info = await store.groups.info(target, signal);
    vi.spyOn(store.groups, 'info').mockResolvedValue({ ...info, status: 'Behind', checkpoint: 99n, lastKnown: 599n });
    expect((await state()).lag).toMatchObject({ kind: 'events', count: 600 });
  });

  it('counts from an inclusive start, and not at all from an end that no checkpoint marks', async () => {
    expect((await (await setUp(5, { startFrom: 3n })).state()).lag).toMatchObject({ count: 2 });
    const fromEnd = await setUp(0, { startFrom: 'end' });
    expect((await fromEnd.state()).lag).toEqual({ kind: 'none' });
    await fromEnd.append(2);
    expect((await fromEnd.state()).lag.kind).toBe('unknown');
  });

  it('is none once a consumer has settled everything, though the checkpoint trails', async () => {
    const { consume, held, settle, state } = await setUp(2);
    await consume(10);
    await settle(await held(['0:0', '1:0']), 'ack');
    expect(await state()).toMatchObject({ checkpoint: undefined, lag: { kind: 'none' } });
  });

  it('is a time on $all, from the first event past the checkpoint', async () => {
    vi.useFakeTimers({ toFake: ['Date'], now: 1_000_000 });
    const all = { ...target, stream: ALL };
    const { store, append, state } = await setUp(0, checkpointEach, all);
    const { position } = await append(1);
    vi.setSystemTime(2_000_000);
    await append(1);
    vi.setSystemTime(2_300_000);
    await append(1);
    const info = await store.groups.info(all, signal);
    vi.spyOn(store.groups, 'info').mockResolvedValue({ ...info, status: 'Behind', checkpoint: position });
    expect((await state()).lag).toEqual({ kind: 'time', millis: 300_000, since: 2_000_000 });
  });

  it('is unknown, with the cause, where the stream cannot be read', async () => {
    const { store, state } = await setUp(1);
    await store.delete(target.stream, 'tombstone', 'any', signal);
    expect((await state()).lag).toEqual({ kind: 'unknown', why: expect.stringContaining(target.stream) });
  });
});

it('updates only what was edited', async () => {
  const settings = {
    startFrom: 2n ** 53n + 1n,
    strategy: 'Pinned',
    maxSubscribers: 3,
    resolveLinks: true,
  };
  const { call, state } = await setUp(0, settings);
  await call['subscription.update']({ ...target, changes: { maxRetryCount: 0 } });
  expect((await state()).settings).toEqual({ ...DEFAULT_GROUP_SETTINGS, ...settings, maxRetryCount: 0 });
});

describe('consuming', () => {
  it('holds a buffer of events, and gives each its verdict', async () => {
    const { call, consume, held, settle } = await setUp(5, { maxRetryCount: 1 });
    await consume(3);
    const [first, second, third] = await held(['0:0', '1:0', '2:0']);
    expect(first).toMatchObject({ type: 'Placed', preview: '{"total":9007199254740993}', lastTry: false });
    await settle([first], 'retry');
    expect((await held(['1:0', '2:0', '0:1']))[2].lastTry).toBe(true);
    await settle([second], 'park');
    await settle([third], 'skip');
    expect(await settle([first, third], 'ack')).toBe(1);
    await held(['3:0', '4:0']);
    expect((await call['parked.page']({ ...target, from: '0' })).events).toMatchObject([
      { stream: target.stream, revision: 1n, reason: 'Parked in Riffle' },
    ]);
  });

  it('puts a redelivery in the place of its row, and does not settle what has timed out', async () => {
    vi.useFakeTimers();
    const { consume, held, settle, state } = await setUp(2, { messageTimeoutMs: 5000, maxRetryCount: 1 });
    await consume(2);
    await held(['0:0', '1:0']);
    await vi.advanceTimersByTimeAsync(6500);
    const rows = await held(['0:1', '1:1']);
    await vi.advanceTimersByTimeAsync(6500);
    expect(await settle(rows, 'ack')).toBe(0);
    expect(await state()).toMatchObject({ parked: 2 });
  });

  it('keeps only a buffer of the events that have timed out', async () => {
    vi.useFakeTimers();
    const { consume, held } = await setUp(4, { messageTimeoutMs: 5000, maxRetryCount: 0 });
    await consume(1);
    await vi.advanceTimersByTimeAsync(60_000);
    await held(['2:0', '3:0']);
  });

  it.each([
    ['writes go off', ({ writes }) => writes.set(connectionId, false), /turned off/],
    ['the group is updated', ({ call }) => call['subscription.update']({ ...target, changes: {} }), /was updated/],
    ['the page reloads', ({ page }) => page.emit('did-navigate')],
    ['the page crashes', ({ page }) => page.emit('render-process-gone')],
    ['it is stopped', ({ call }) => call['consumer.stop']({ consumerId })],
  ])('ends when %s, and hands its events back', async (_, cause, message) => {
    const setup = await setUp(1);
    await setup.consume(1);
    const rows = await setup.held(['0:0']);
    await cause(setup);
    await setup.held([]);
    expect(await setup.state()).toMatchObject({ consumers: [], inFlight: 0, lag: { count: 1 } });
    const ends = setup.notify.mock.calls.filter(([name]) => name === 'consumer.ended');
    expect(ends.map(([, { error }]) => error.message)).toEqual(message ? [expect.stringMatching(message)] : []);
    await expect(setup.settle(rows, 'ack')).rejects.toThrow('has ended');
  });

  it('does not join when it is stopped while it starts', async () => {
    const { call, consume, state } = await setUp(1);
    await Promise.all([consume(1), call['consumer.stop']({ consumerId })]);
    expect((await state()).consumers).toEqual([]);
  });

  it('refuses a missing group, a full one, and too large a buffer', async () => {
    const { call, consume } = await setUp(0, { maxSubscribers: 1 });
    const other = { ...target, consumerId: 'two', bufferSize: 1 };
    await expect(call['consumer.start']({ ...other, group: 'gone' })).rejects.toMatchObject({ code: 'UNKNOWN_GROUP' });
    await expect(consume(1001)).rejects.toMatchObject({ code: 'LIMIT' });
    await consume(1);
    await expect(call['consumer.start'](other)).rejects.toThrow(/consumers/);
  });
});

it('pages through parked events, marks dead links, and replays through a chosen one', async () => {
  const { store, call, consume, held, settle } = await setUp(102);
  const page = (from) => call['parked.page']({ ...target, from });
  await consume(102);
  await settle(await held(Array.from({ length: 102 }, (_, revision) => `${revision}:0`)), 'park');
  expect(await page('0')).toMatchObject({ events: { length: 100 }, next: 100n });

  await call['parked.replay']({ ...target, through: '1' });
  await held(['0:0', '1:0']);
  expect((await page('0')).events[0].revision).toBe(2n);
  expect(await call['parked.event']({ ...target, revision: '1' })).toBeUndefined();

  await store.delete(target.stream, 'soft', 'any', signal);
  expect(await page('101')).toMatchObject({ events: [{ stream: target.stream, revision: 101n, type: undefined }] });
});
