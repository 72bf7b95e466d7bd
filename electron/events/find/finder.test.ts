import { randomUUID } from 'node:crypto';
import { describe, expect, it, vi } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { MemoryEventStore } from '../memory/memory-store.ts';
import { StreamFinder } from './finder.ts';
import { checkStreams, recentStreams } from './stream-states.ts';

const { signal } = new AbortController();
const NOTHING = new Uint8Array();
const ODD = 'cart-a/b #1 名前@x';

function append(store, stream, type, data = '{}') {
  const event = { id: randomUUID(), type, isJson: true, data: Buffer.from(data), metadata: NOTHING };
  return store.append(stream, [event], 'any', signal);
}

/** Oldest first, with projections that have linked nothing. */
async function shop() {
  const store = new MemoryEventStore({ projections: 'stale' });
  await append(store, 'order-1', 'Placed');
  await append(store, ODD, 'Opened');
  await append(store, 'Order-2', 'Placed');
  await append(store, 'orders', 'Noted');
  await append(store, 'order-1', 'Paid');
  return store;
}

function open(reader, stretch) {
  const statuses = [];
  const finder = new StreamFinder({
    withReader: (use) => use(reader),
    publish: (status) => statuses.push(status),
    signal,
    stretch: stretch && { events: 1000, bytes: 1e6, ...stretch },
  });
  const names = (query = {}) => finder.found(query, 0, 100).streams.map(({ name }) => name);
  return { finder, names, status: () => statuses.at(-1) };
}

/** One event a batch. `before` may fail or stop the read. */
function trickling(store, before) {
  return {
    async *read(request, own) {
      for await (const batch of store.read(request, own)) {
        for (const read of batch) {
          before(read.event, request);
          yield [read];
        }
      }
    },
  };
}

const refusingAll = (store) =>
  trickling(store, (_, { stream }) => {
    if (!stream || stream === 'orders') throw new RiffleError('FORBIDDEN', 'No.');
  });

describe('the scan alone', () => {
  it.each([
    [{}, ['order-1', 'orders', 'Order-2', ODD]],
    [{ name: ' 2 ORDER' }, ['Order-2']],
    [{ name: '.*' }, []],
    [{ name: '#1 名' }, [ODD]],
    [{ category: 'order' }, ['order-1']],
    [{ type: 'Placed' }, ['order-1', 'Order-2']],
    [{ type: 'Placed', category: 'Order' }, ['Order-2']],
    [{ type: 'Place' }, []],
  ])('finds %j, the last changed first', async (query, expected) => {
    const { finder, names } = open(await shop());
    await finder.further();
    expect(names(query)).toEqual(expected);
  });

  it('finds by recent change, and tells of the last event', async () => {
    const now = vi.spyOn(Date, 'now').mockReturnValue(1_000_000);
    const store = await shop();
    now.mockReturnValue(2_000_000);
    await append(store, 'Order-2', 'Paid');
    const { finder } = open(store);
    now.mockRestore();
    await finder.further();
    expect(finder.found({ changedWithinMs: 60_000 }, 0, 9).streams).toEqual([
      { name: 'Order-2', last: { revision: 1n, type: 'Paid', created: 2_000_000 } },
    ]);
  });

  it('goes on a stretch at a time, and says what each has covered', async () => {
    const { finder, names, status } = open(await shop(), { events: 2 });
    const steps = [];
    for (let step = 0; step < 3; step++) {
      await finder.further();
      steps.push([status().coverage.examined, status().coverage.complete, names().length]);
    }
    expect(steps).toEqual([
      [2, false, 2],
      [4, false, 4],
      [5, true, 4],
    ]);
  });

  it('ends a stretch at its bytes', async () => {
    const { finder, status } = open(
      trickling(await shop(), () => {}),
      { bytes: 5 },
    );
    await finder.further();
    expect(status()).toMatchObject({ phase: { kind: 'resting' }, coverage: { examined: 3, complete: false } });
  });

  it.each(['resting', 'failed'])('goes on from %s with no event missed or counted twice', async (kind) => {
    let interrupted = false;
    const reader = trickling(await shop(), ({ stream }) => {
      if (stream !== 'Order-2' || interrupted) return;
      interrupted = true;
      if (kind === 'failed') throw new RiffleError('KURRENT', 'Broken.');
      finder.stop();
    });
    const { finder, names, status } = open(reader);
    await finder.further();
    expect(status()).toMatchObject({ phase: { kind }, coverage: { examined: 2, complete: false } });
    await finder.further();
    expect(status().coverage).toMatchObject({ examined: 5, complete: true });
    expect(names()).toEqual(['order-1', 'orders', 'Order-2', ODD]);
  });
});

it('adds what stale projections name beyond the scan, until it has covered the log', async () => {
  const store = await shop();
  for (const stream of ['scavenged-1', 'order-1', ODD]) await append(store, '$streams', '$>', `0@${stream}`);
  await append(store, '$et-Opened', '$>', `0@${ODD}`);
  await append(store, 'cart-new', 'Opened');
  const { finder, names } = open(store, { events: 4 });
  await finder.further();

  await expect.poll(() => names({ type: 'Opened' })).toEqual(['cart-new', ODD]);
  await expect.poll(names).toEqual(['cart-new', ODD, 'order-1', 'scavenged-1']);
  expect(finder.found({}, 2, 1)).toMatchObject({ total: 4, fromIndexes: 3, streams: [{ name: 'order-1' }] });
  expect(names({ name: '$et' })).toEqual(['$et-Opened']);
  await finder.further();
  await finder.further();
  expect(names()).toEqual(['cart-new', 'order-1', 'orders', 'Order-2', ODD]);
});

it('tells deleted and forbidden streams from live ones', async () => {
  const store = await shop();
  await store.delete('order-1', 'soft', 'any', signal);
  await store.delete('Order-2', 'tombstone', 'any', signal);

  const states = await checkStreams(refusingAll(store), ['order-1', 'Order-2', 'orders', ODD], signal);
  expect(states.map(({ kind }) => kind)).toEqual(['gone', 'tombstoned', 'forbidden', 'readable']);
  expect(await recentStreams(store, signal)).toEqual(['orders', ODD]);
  expect(await recentStreams(refusingAll(store), signal)).toBeUndefined();
});

it('keeps the streams that it has at the limit on a look-up', async () => {
  lowerLimit('foundStreams', 2);
  const { finder, names, status } = open(await shop());
  await finder.further();
  expect(status().phase.error.message).toContain('limit on streams in a look-up');
  expect(names()).toEqual(['order-1', 'orders']);
});
