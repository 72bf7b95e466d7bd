import { afterEach, beforeAll, describe, expect, it, vi } from 'vitest';
import { original, type StoredEvent } from '../../../shared/events.ts';
import {
  eventsIn,
  gather,
  idsOf,
  NEVER,
  newEvent,
  readEvents,
  testController,
  textOf,
} from '../../events/testing/events.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { type EventCalls, relayedReader, serveEvents } from '../../runs/event-relay.ts';
import { groupBy } from '../../system/collections.ts';
import { recordAt } from '../timeline.ts';
import { orders } from '../topics/orders.ts';
import { createSandboxStore } from './store.ts';

const START = Date.UTC(2026, 2, 3, 12, 0, 7);
const SHOP = { filter: { on: 'stream', regex: '^[^$]' } } as const;

let now = START;
const store = createSandboxStore(() => now);
let history: StoredEvent[];

beforeAll(async () => {
  history = (await readEvents(store, SHOP)).map(original);
});
afterEach(() => vi.restoreAllMocks());

describe("the Sandbox's events", () => {
  it('are the same for the same clock', async () => {
    const again = await readEvents(
      createSandboxStore(() => START),
      SHOP,
    );
    expect(idsOf(again).join()).toBe(idsOf(history).join());
  });

  it('agree with the orders topic, to the digit and the millisecond', () => {
    const placed = history.filter(({ type }) => type === 'OrderPlaced');
    const recordOf = ({ stream }: StoredEvent) => {
      const sequence = Number(stream.slice('order-'.length));
      return recordAt(orders, sequence % 4, Math.floor(sequence / 4));
    };
    expect(placed.length).toBeGreaterThan(500);
    expect(placed.map(({ data, created }) => [JSON.parse(textOf(data)).order_id, created])).toEqual(
      placed.map(recordOf).map(({ key, time }) => [key, time]),
    );
    const failed = history.find(({ type }) => type === 'PaymentFailed');
    const [transaction] = /"transaction_id":\d{19}/.exec(textOf(failed.data));
    expect(recordOf(failed).value).toMatch(new RegExp(`"status":"failed".*${transaction}`));
  });

  it('form one tree for each correlation id, with causes before effects', () => {
    const told = history.map((event) => ({ ...event, ...JSON.parse(textOf(event.metadata)) }));
    const broken = [...groupBy(told, (event) => event.$correlationId).values()].filter((story) =>
      story.some(({ $causationId }, n) => (n === 0 ? $causationId : !idsOf(story.slice(0, n)).includes($causationId))),
    );
    expect(broken).toEqual([]);
    expect(new Set(idsOf(history)).size).toBe(history.length);
    expect([told.some((event) => event.$traceId), told.some((event) => !event.isJson)]).toEqual([true, true]);
  });

  it('include dead links, a deleted stream and a group that lags', async () => {
    const links = await readEvents(store, { stream: '$ce-account', resolveLinks: true });
    expect(textOf(links.find(({ event }) => !event).link.data)).toBe('0@account-1013');
    await expect(readEvents(store, { stream: 'cart-abandoned' })).rejects.toMatchObject({ code: 'UNKNOWN_STREAM' });
    const info = await store.groups.info({ stream: '$ce-order', group: 'fulfilment' }, NEVER);
    expect(info).toMatchObject({ parked: 5, consumers: [] });
    expect(info.lastKnown - info.checkpoint).toBeGreaterThan(1000);
  });

  it('reach a run in batches, and run on only while it subscribes', async () => {
    const process = testController();
    const served = serveEvents(async () => store, process.signal);
    const main: EventCalls = { ...served, nextEvents: async (id) => structuredClone(await served.nextEvents(id)) };
    const reader = relayedReader(main);
    const request = { stream: '$ce-account', resolveLinks: true, count: 30 };
    expect(await readEvents(reader, request)).toEqual(await readEvents(store, request));
    await expect(readEvents(reader, { stream: 'none' })).rejects.toMatchObject({ code: 'UNKNOWN_STREAM' });

    const [started, stopped] = [vi.spyOn(globalThis, 'setInterval'), vi.spyOn(globalThis, 'clearInterval')];
    const { items, until } = gather(reader.subscribe({ ...SHOP, from: 'end', resolveLinks: false }, NEVER));
    await until(() => items.length === 2);
    now += 10_000;
    await until(() => eventsIn(items).length > 0);
    expect(original(eventsIn(items)[0]).created).toBeGreaterThan(START);
    process.abort();
    expect(stopped).toHaveBeenCalledWith(started.mock.results[0].value);
  });

  it('go on when a stream of the feed is tombstoned', async () => {
    await store.delete('account-1001', 'tombstone', 'any', NEVER);
    now += 600_000;
    const [newest] = await readEvents(store, { ...SHOP, from: 'end', backwards: true, count: 1 });
    expect(original(newest).created).toBeGreaterThan(now - 10_000);
  });

  it('skip what has left the topic during a long pause', async () => {
    now += 30 * 24 * 3_600_000;
    const { length } = await readEvents(store, SHOP);
    expect(length / history.length).toBeCloseTo(2, 0);
  });
});

it("refuses an append past the limit on the Sandbox's events", async () => {
  lowerLimit('sandboxEvents', 1);
  await expect(store.append('a', [newEvent('T')], 'any', NEVER)).rejects.toThrow('limit on events in the Sandbox');
});
