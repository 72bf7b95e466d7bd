import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { original } from '../../../shared/events.ts';
import { savePlace } from '../../../shared/stream-view.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { MemoryEventStore } from '../memory/memory-store.ts';
import { deleteStream } from '../stream-admin/delete.ts';
import { describeHiding } from '../stream-admin/hiding.ts';
import { readMetadata, writeMetadata } from '../stream-admin/metadata.ts';
import { NEVER, newEvent, newEvents, newLink, readEvents } from '../testing/events.ts';
import { decodeEvent } from './decode.ts';
import { findRelated } from './find-related.ts';
import { kinshipOf } from './kinship.ts';
import { eventAt } from './one-event.ts';
import { findPrevious } from './previous.ts';

const UUID = '0b6f2f0e-5d0c-4a55-9c1e-7a1d3c9e8f10';

async function put(store, stream, type, metadata = {}, id = crypto.randomUUID()) {
  await store.append(stream, [{ ...newEvent(type, '{}', JSON.stringify(metadata)), id }], 'any', NEVER);
  return original((await readEvents(store, { stream, from: 'end', backwards: true, count: 1 }))[0]);
}

function noise(store, count) {
  return store.append('noise', newEvents(count), 'any', NEVER);
}

async function follow(reader, value, event, { by = 'correlation', events = 1000 } = {}) {
  const near = event && {
    created: event.created,
    position: event.position && savePlace(event.position),
    stream: event.stream,
    revision: String(event.revision),
  };
  const context = { withReader: (use) => use(reader), publish() {}, signal: NEVER, stretch: { events, bytes: 1e9 } };
  const { lookUp, found } = findRelated(context, { by, value, near });
  await lookUp.further();
  return { lookUp, types: () => found.map(({ type }) => type).sort() };
}

describe("an event's ids", () => {
  it.each([
    ['{"correlationId":"b","$correlationId":"a"}', { correlations: ['a', 'b'] }],
    [
      '{"X-Correlation-ID":9007199254740993,"causation_id":"3@a/é"}',
      { correlations: ['9007199254740993'], cause: '3@a/é' },
    ],
    ['{"\\u0024correlationId":"\\u0061","$causedBy":"c"}', { correlations: ['a'], cause: 'c' }],
    [`{"traceparent":"00-${'ab'.repeat(16)}-00f067aa0ba902b7-01"}`, { correlations: [], trace: 'ab'.repeat(16) }],
    ['{"CorrelationId":"00000000-0000-0000-0000-000000000000","causationId":null,"traceId":""}', { correlations: [] }],
    ['["$correlationId"]', { correlations: [] }],
    ['{"$correlationId":', { correlations: [] }],
  ])('are read from %s', (metadata, kinship) => expect(kinshipOf(Buffer.from(metadata))).toEqual(kinship));
});

it('decodes payloads as what they are', () => {
  const decode = (data, isJson = true) => decodeEvent({ isJson, data: Buffer.from(data), metadata: Buffer.of() }).data;
  expect(decode('{ "n": 9007199254740993.10 }').cell).toEqual({ kind: 'json', text: '{"n":9007199254740993.10}' });
  expect(decode('{"n":')).toEqual({ cell: '{"n":', format: 'text', fault: expect.any(String) });
  expect(decode([0xff, 0], false)).toEqual({ cell: { kind: 'bytes', hex: 'ff00' }, format: 'bytes' });
});

