import { describe, expect, it, onTestFinished } from 'vitest';
import type { StreamRequest } from '../../../shared/calls/events.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { ALL, original } from '../../../shared/events.ts';
import { savePlace } from '../../../shared/stream-view.ts';
import { RunReport } from '../../results/run-report.ts';
import { MemoryEventStore } from '../memory/memory-store.ts';
import type { EventReader } from '../store.ts';
import { NEVER, newEvent, newEvents, newLink, readEvents, testController } from '../testing/events.ts';
import { StreamBrowse } from './stream-browse.ts';

const until = (holds: () => unknown) => expect.poll(holds, { interval: 2, timeout: 15_000 }).toBeTruthy();
const range = (from: number, to: number) => Array.from({ length: to - from }, (_, at) => from + at);

async function storeOf(count: number) {
  const store = new MemoryEventStore();
  await store.append('s', newEvents(count), 'any', NEVER);
  return store;
}

function view(reader: EventReader, request: Partial<StreamRequest> = {}) {
  const report = new RunReport(() => {});
  const browse = new StreamBrowse({ stream: 's', start: { kind: 'end' }, ...request }, report);
  const { result } = browse;
  onTestFinished(() => result.close());
  const failure = browse.run(reader, testController().signal).catch((error) => error);
  const reads = () => range(-result.above, result.rowCount - result.above).map((key) => result.event(key));
  return {
    browse,
    result,
    report,
    failure,
    reads,
    revisions: () => reads().map((read) => Number(original(read).revision)),
    reaches: (phase: string) => until(() => report.phase.kind === phase),
  };
}

describe('reading', () => {
  const starts: StreamRequest['start'][] = [{ kind: 'start' }, { kind: 'end' }, { kind: 'at', place: '700' }];
  it.each(starts.flatMap((start) => [false, true].map((newestFirst) => ({ start, newestFirst }))))(
    'reads a page from $start, and the rest when asked (newest first: $newestFirst)',
    async (request) => {
      const { browse, result, reaches, revisions } = view(await storeOf(1600), request);
      await reaches('done');
      expect(result.rowCount).toBeLessThan(1100);
      expect(browse.status.lastRevision).toBe(1599n);
      expect(await browse.loadRest(NEVER)).toBe(true);
      expect(revisions()).toEqual(request.newestFirst ? range(0, 1600).reverse() : range(0, 1600));
    },
  );

  it.each([
    [{ kind: 'start' }, 3n],
    [{ kind: 'end' }, 3n],
    [{ kind: 'at', place: '4' }, 3n],
    [{ kind: 'after', place: '3' }, undefined],
  ] as const)('says from %j where a stream with hidden events begins', async (start, hiddenBefore) => {
    const store = await storeOf(3);
    await store.delete('s', 'soft', 'any', NEVER);
    await store.append('s', newEvents(3), 'any', NEVER);
    const { browse, reaches } = view(store, { start });
    await reaches('done');
    expect(browse.status.hiddenBefore).toBe(hiddenBefore);
  });

  it('reads ahead only on the side that is looked at, and keeps its keys', async () => {
    const { result, reaches, revisions } = view(await storeOf(4000), { start: { kind: 'at', place: '2000' } });
    await reaches('done');
    const before = revisions();
    result.rows(0, 30);
    await reaches('done');
    expect(revisions()[0]).toBeLessThan(before[0]);
    expect(revisions().at(-1)).toBe(before.at(-1));
    expect(original(result.event(0)).revision).toBe(2000n);
  });

  it('goes both ways from a position of $all', async () => {
    const store = await storeOf(1200);
    const place = savePlace(original((await readEvents(store, {}))[600]).position);
    const { browse, result, revisions } = view(store, { stream: ALL, start: { kind: 'at', place } });
    await browse.loadRest(NEVER);
    expect(revisions()).toEqual(range(0, 1200));
    expect(original(result.event(0)).revision).toBe(600n);
  });

  it.each(['s', ALL])('starts %s at the first event of a time', async (stream) => {
    let now = 0;
    const store = new MemoryEventStore({ clock: () => now });
    for (now = 1000; now <= 9000; now += 1000) await store.append('s', newEvents(2), 'any', NEVER);
    const { result, reaches } = view(store, { stream, start: { kind: 'time', time: 3500 } });
    await reaches('done');
    expect(original(result.event(0))).toMatchObject({ revision: 6n, created: 4000 });
  });

  it('says that a revision lies past the end', async () => {
    const { report, reaches, revisions } = view(await storeOf(3), { start: { kind: 'at', place: '9' } });
    await reaches('done');
    expect(report.notices).toEqual(['The stream ends at revision 2, before revision 9.']);
    expect(revisions()).toEqual([0, 1, 2]);
  });

  it('waits for a store that went down between two pages', async () => {
    const store = await storeOf(1600);
    let isDown = false;
    const read: EventReader['read'] = (request, signal) => {
      if (isDown) throw new RiffleError('UNREACHABLE', 'Down.');
      return store.read(request, signal);
    };
    const { browse, reaches, revisions } = view({ read, subscribe: store.subscribe });
    await reaches('done');
    isDown = true;
    const loaded = browse.loadRest(NEVER);
    await until(() => browse.status.activity === 'reconnecting');
    isDown = false;
    await loaded;
    expect(revisions()).toEqual(range(0, 1600));
  });

  it('does not call a view whole once loading is cancelled', async () => {
    const { browse, reaches } = view(await storeOf(1600));
    await reaches('done');
    expect(await browse.loadRest(AbortSignal.abort())).toBe(false);
  });

  it.each([
    [{}, ['s', 't']],
    [{ system: true }, ['s', '$$s', 't']],
    [{ filter: { on: 'stream', regex: 's$' } }, ['s']],
    [{ filter: { on: 'type', prefixes: ['Ot'] } }, ['t']],
  ] as const)('filters the log by %j', async (request, streams) => {
    const store = await storeOf(1);
    await store.append('$$s', [newEvent('$metadata')], 'any', NEVER);
    await store.append('t', [newEvent('Other')], 'any', NEVER);
    const { reaches, reads } = view(store, { stream: ALL, ...request });
    await reaches('done');
    expect(reads().map((read) => original(read).stream)).toEqual(streams);
  });

  it('shows fields and bytes exactly, resolves links and marks dead ones', async () => {
    const store = new MemoryEventStore();
    const binary = { ...newEvent('Blob'), isJson: false, data: Buffer.of(0xff, 0) };
    await store.append('t', [newEvent('Paid', '{"type":9007199254740993}')], 'any', NEVER);
    await store.append('s', [newLink('0@t'), newLink('5@t'), binary], 'any', NEVER);
    const { result, reaches, reads } = view(store);
    await reaches('done');
    expect(reads()[2].event.data).toEqual(binary.data);
    const rows = result
      .rows(0, 3)
      .map(({ cells }) => Object.fromEntries(result.columns.map(({ name }, at) => [name, cells[at]])));
    expect(rows).toMatchObject([
      { Type: 'Paid', Link: 'resolved', 'Data.type': { kind: 'number', text: '9007199254740993' } },
      { Revision: 1, Link: 'dead', 'Link target': '5@t' },
      { Type: 'Blob', Link: undefined },
    ]);
  });

  it.each([
    ['missing', undefined, 'UNKNOWN_STREAM'],
    ['softDeleted', 'soft', 'UNKNOWN_STREAM'],
    [undefined, 'tombstone', 'STREAM_DELETED'],
  ] as const)('tells a stream that is %s (%s)', async (absence, how, code) => {
    const store = await storeOf(1);
    if (how) await store.delete('s', how, 'any', NEVER);
    const { browse, failure } = view(store, { stream: how ? 's' : 'never' });
    expect(await failure).toMatchObject({ code });
    expect(browse.status.absence).toBe(absence);
    await expect(browse.loadRest(NEVER)).rejects.toMatchObject({ code: 'INTERRUPTED' });
  });
});

