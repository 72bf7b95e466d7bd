import { randomUUID } from 'node:crypto';
import { describe, expect, it } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { lowerLimit } from '../../results/testing/limits.ts';
import { Spans } from '../../tracing/spans.ts';
import { tracedStore } from '../../tracing/traced-store.ts';
import { MemoryEventStore } from '../memory/memory-store.ts';
import { Appender } from './appender.ts';
import { encodeEvent, faultsOf } from './encode.ts';

const { signal } = new AbortController();
const stream = 'order-Ünï/1 #2';
const json = (text) => ({ format: 'json', text });
const draft = (data = '{}', rest = {}) => ({
  id: randomUUID(),
  type: 'T',
  data: json(data),
  metadata: json(''),
  ...rest,
});
const lost = () => new RiffleError('INTERRUPTED', 'The connection was lost.');

/** Its store remembers no ids under `any`, and `next` holds what befalls the coming appends. */
function setUp({ forgetful = true } = {}) {
  const memory = new MemoryEventStore();
  const next = [];
  const state = { readable: true };
  async function stored(name = stream) {
    const events = [];
    try {
      for await (const batch of memory.read({ stream: name, from: 'start', resolveLinks: false }, signal))
        events.push(...batch.map(({ event }) => event));
    } catch {}
    return events;
  }
  async function write(name, events, expected) {
    const isLoose = forgetful && (expected === 'any' || expected === 'streamExists');
    return memory.append(name, events, isLoose ? ((await stored()).at(-1)?.revision ?? 'noStream') : expected, signal);
  }
  const double = {
    read(...args) {
      if (!state.readable) throw new RiffleError('FORBIDDEN', 'No reading.');
      return memory.read(...args);
    },
    append: (...args) => (next.shift() ?? ((go) => go()))(() => write(...args)),
  };
  const store = tracedStore(double, 'c', new Spans(() => {}));
  const appender = new Appender();
  return {
    state,
    next,
    stored,
    other: (name = stream, event = draft()) => memory.append(name, [encodeEvent(event)], 'any', signal),
    send: (events, expected = 'any', addTraceIds = false) =>
      appender.send(store, { connectionId: 'c', stream, events, expected, addTraceIds }, signal),
  };
}

const loseAnswer = (write) => write().then(() => Promise.reject(lost()));
const loseRequest = () => Promise.reject(lost());

it('writes a batch byte for byte', async () => {
  const { send, stored } = setUp();
  const text = ' {"n": 9007199254740993, "n":1.50}\r\n';
  const binary = draft('', { data: { format: 'hex', text: '00 FF\n10' }, metadata: { format: 'text', text: 'é\0' } });
  expect(await send([draft(text), binary], 'noStream')).toMatchObject({ kind: 'appended', revision: 1n });
  expect((await stored()).map((e) => [e.isJson, Buffer.from(e.data), Buffer.from(e.metadata)])).toEqual([
    [true, Buffer.from(text), Buffer.alloc(0)],
    [false, Buffer.from([0, 255, 16]), Buffer.from('é\0')],
  ]);
});

it.each([
  [{ data: json('{"é😀": 1,}') }, 'data', 10],
  [{ data: json('{} x') }, 'data', 3],
  [{ data: json('') }, 'data', 0],
  [{ data: { format: 'hex', text: '0x00 fg' } }, 'data', 6],
  [{ data: { format: 'hex', text: '00 f ' } }, 'data', 3],
  [{ data: { format: 'text', text: 'a\ud800' } }, 'data', 1],
  [{ metadata: json('{') }, 'metadata', 1],
  [{ metadata: json('[]') }, 'metadata', undefined],
  [{ id: 'order-1' }, 'id', undefined],
  [{ type: ' ' }, 'type', undefined],
])('marks the fault of %j, and sends nothing', async (part, field, at) => {
  const { send, stored } = setUp();
  const { faults } = await send([draft(), draft('{}', part)], 'any', true);
  expect(faults.map((fault) => [fault.event, fault.field, fault.span?.start])).toEqual([[1, field, at]]);
  expect(await stored()).toEqual([]);
});

it('marks an id that a batch has twice', () => {
  const event = draft();
  const events = [event, { ...event, id: event.id.toUpperCase() }];
  expect(faultsOf({ events, addTraceIds: false })).toMatchObject([{ event: 1, field: 'id' }]);
});

it('gives both states of a conflict, and then takes the edited draft', async () => {
  const { send, other } = setUp();
  const event = draft();
  expect(await send([event], 3n)).toEqual({ kind: 'conflict', expected: 3n, actual: undefined });
  await other();
  expect(await send([event], 'noStream')).toEqual({ kind: 'conflict', expected: 'noStream', actual: 0n });
  expect(await send([{ ...event, data: json('1') }], 0n)).toMatchObject({ kind: 'appended', revision: 1n });
});

