import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { original, parsePosition, printPosition } from '../../../shared/events.ts';
import { DEFAULT_GROUP_SETTINGS, parkedStream } from '../../../shared/subscription-groups.ts';
import { describeEventStore } from '../testing/contract.ts';
import {
  gather,
  idsOf,
  NEVER,
  newEvent,
  newEvents,
  readEvents,
  revisionsOf,
  testController,
  textOf,
} from '../testing/events.ts';
import { MemoryEventStore, type MemoryStoreOptions } from './memory-store.ts';

describeEventStore('the store in memory', () => new MemoryEventStore({ projections: 'on' }));

function open(options?: MemoryStoreOptions) {
  const store = new MemoryEventStore(options);
  return {
    store,
    append: (stream: string, events = newEvents(1)) => store.append(stream, events, 'any', NEVER),
    read: (request) => readEvents(store, request),
  };
}

describe('the store in memory', () => {
  it('agrees with a model on any run of writes and reads', async () => {
    const stream = fc.constantFrom('a', 'b');
    const small = fc.nat(6);
    const step = fc.oneof(
      {
        weight: 4,
        arbitrary: fc.record({
          stream,
          sizes: fc.array(fc.constantFrom(0, 9, 30_000, 70_000), { minLength: 1, maxLength: 3 }),
          expected: fc.option(small),
        }),
      },
      { weight: 1, arbitrary: fc.record({ stream, tb: small, maxCount: fc.integer({ min: 1, max: 6 }) }) },
      { weight: 1, arbitrary: fc.record({ stream, softDelete: fc.constant(true) }) },
    );
    const look = fc.record({ from: small, backwards: fc.boolean(), count: fc.integer({ min: 1, max: 8 }) });
    await fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(step, look), { maxLength: 20, size: 'max' }), async (steps) => {
        const { store, append, read } = open();
        const blank = () => ({ events: [], tb: 0, maxCount: Infinity });
        const model = { a: blank(), b: blank() };
        const all = [];
        for (const [action, { from, backwards, count }] of steps) {
          const { stream } = action;
          const state = model[stream];
          if ('sizes' in action) {
            const events = action.sizes.map((size) => newEvent('Noted', String(all.length % 10).repeat(size)));
            const { expected } = action;
            const accepted = expected === null || expected === state.events.length - 1;
            const { kind } = await store.append(stream, events, expected === null ? 'any' : BigInt(expected), NEVER);
            expect(kind).toBe(accepted ? 'appended' : 'conflict');
            if (accepted && state.tb === Infinity) state.tb = state.events.length;
            if (accepted) for (const list of [state.events, all]) list.push(...events);
          } else if ('tb' in action) {
            await append(`$$${stream}`, [newEvent('$metadata', `{"$tb":${action.tb},"$maxCount":${action.maxCount}}`)]);
            Object.assign(state, { tb: action.tb, maxCount: action.maxCount });
          } else {
            await store.delete(stream, 'soft', 'any', NEVER);
            if (state.events.length > 0) Object.assign(state, { tb: Infinity, maxCount: Infinity });
          }

          const first = Math.max(state.tb, state.events.length - state.maxCount);
          const inRange = state.events.filter((_, n) => n >= first && (backwards ? n <= from : n >= from));
          const missing = state.events.length === 0 || state.tb === Infinity;
          expect(await read({ stream, from: BigInt(from), backwards, count }).then(idsOf, ({ code }) => code)).toEqual(
            missing ? 'UNKNOWN_STREAM' : idsOf(backwards ? inRange.reverse() : inRange).slice(0, count),
          );
        }
        const stored = (await read({ filter: { on: 'type', regex: '^[^$].*' } })).map(original);
        expect(idsOf(stored)).toEqual(idsOf(all));
        expect(stored.every(({ data }, n) => Buffer.compare(data, all[n].data) === 0)).toBe(true);
      }),
      { seed: 6, numRuns: 60 },
    );
  });

  it('has positions with gaps, on both sides of 2^53, and refuses one in a gap', async () => {
    const { append, read } = open();
    await append('a', newEvents(30));
    const positions = (await read({})).map((event) => original(event).position);
    expect([positions[0].commit < 2n ** 53n, positions[29].commit > 2n ** 53n]).toEqual([true, true]);
    expect(parsePosition(printPosition(positions[29]))).toEqual(positions[29]);
    const between = parsePosition(String(positions[20].commit + 1n));
    await expect(read({ from: between })).rejects.toMatchObject({ reason: 'badPosition' });
    expect(await read({ from: parsePosition('0') })).toHaveLength(30);
  });

  it('hides events by $maxAge, on its clock', async () => {
    let now = 0;
    const { append, read } = open({ clock: () => now });
    await append('$$a', [newEvent('$metadata', '{"$maxAge":10}')]);
    for (; now < 15_000; now += 5000) await append('a');
    expect(revisionsOf(await read({ stream: 'a' }))).toEqual([1, 2]);
    now = 60_000;
    expect(await read({ stream: 'a', from: 'end', backwards: true })).toEqual([]);
  });

  it('counts data, metadata and twice the type against the size limit', async () => {
    const { append } = open({ maxAppendSize: 20 });
    const ten = () => newEvent('AB', '1234', '56');
    expect(await append('a', [ten(), ten()])).toMatchObject({ kind: 'appended' });
    await expect(append('a', [ten(), ten(), newEvent('', '1')])).rejects.toMatchObject({ reason: 'appendSize' });
  });

  it('runs, stops and hides the system projections', async () => {
    const { store, append, read } = open();
    const links = async (stream: string) => (await read({ stream })).map((link) => textOf(original(link).data));
    await append('order-1-a', newEvents(2, 'Placed'));
    await append('plain');
    await expect(links('$streams')).rejects.toMatchObject({ code: 'UNKNOWN_STREAM' });
    store.setProjections('on');
    expect(await links('$streams')).toEqual(['0@order-1-a', '0@plain']);
    store.setProjections('stale');
    await append('order-2', newEvents(1, 'Placed'));
    expect(await links('$ce-order')).toEqual(['0@order-1-a', '1@order-1-a']);
    store.setProjections('on');
    expect(await links('$et-Placed')).toEqual(['0@order-1-a', '1@order-1-a', '0@order-2']);
    store.setProjections('off');
    await expect(links('$et-Placed')).rejects.toMatchObject({ code: 'UNKNOWN_STREAM' });
  });

  it.each([
    [String.raw`\Aorder\-\d\z`, ['order-1', 'order-٣']],
    ['(?i)^CART', ['cart-é']],
    [String.raw`^[\w-]+$`, ['order-1', 'order-٣', 'cart-é']],
    [String.raw`^(?!(\$.+$|order))`, ['cart-é']],
  ])('reads the filter %s as .NET does', async (regex, streams) => {
    const { append, read } = open();
    for (const stream of ['order-1', 'order-٣', 'cart-é', '$x']) await append(stream);
    expect((await read({ filter: { on: 'stream', regex } })).map((event) => original(event).stream)).toEqual(streams);
  });

  it('refuses a filter that is malformed or would hang', async () => {
    const { append, read } = open();
    await append(`${'a'.repeat(60)}!`);
    await expect(read({ filter: { on: 'stream', regex: '(' } })).rejects.toMatchObject({ reason: 'badFilter' });
    await expect(read({ filter: { on: 'stream', regex: '^(a+)+$' } })).rejects.toMatchObject({ code: 'LIMIT' });
  });

  it('says again that a slow subscriber has caught up', async () => {
    const { store, append } = open();
    const { items, until } = gather(store.subscribe({ from: 'end', resolveLinks: false }, testController().signal));
    await until(() => items.length === 2);
    await append('a', newEvents(600));
    await until(() => items.length === 5);
    expect(items.map(({ kind }) => kind)).toEqual(['confirmed', 'caughtUp', 'events', 'events', 'caughtUp']);
  });

  it.each([
    ['RoundRobin', ['aa', 'dd']],
    ['DispatchToSingle', ['', 'adad']],
    ['Pinned', ['aa', 'dd']],
  ])('shares events out by %s', async (strategy, shares) => {
    const { store, append } = open();
    const name = { stream: '$all', group: 'g' };
    const { signal } = testController();
    await store.groups.create(name, { ...DEFAULT_GROUP_SETTINGS, strategy }, undefined, signal);
    const consumers = [];
    for (const _ of shares) consumers.push(gather((await store.groups.consume(name, 10, signal)).deliveries));
    for (const stream of 'adad') await append(stream);
    const got = () => consumers.map(({ items }) => items.map(({ read }) => read.event.stream).join(''));
    await expect.poll(() => got().sort()).toEqual(shares);
  });

  it('loses no replayed event when its group is updated', async () => {
    const { store, append, read } = open();
    const name = { stream: 'a', group: 'g' };
    const settings = { ...DEFAULT_GROUP_SETTINGS, startFrom: 'start', checkpointUpperBound: 1 } as const;
    const { signal } = testController();
    const events = newEvents(1);
    await append('a', events);
    await store.groups.create(name, settings, undefined, signal);
    (await store.groups.consume(name, 1, signal)).settle(idsOf(events), 'park');
    await store.groups.replayParked(name, undefined, signal);
    await store.groups.update(name, settings, signal);
    expect(await read({ stream: parkedStream(name) })).toEqual([]);
    expect(await store.groups.info(name, signal)).toMatchObject({ checkpoint: 0n, awaitingRetry: 1 });
  });
});