describe('following a correlation', () => {
  it.each(['on', 'off', 'stale'])('finds the same events with $bc- %s', async (mode) => {
    const store = new MemoryEventStore();
    await put(store, 'cart-1', 'A', {}, UUID);
    const followed = await put(store, 'order-1', 'B', { $correlationId: UUID });
    await put(store, 'pay-1', 'C', { $correlationId: UUID });
    await put(store, 'mail-1', 'D', { correlation_id: UUID.toUpperCase() });
    await put(store, 'order-1', 'Other', { $correlationId: 'other' });
    const linked = { on: ['0@order-1', '0@pay-1'], stale: ['0@order-1', '9@gone'] }[mode];
    if (linked) await store.append(`$bc-${UUID}`, linked.map(newLink), 'any', NEVER);
    const { types, lookUp } = await follow(store, UUID, followed);
    expect(types()).toEqual(['A', 'B', 'C', 'D']);
    expect(lookUp.status.coverage).toMatchObject({ complete: true, examined: (await readEvents(store, {})).length });
  });

  it.each([true, false])('reads outwards from an old event, and further on request (position: %s)', async (known) => {
    const store = new MemoryEventStore();
    await put(store, 'first', 'Far', { correlationId: 'c' });
    await noise(store, 300);
    await put(store, 'a', 'Before', { correlationId: 'c' });
    await new Promise((resolve) => setTimeout(resolve, 3));
    const followed = await put(store, 'b', 'Followed', { correlationId: 'c' });
    await put(store, 'c', 'After', { correlationId: 'c' });
    await noise(store, 5000);
    const { types, lookUp } = await follow(store, 'c', known ? followed : { ...followed, position: undefined }, {
      events: 400,
    });
    expect(types()).toEqual(['After', 'Before', 'Followed']);
    expect(lookUp.status.coverage).toMatchObject({ examined: 401, complete: false, outwards: { atEnd: false } });
    await lookUp.further();
    expect(types()).toEqual(['After', 'Before', 'Far', 'Followed']);
  });

  it('reaches far events by $bc- and by revision@stream', async () => {
    const store = new MemoryEventStore();
    await put(store, 'cart/é #1', 'Root');
    await put(store, 'a', 'Far', { $correlationId: 'c', $causationId: '0@cart/é #1' });
    await store.append('$bc-c', [newLink('0@a')], 'any', NEVER);
    await noise(store, 100);
    const followed = await put(store, 'b', 'Followed', { $correlationId: 'c' });
    expect((await follow(store, 'c', followed, { events: 10 })).types()).toEqual(['Far', 'Followed', 'Root']);
  });

  it('finds a whole family from any member, whichever of them have the correlation id', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(
          fc.record({
            parent: fc.nat(),
            byPlace: fc.boolean(),
            correlated: fc.boolean(),
            gap: fc.integer({ min: 1, max: 9 }),
          }),
          { minLength: 1, maxLength: 8 },
        ),
        fc.nat(),
        async (family, start) => {
          const store = new MemoryEventStore();
          const events = [];
          for (const [at, { parent, byPlace, correlated, gap }] of family.entries()) {
            const cause = events[parent % at];
            const causationId = cause && (byPlace ? `0@${cause.stream}` : cause.id);
            events.push(
              await put(store, `s${at}`, `E${at}`, { causationId, correlationId: correlated ? 'c' : undefined }),
            );
            await noise(store, gap);
          }
          const at = start % family.length;
          const { types } = await follow(store, family[at].correlated ? 'c' : events[at].id, events[at], {
            events: 200,
          });
          expect(types()).toEqual(events.map(({ type }) => type));
        },
      ),
      { seed: 1, numRuns: 60 },
    ));

  it('keeps what it can read where $all is forbidden, and says so', async () => {
    const store = new MemoryEventStore();
    await put(store, 'a', 'A', { correlationId: 'c' });
    const followed = await put(store, 'a', 'B', { correlationId: 'c' });
    const reader = {
      async *read(request, signal) {
        if (request.stream !== 'a') throw new RiffleError('FORBIDDEN', 'No.');
        yield* store.read(request, signal);
      },
    };
    const { types, lookUp } = await follow(reader, 'c', followed);
    expect(types()).toEqual(['A', 'B']);
    expect(lookUp.status.phase.error.message).toContain('may not read $all');
  });

  it('finds a trace from the end, and reads an event of a deleted stream from $all', async () => {
    const store = new MemoryEventStore();
    const first = await put(store, 'a', 'A', { $traceId: 't' });
    await put(store, 'b', 'B', { $traceId: 't' });
    await put(store, 'b', 'Other', { $traceId: 'u', $causationId: first.id });
    await deleteStream(store, 'a', 'tombstone', NEVER);
    expect((await follow(store, 't', undefined, { by: 'trace' })).types()).toEqual(['A', 'B']);
    expect((await eventAt(store, first, NEVER)).id).toBe(first.id);
  });
});

