import { describe, expect, it, onTestFinished } from 'vitest';
import { ALL, original } from '../../../shared/events.ts';
import {
  DEFAULT_GROUP_SETTINGS,
  type GroupName,
  type GroupSettings,
  parkedStream,
} from '../../../shared/subscription-groups.ts';
import type { EventFilter } from '../store.ts';
import { gather, idsOf, NEVER, newEvents, newLink, readEvents, testController } from './events.ts';
import type { Subject } from './subject.ts';

const SETTINGS: GroupSettings = {
  ...DEFAULT_GROUP_SETTINGS,
  startFrom: 'start',
  checkpointAfterMs: 1,
  checkpointLowerBound: 1,
  checkpointUpperBound: 1,
};

export function describeGroups(subject: Subject) {
  const { name, append } = subject;
  const infoOf = (group: GroupName) =>
    expect.poll(() => subject.store.groups.info(group, NEVER), { interval: 5, timeout: 15_000 });

  async function create(stream: string, settings: Partial<GroupSettings> = {}, filter?: EventFilter) {
    const group = { stream, group: name() };
    await subject.store.groups.create(group, { ...SETTINGS, ...settings }, filter, NEVER);
    onTestFinished(async () => void (await Promise.allSettled([subject.store.groups.delete(group, NEVER)])));
    return group;
  }

  async function prepare(count: number, settings?: Partial<GroupSettings>) {
    const stream = name();
    const events = newEvents(count);
    await append(stream, events);
    return { ids: idsOf(events), group: await create(stream, settings) };
  }

  async function consume(group: GroupName, bufferSize = 10) {
    const controller = testController();
    const consumer = await subject.store.groups.consume(group, bufferSize, controller.signal);
    const gathered = gather(consumer.deliveries);
    return Object.assign(gathered, {
      settle: consumer.settle.bind(consumer),
      leave: () => controller.abort(),
      /** The ids and retry counts so far, once there are `count`. */
      async seen(count: number) {
        await gathered.until(() => gathered.items.length >= count);
        return gathered.items.map(({ read, retryCount }) => [original(read).id, retryCount]);
      },
    });
  }

  describe('persistent subscriptions', () => {
    it('creates, lists, updates and deletes a group, dropping its consumers', async () => {
      const { groups } = subject.store;
      const { group } = await prepare(1, { maxRetryCount: 3 });
      await expect(groups.create(group, SETTINGS, undefined, NEVER)).rejects.toMatchObject({ code: 'KURRENT' });
      const listed = (await groups.list(NEVER)).find((info) => info.group === group.group);
      expect(listed).toMatchObject({ ...group, settings: { ...SETTINGS, maxRetryCount: 3 } });

      const first = await consume(group);
      await groups.update(group, { ...SETTINGS, maxRetryCount: 7 }, NEVER);
      await first.until(() => first.error);
      await infoOf(group).toMatchObject({ settings: { maxRetryCount: 7 } });

      const second = await consume(group);
      await groups.delete(group, NEVER);
      await second.until(() => second.error);
      await expect(groups.info(group, NEVER)).rejects.toMatchObject({ code: 'UNKNOWN_GROUP' });
      await expect(consume(group)).rejects.toMatchObject({ code: 'UNKNOWN_GROUP' });
    });

    it('holds to the buffer size, and keeps its checkpoint below what is in flight', async () => {
      const { group, ids } = await prepare(5, { startFrom: 1n });
      const consumer = await consume(group, 2);
      await infoOf(group).toMatchObject({ inFlight: 2, lastKnown: 4n, consumers: [{ availableSlots: 0 }] });
      expect(await consumer.seen(2)).toEqual([ids[1], ids[2]].map((id) => [id, 0]));
      consumer.settle([ids[1]], 'ack');
      await consumer.seen(3);
      consumer.settle([ids[3]], 'skip');
      expect(await consumer.seen(4)).toEqual(ids.slice(1).map((id) => [id, 0]));
      await infoOf(group).toMatchObject({ checkpoint: 1n, inFlight: 2, parked: 0 });
    });

    it('retries ahead of new events, and parks past the retry count', async () => {
      const { group, ids } = await prepare(2, { maxRetryCount: 1 });
      const consumer = await consume(group, 1);
      for (const count of [1, 2]) {
        await consumer.seen(count);
        consumer.settle([ids[0]], 'retry');
      }
      expect((await consumer.seen(3)).join(' ')).toBe(`${ids[0]},0 ${ids[0]},1 ${ids[1]},0`);
      await infoOf(group).toMatchObject({ parked: 1 });
    });

    it('takes a timeout as a retry', async () => {
      const { group, ids } = await prepare(1, { messageTimeoutMs: 20, maxRetryCount: 1 });
      const consumer = await consume(group);
      expect(await consumer.seen(2)).toEqual([0, 1].map((count) => [ids[0], count]));
      await infoOf(group).toMatchObject({ parked: 1, inFlight: 0 });
    });

    it('replays parked events up to a revision', async () => {
      const { group, ids } = await prepare(3);
      const consumer = await consume(group);
      const parked = async () =>
        (await readEvents(subject.store, { stream: parkedStream(group), resolveLinks: true })).map(
          ({ event }) => event?.id,
        );
      await consumer.seen(3);
      for (const [index, id] of ids.entries()) {
        consumer.settle([id], 'park', 'Not today.');
        await infoOf(group).toMatchObject({ parked: index + 1 });
      }
      expect(await parked()).toEqual(ids);
      await subject.store.groups.replayParked(group, 2n, NEVER);
      await consumer.seen(5);
      const replayed = consumer.items.slice(3).map(({ read, retryCount }) => [read.event?.id, retryCount]);
      expect(replayed).toEqual([ids[0], ids[1]].map((id) => [id, 0]));
      await expect.poll(parked).toEqual([ids[2]]);
    });

    it('gives what a consumer leaves to the next, and limits their number', async () => {
      const { group, ids } = await prepare(1, { maxSubscribers: 1 });
      const first = await consume(group);
      await first.seen(1);
      await expect(consume(group)).rejects.toMatchObject({ code: 'KURRENT' });
      first.leave();
      await infoOf(group).toMatchObject({ consumers: [] });
      expect((await (await consume(group)).seen(1)).map(([id]) => id)).toEqual(ids);
    });

    it("acknowledges a resolved link by the link's id", async () => {
      const [target, links] = [name(), name()];
      const [event] = newEvents(1);
      const link = newLink(`0@${target}`);
      await append(target, [event]);
      await append(links, [link]);
      const group = await create(links, { resolveLinks: true });
      const consumer = await consume(group);
      await consumer.seen(1);
      expect(consumer.items[0].read).toMatchObject({ event: { id: event.id }, link: { id: link.id } });
      consumer.settle([link.id], 'ack');
      await infoOf(group).toMatchObject({ inFlight: 0 });
    });

    it('follows a filtered $all from its end', async () => {
      const stream = name();
      await append(stream, newEvents(1));
      const group = await create(ALL, { startFrom: 'end' }, { on: 'stream', prefixes: [stream] });
      const consumer = await consume(group);
      const [event] = newEvents(1);
      await append(name(), newEvents(1));
      await append(stream, [event]);
      expect(await consumer.seen(1)).toEqual([[event.id, 0]]);
    });
  });
}