describe('following', () => {
  it.each([
    [{ kind: 'start' }, 0],
    [{ kind: 'end' }, 0],
    [{ kind: 'at', place: '4' }, 0],
    [{ kind: 'after', place: '4' }, 5],
    [{ kind: 'now' }, 10],
  ] as const)('from %j has no gap or repeat, though events come meanwhile and it drops', async (start, first) => {
    const store = await storeOf(10);
    let calls = 0;
    const appendOne = () => store.append('s', newEvents(1), 'any', NEVER);
    const reader: EventReader = {
      async *read(request, signal) {
        if (calls++ > 0) await appendOne();
        yield* store.read(request, signal);
      },
      async *subscribe(request, signal) {
        await appendOne();
        const drops = calls++ < 100;
        calls += 100;
        for await (const message of store.subscribe(request, signal)) {
          yield message;
          if (drops && message.kind === 'events') throw new RiffleError('INTERRUPTED', 'Dropped.');
        }
      },
    };
    const { browse, reaches, revisions } = view(reader, { start, live: true });
    await reaches('live');
    await appendOne();
    const { length } = await readEvents(store, { stream: 's' });
    await until(() => browse.status.lastRevision === BigInt(length - 1));
    expect(revisions()).toEqual(range(first, length));
  });

  it('takes up what was appended while it did not follow', async () => {
    const store = await storeOf(2);
    const { browse, reaches, revisions } = view(store, { live: true });
    await reaches('live');
    browse.steer('unfollow');
    await reaches('done');
    await store.append('s', newEvents(2), 'any', NEVER);
    browse.steer('follow');
    await reaches('live');
    expect(revisions()).toEqual(range(0, 4));
  });

  it('misses nothing after a revision that the stream has yet to reach', async () => {
    const store = await storeOf(51);
    const { result, report, reaches, revisions } = view(store, { start: { kind: 'after', place: '100' }, live: true });
    await reaches('live');
    await store.append('s', newEvents(52), 'any', NEVER);
    await until(() => result.rowCount > 1);
    expect([revisions(), report.incomplete]).toEqual([[101, 102], undefined]);
  });

  it('waits for a stream that does not exist', async () => {
    const store = new MemoryEventStore();
    const { result, reaches, revisions } = view(store, { live: true, wait: true });
    await reaches('live');
    await store.append('s', newEvents(2), 'any', NEVER);
    await until(() => result.rowCount > 0);
    expect(revisions()).toEqual([0, 1]);
  });
});
