import { describe, expect, it } from 'vitest';
import { comparePositions, metadataStream, original } from '../../../shared/events.ts';
import type { EventRead, EventSelection } from '../store.ts';
import {
  eventsIn,
  gather,
  idsOf,
  NEVER,
  newEvent,
  newEvents,
  newLink,
  readEvents,
  revisionsOf,
  testController,
} from './events.ts';
import type { Subject } from './subject.ts';

const upTo = (length: number) => Array.from({ length }, (_, n) => n);

export function describeReads(subject: Subject) {
  const { name, append } = subject;
  const read = (request: Partial<EventRead>) => readEvents(subject.store, request);

  async function subscribe(request: Partial<EventSelection>) {
    const selection = { from: 'start', resolveLinks: false, ...request } as EventSelection;
    const gathered = gather(subject.store.subscribe(selection, testController().signal));
    await gathered.until(() => gathered.items.length > 0);
    return Object.assign(gathered, {
      events: () => eventsIn(gathered.items),
      caughtUp: () => gathered.until(() => gathered.items.some(({ kind }) => kind === 'caughtUp')),
    });
  }

  describe('reading', () => {
    it.each([
      [{ from: 'start' }, [0, 1, 2, 3]],
      [{ from: 2n }, [2, 3]],
      [{ from: 1n, count: 2 }, [1, 2]],
      [{ from: 9n }, []],
      [{ from: 'end', backwards: true }, [3, 2, 1, 0]],
      [{ from: 2n, backwards: true, count: 2 }, [2, 1]],
      [{ from: 'start', backwards: true }, [0]],
    ] as const)('reads a stream by %o', async (request, revisions) => {
      const stream = name();
      await append(stream, newEvents(4));
      expect(revisionsOf(await read({ stream, ...request }))).toEqual(revisions);
    });

    it('says that a stream is missing', async () => {
      await expect(read({ stream: name() })).rejects.toMatchObject({ code: 'UNKNOWN_STREAM' });
    });

    it('reads many events both ways, and stops when told', async () => {
      const stream = name();
      await append(stream, newEvents(1200));
      expect(revisionsOf(await read({ stream }))).toEqual(upTo(1200));
      expect(revisionsOf(await read({ stream, from: 'end', backwards: true }))).toEqual(upTo(1200).reverse());
      const stopped = subject.store.read({ stream, from: 'start', resolveLinks: false }, AbortSignal.abort());
      await expect(async () => stopped[Symbol.asyncIterator]().next()).rejects.toMatchObject({ name: 'AbortError' });
    });

    it('includes the position in $all forwards, and leaves it out backwards', async () => {
      const stream = name();
      const filter = { on: 'stream', prefixes: [stream] } as const;
      await append(stream, newEvents(2));
      const { position } = await append(stream, newEvents(1));
      await append(stream, newEvents(1));
      const forwards = await read({ from: position, filter });
      expect(revisionsOf(forwards)).toEqual([2, 3]);
      expect(original(forwards[0]).position).toEqual(position);
      expect(comparePositions(original(forwards[1]).position, position)).toBe(1);
      expect(revisionsOf(await read({ from: position, filter, backwards: true, count: 2 }))).toEqual([1, 0]);
      expect(revisionsOf(await read({ from: 'end', filter, backwards: true, count: 1 }))).toEqual([3]);
    });

    it('filters $all by prefixes or a regular expression, and counts matches', async () => {
      const stream = name();
      const tag = stream.slice(0, 14);
      const events = ['A', 'B', 'A', 'C'].map((letter) => newEvent(tag + letter));
      const { position: from } = await append(name(), newEvents(1));
      await append(stream, events);
      const [a, b, secondA, c] = idsOf(events);
      const by = async (filter, count?: number) => idsOf(await read({ from, filter, count }));
      expect(await by({ on: 'type', prefixes: [`${tag}B`, `${tag}C`] })).toEqual([b, c]);
      expect(await by({ on: 'type', prefixes: [`${tag}A`] }, 2)).toEqual([a, secondA]);
      expect(await by({ on: 'type', regex: `^${tag}(?!A)` })).toEqual([b, c]);
      expect(await by({ on: 'stream', regex: `^${tag}.* \\w+ \\w+$` })).toEqual([a, b, secondA, c]);
    });

    it('resolves links, and marks those whose target is gone', async () => {
      const [target, gone, links] = [`${name()}@1`, name(), name()];
      const events = newEvents(2);
      await append(target, events);
      await append(metadataStream(target), [newEvent('$metadata', '{"$tb":1}')]);
      await append(gone, newEvents(1));
      await subject.store.delete(gone, 'tombstone', 'any', NEVER);
      await append(links, [`1@${target}`, `0@${target}`, `0@${gone}`, `0@${name()}`].map(newLink));

      const resolved = await read({ stream: links, resolveLinks: true });
      expect(resolved.map(({ event }) => event?.id)).toEqual([events[1].id, undefined, undefined, undefined]);
      expect(resolved.map(({ link }) => link?.revision)).toEqual([0n, 1n, 2n, 3n]);
      const plain = await read({ stream: links });
      expect(plain.map(({ event, link }) => [event?.type, link])).toEqual(Array(4).fill(['$>', undefined]));
    });
  });

  describe('subscribing', () => {
    it.each([
      ['start', [0, 1, 2, 3]],
      [0n, [1, 2, 3]],
      ['end', [3]],
    ] as const)('from %s gives %o', async (from, revisions) => {
      const stream = name();
      await append(stream, newEvents(3));
      const subscription = await subscribe({ stream, from });
      await subscription.caughtUp();
      expect(subscription.items[0]).toEqual({ kind: 'confirmed' });
      expect(revisionsOf(subscription.events())).toEqual(revisions.slice(0, -1));
      await append(stream, newEvents(1));
      await subscription.until(() => subscription.events().length >= revisions.length);
      expect(revisionsOf(subscription.events())).toEqual(revisions);
    });

    it('passes from history to live events with no gap or repeat', async () => {
      const stream = name();
      await append(stream, newEvents(1100));
      const subscribing = subscribe({ stream });
      for (let batch = 0; batch < 10; batch++) await append(stream, newEvents(10));
      const subscription = await subscribing;
      await subscription.until(() => subscription.events().length >= 1200);
      expect(revisionsOf(subscription.events())).toEqual(upTo(1200));
    });

    it('waits for a stream, and ends at its tombstone', async () => {
      const stream = name();
      const subscription = await subscribe({ stream });
      await append(stream, newEvents(1));
      await subscription.until(() => subscription.events().length === 1);
      await subject.store.delete(stream, 'tombstone', 'any', NEVER);
      await subscription.until(() => subscription.error);
      expect(subscription.error).toMatchObject({ code: 'STREAM_DELETED' });
    });

    it('starts after a position in $all, and checkpoints past what a filter leaves out', async () => {
      const stream = name();
      const { position: from } = await append(stream, newEvents(1));
      const { position: match } = await append(stream, newEvents(1));
      await append(name(), newEvents(100));
      const subscription = await subscribe({ from, filter: { on: 'stream', prefixes: [stream] } });
      await subscription.caughtUp();
      expect(revisionsOf(subscription.events())).toEqual([1]);
      const checkpoint = subscription.items.findLast((message) => message.kind === 'checkpoint');
      expect(comparePositions(checkpoint.position, match)).toBe(1);
    });
  });
}
