import { describe, expect, it, vi } from 'vitest';
import type { KurrentDouble } from '../../e2e/doubles/kurrent.ts';
import { original, type ReadEvent } from '../../shared/events.ts';
import { connected } from '../kurrent/testing/doubles.ts';
import { type FollowMessage, follow, readResuming } from './follow.ts';
import type { EventRead, EventReader, EventSelection } from './store.ts';
import { gather, idsOf, NEVER, newEvents, newLink, readEvents, testController } from './testing/events.ts';

const ONLY_A = { on: 'stream', prefixes: ['a'] } as const;

function following(reader: EventReader, selection: Partial<EventSelection>) {
  const whole = { from: 'start', resolveLinks: true, ...selection } as EventSelection;
  const gathered = gather(follow(reader, whole, testController().signal));
  return Object.assign(gathered, {
    ids: () => idsOf(gathered.items.flatMap((message) => (message.kind === 'events' ? message.events : []))),
    count: (kind: FollowMessage['kind']) => gathered.items.filter((message) => message.kind === kind).length,
  });
}

/** Links whose order is not that of their targets, and a dead one, among other events. */
async function fill({ store }: KurrentDouble) {
  await store.append('a', newEvents(7), 'any', NEVER);
  await store.append('b', newEvents(40), 'any', NEVER);
  await store.append('a-links', ['6@a', '0@a', '0@gone', '30@b', '2@a', '2@a', '1@b'].map(newLink), 'any', NEVER);
}

const SELECTIONS = [
  ['a stream', { stream: 'a' }],
  ['links', { stream: 'a-links' }],
  ['a filtered $all', { filter: ONLY_A }],
] as const;

describe('follow', () => {
  it.each([
    ['a stream', 'cut', { stream: 'a' }],
    ['links', 'error', { stream: 'a-links' }],
    ['a filtered $all', 'ok', { filter: ONLY_A }],
  ] as const)('gives each event of %s once, through drops (%s)', async (_, end, selection) => {
    const { double, client } = await connected();
    await fill(double);
    double.misbehave({ kind: 'interrupt', afterEvents: 3, end });
    const seen = following(client, selection);
    await seen.until(() => seen.count('caughtUp'));
    expect(seen.ids()).toEqual(idsOf(await readEvents(double.store, selection)));
    expect(seen.count('reconnecting')).toBeGreaterThanOrEqual(2);
  });

  it.each([
    ['a stream', 'a', { stream: 'a' }],
    ['a stream that does not exist yet', 'a-new', { stream: 'a-new' }],
    ['$all', 'a', {}],
    ['a filtered $all', 'a', { filter: ONLY_A }],
  ])('from the end of %s misses nothing in a restart before its first event', async (_, stream, selection) => {
    const { double, client } = await connected();
    await fill(double);
    const seen = following(client, { ...selection, from: 'end' });
    await seen.until(() => seen.count('caughtUp'));
    await double.stop();
    const events = newEvents(3);
    await double.store.append(stream, events, 'any', NEVER);
    await double.restart();
    await seen.until(() => seen.count('caughtUp') > 1);
    expect(seen.ids()).toEqual(idsOf(events));
  });

  it('outlasts a restart in mid-subscription, with refused connections meanwhile', async () => {
    const { double, client } = await connected({ secure: true });
    await fill(double);
    const seen = following(client, {});
    await seen.until(() => seen.count('caughtUp'));
    await double.stop();
    await double.store.append('a', newEvents(5), 'any', NEVER);
    await seen.until(() => seen.count('reconnecting') > 1);
    await double.restart();
    await seen.until(() => seen.count('caughtUp') > 1);
    expect(seen.ids()).toEqual(idsOf(await readEvents(double.store, {})));
  });

  it('resumes a filtered $all from its checkpoint, and not from its last match', async () => {
    const { double, client } = await connected();
    await fill(double);
    const subscribe = vi.spyOn(client, 'subscribe');
    await double.store.append('b', newEvents(100), 'any', NEVER);
    const seen = following(client, { filter: ONLY_A });
    await seen.until(() => seen.count('caughtUp'));
    double.dropSubscriptions('error');
    await seen.until(() => seen.count('caughtUp') > 1);
    const newest = (await readEvents(double.store, {})).map(original).at(-1);
    expect(subscribe.mock.calls[1]?.[0].from).toEqual(newest?.position);
    expect(seen.ids()).toHaveLength(14);
  });

  it('gives up at a tombstone, but waits for a server that went down before it began', async () => {
    const { double, client } = await connected();
    await fill(double);
    const deleted = following(client, { stream: 'a' });
    await deleted.until(() => deleted.count('caughtUp'));
    await double.store.delete('a', 'tombstone', 'any', NEVER);
    await deleted.until(() => deleted.error);
    expect(deleted.error).toMatchObject({ code: 'STREAM_DELETED' });

    const down = await connected();
    await down.double.stop();
    const waiting = following(down.client, {});
    await waiting.until(() => waiting.count('reconnecting'));
    await down.double.restart();
    await waiting.until(() => waiting.count('caughtUp'));
    expect(waiting.error).toBeUndefined();
  });

  it('ends its call when the loop is left', async () => {
    const { double, client } = await connected();
    for await (const { kind } of follow(client, { from: 'start', resolveLinks: false }, NEVER)) {
      if (kind === 'caughtUp') break;
    }
    await expect.poll(() => double.subscriptions).toBe(0);
  });
});

describe.each(SELECTIONS)('readResuming, of %s,', (_, selection) => {
  it.each([
    { from: 'start' },
    { from: 'start', count: 6 },
    { from: 'end', backwards: true },
    { from: 'end', backwards: true, count: 5 },
  ] as const)('gives what an unbroken read does: %o', async (way) => {
    const { double, client } = await connected();
    await fill(double);
    const request: EventRead = { ...selection, ...way, resolveLinks: true };
    double.misbehave({ kind: 'interrupt', afterEvents: 3, end: 'error' }, 2);
    const onWaiting = vi.fn();
    const events: ReadEvent[] = [];
    for await (const batch of readResuming(client, request, NEVER, onWaiting)) events.push(...batch);
    expect(idsOf(events)).toEqual(idsOf(await readEvents(double.store, request)));
    expect(onWaiting).toHaveBeenCalledWith(expect.stringContaining('cut short'));
  });
});

it('readResuming fetches again what a drop took from a lagging reader', async () => {
  const { double, client } = await connected();
  await double.store.append('a', newEvents(4000), 'any', NEVER);
  double.misbehave({ kind: 'interrupt', afterEvents: 3900, end: 'error' }, 1);
  const events: ReadEvent[] = [];
  for await (const batch of readResuming(client, { from: 'start', resolveLinks: false }, NEVER)) {
    if (events.length === 0) await expect.poll(() => double.eventsSent).toBeGreaterThanOrEqual(3900);
    events.push(...batch);
  }
  expect(idsOf(events)).toEqual(idsOf(await readEvents(double.store, {})));
});