describe.each(['any', 'streamExists', 0n])('a retry that expects %s', (expected) => {
  it.each([false, true])('finds the try whose answer was lost (trace ids: %s)', async (addTraceIds) => {
    const { send, stored, next, other } = setUp();
    const events = [draft('1'), draft('2')];
    await other();
    next.push(loseAnswer);
    await expect(send(events, expected, addTraceIds)).rejects.toThrow('lost');
    await other();
    expect(await send(events, expected, addTraceIds)).toMatchObject({ kind: 'alreadyStored', revision: 2n });
    expect(await stored()).toHaveLength(4);
  });

  it('writes what never arrived, as it is now', async () => {
    const { send, stored, next, other } = setUp();
    const event = draft('1');
    await other();
    next.push(loseRequest);
    await expect(send([event], expected)).rejects.toThrow('lost');
    expect(await send([{ ...event, data: json('2') }], expected)).toMatchObject({ kind: 'appended', revision: 1n });
    expect(String(Buffer.from((await stored())[1].data))).toBe('2');
  });

  it.each([
    ['1', 'appended'],
    ['2', 'idTaken'],
  ])('does not follow a first try that lands at the last moment (data %s)', async (data, kind) => {
    const { send, stored, next, other } = setUp();
    const event = draft('1');
    await other();
    let land: () => Promise<unknown>;
    next.push(
      (write) => {
        land = write;
        return loseRequest();
      },
      (write) => land().then(write),
    );
    await expect(send([event], expected)).rejects.toThrow('lost');
    expect(await send([{ ...event, data: json(data) }], expected)).toMatchObject({ kind, revision: 1n });
    expect(await stored()).toHaveLength(2);
  });

  it('says that an edited draft was stored in its earlier form', async () => {
    const { send, stored, next, other } = setUp();
    const event = draft('1');
    await other();
    next.push(loseAnswer);
    await expect(send([event], expected)).rejects.toThrow('lost');
    expect(await send([{ ...event, data: json('2') }], expected)).toEqual({ kind: 'idTaken', revision: 1n });
    expect(await send([event, draft()], expected)).toEqual({ kind: 'idTaken', revision: 1n });
    expect(await stored()).toHaveLength(2);
  });
});

it("does not pass off another writer's event with that id as the draft", async () => {
  const { send, other } = setUp({ forgetful: false });
  const event = draft('1');
  await other(stream, event);
  expect(await send([{ ...event, data: json('2') }])).toEqual({ kind: 'idTaken', revision: 0n });
  expect(await send([event])).toMatchObject({ kind: 'alreadyStored', revision: 0n });
});

it('retries under any in a stream that never stands still', async () => {
  const { send, stored, next, other } = setUp();
  const event = draft();
  next.push(loseRequest, ...Array(10).fill((write) => other().then(write)));
  await expect(send([event])).rejects.toThrow('lost');
  expect(await send([event])).toMatchObject({ kind: 'appended' });
  expect((await stored()).filter(({ id }) => id === event.id)).toHaveLength(1);
});

it.each(['{"$maxCount":1}', '{"$tb":2}'])('claims nothing where %s may hide the first try', async (metadata) => {
  const { send, next, other } = setUp();
  const event = draft();
  next.push(loseAnswer);
  await expect(send([event])).rejects.toThrow('lost');
  await other();
  await other(`$$${stream}`, draft(metadata, { type: '$metadata' }));
  expect(await send([{ ...event, data: json('2') }])).toEqual({ kind: 'unverifiable' });
});

it('lets a user who may not read retry only the same draft at an exact state', async () => {
  const { send, stored, next, state } = setUp();
  const event = draft('1');
  state.readable = false;
  next.push(loseAnswer);
  await expect(send([event], 'noStream')).rejects.toThrow('lost');
  expect(await send([event], 'any')).toEqual({ kind: 'unverifiable' });
  expect(await send([{ ...event, data: json('2') }], 'noStream')).toEqual({ kind: 'unverifiable' });
  expect(await send([event], 'noStream')).toMatchObject({ kind: 'appended', revision: 0n });
  expect(await stored()).toHaveLength(1);
});

it('sends nothing of a batch that is past the limit on its size', async () => {
  lowerLimit('appendSize', 3);
  const { send, stored } = setUp();
  await expect(send([draft(), draft()])).rejects.toThrow('limit on append size');
  expect(await stored()).toEqual([]);
});