it('finds the previous event of a type, or says how far it read', async () => {
  const store = new MemoryEventStore();
  await store.append('s', [newEvent('A'), ...newEvents(9), newEvent('A')], 'any', NEVER);
  const find = (before, type = 'A') =>
    findPrevious(store, { stream: 's', type, before }, NEVER, { events: 6, bytes: 1e9 });
  expect(await find(10n)).toEqual({ kind: 'gaveUp', reached: 4n });
  expect(await find(4n)).toMatchObject({ kind: 'found', event: { revision: 0n } });
  expect(await find(6n, 'B')).toEqual({ kind: 'none', reached: 0n });
  await writeMetadata(store, { stream: 's', json: '{"$tb":2}' }, NEVER);
  expect(await find(4n)).toEqual({ kind: 'none', reached: 2n });
});

describe("a stream's metadata", () => {
  it('keeps every digit, and is not written over the change of another', async () => {
    const store = new MemoryEventStore();
    const json = '{"$tb":9007199254740993,"2":1.10,"$acl":{"$r":[]}}';
    expect((await writeMetadata(store, { stream: 's', json }, NEVER)).kind).toBe('saved');
    expect(await writeMetadata(store, { stream: 's', json: '{}' }, NEVER)).toMatchObject({
      kind: 'conflict',
      current: { revision: 0n, json },
    });
    await writeMetadata(store, { stream: 's', json: '{}', revision: 0n }, NEVER);
    expect(await readMetadata(store, 's', NEVER)).toMatchObject({ revision: 1n, json: '{}' });
  });

  it.each([
    ['{"$maxCount":0}', '$maxCount must be'],
    ['{"$maxAge":"60"}', '$maxAge must be'],
    ['{"$tb":9223372036854775808}', '$tb must be'],
    ['{"$acl":{"$r":[1]}}', '$r in $acl'],
    ['{"$acl":{"read":"a"}}', 'no right "read"'],
    ['{"a":1,"a":2}', '"a" twice'],
    ['[]', 'a JSON object'],
  ])('is refused as %s', (json, message) =>
    expect(writeMetadata(new MemoryEventStore(), { stream: 's', json }, NEVER)).rejects.toThrow(message),
  );

  it.each([
    ['{}', '{"$tb":3}', ['Revisions 0 to 2 are hidden']],
    ['{}', '{"$tb":12}', ['not yet appended. Every event']],
    ['{"$maxCount":20}', '{"$maxCount":9}', ['Revision 0 is hidden']],
    ['{}', '{"$maxAge":60}', ['Every event']],
    ['{"$maxCount":20}', '{"$maxCount":30,"a":1}', []],
  ])('says what going from %s to %s hides', async (before, json, said) => {
    const store = new MemoryEventStore({ clock: () => 0 });
    await store.append('s', newEvents(10), 'any', NEVER);
    expect(await describeHiding(store, { stream: 's', before, json }, NEVER)).toEqual(
      said.map((part) => expect.stringContaining(part)),
    );
  });
});

it('keeps the events that it has at the limit on related events', async () => {
  lowerLimit('relatedEvents', 2);
  const store = new MemoryEventStore({ projections: 'stale' });
  for (const type of 'ABC') await put(store, 's', type, { $correlationId: 'c' });
  const { lookUp, types } = await follow(store, 'c');
  expect(JSON.stringify(lookUp.status.phase)).toContain('limit on related events');
  expect(types()).toHaveLength(2);
});
