import { describe, expect, it } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { original } from '../../../shared/events.ts';
import { splitQualified } from '../../../shared/qualified-names.ts';
import { memorySource } from '../../engine/testing/memory-source.ts';
import { query } from '../../engine/testing/query.ts';
import { withNeighbours } from '../../sources/neighbours.ts';
import { NONE_PAUSED } from '../../sources/source.ts';
import { recordsIn, startRead } from '../../sources/testing/records.ts';
import { MemoryEventStore } from '../memory/memory-store.ts';
import { NEVER, newEvent, newEvents, newLink, readEvents, testController } from '../testing/events.ts';
import { createEventSource } from './source.ts';

/** Each append comes a second after the one before, from 1000 on. */
async function setUp(projections = 'off') {
  let now = 0;
  const store = new MemoryEventStore({ clock: () => now, projections });
  const append = (stream, ...events) => {
    now += 1000;
    return store.append(stream, events, 'any', NEVER);
  };
  await append('order-1', newEvent('Placed', '{ "id": 1,\n "total": 12.50 }', '{"$correlationId":"c1"}'));
  await append('order-2', newEvent('Placed', '{"id":2,"total":9007199254740993}'));
  await append('orders', newEvent('PlacedTwice', '{"id":3}'));
  await append('order-1', newEvent('Paid', '{"id":1}'));
  await append('order-1', newEvent('Shipped', '{}'));
  const sourceOver = (reader) => createEventSource(async () => reader, { isRemote: true });
  const source = sourceOver(store);
  const run = (text, range) => query(text, [], { wrap: () => source, request: range && { range } });
  return { store, append, source, sourceOver, run };
}

describe('events in a query', () => {
  it('shows what describes an event, then its fields with their digits', async () => {
    const { run } = await setUp();
    const { names, rows } = await run('SELECT * FROM `order-1`;');
    expect(names).toEqual(['ROWSTREAM', 'ROWREVISION', 'ROWTYPE', 'ROWEVENTID', 'ROWMETADATA', 'id', 'total']);
    expect(rows.map((row) => row.toSpliced(3, 1))).toEqual([
      ['order-1', 0, 'Placed', '#{"$correlationId":"c1"}', 1, '#12.50'],
      ['order-1', 1, 'Paid', null, 1, undefined],
      ['order-1', 2, 'Shipped', null, undefined, undefined],
    ]);
  });

  it.each(['on', 'off', 'stale'])('reads a category and a type with the projections %s', async (projections) => {
    const { run } = await setUp(projections);
    expect((await run('SELECT ROWKEY, COUNT(*), SUM(total) FROM `$ce-order` GROUP BY ROWKEY;')).rows).toEqual([
      ['order-1', 3, 12.5],
      ['order-2', 1, '#9007199254740993'],
    ]);
    expect((await run('SELECT id FROM `$et-Placed`;')).rows).toEqual([[1], [2]]);
  });

  it("gives a user who may not read $all the category's own stream", async () => {
    const { store, sourceOver } = await setUp('on');
    const refused = sourceOver({
      read(request, signal) {
        if (request.stream === undefined) throw new RiffleError('FORBIDDEN', 'No $all for you.');
        return store.read(request, signal);
      },
    });
    const run = (text) => query(text, [], { wrap: () => refused });
    expect((await run('SELECT ROWTYPE FROM `$ce-order`;')).rows.flat()).toEqual([
      'Placed',
      'Placed',
      'Paid',
      'Shipped',
    ]);
    await expect(run('SELECT * FROM `$all`;')).rejects.toMatchObject({ code: 'FORBIDDEN', span: { start: 14 } });
  });

  it('keeps data that is no object and dead links, and reports broken JSON', async () => {
    const { run, append } = await setUp();
    const binary = { ...newEvent('Scan'), isJson: false, data: Buffer.from([0, 255]) };
    const [list, broken] = [newEvent('List', '[1]'), newEvent('Broken', '{"a":')];
    await append('mixed', binary, list, broken, newLink('0@order-2'), newLink('7@gone'));
    const { rows, problems } = await run('SELECT ROWOFFSET, ROWTYPE, ROWDATA FROM mixed;');
    expect(rows).toEqual([
      [0, 'Scan', '#{"$base64":"AP8="}'],
      [1, 'List', '#[1]'],
      [3, 'Placed', undefined],
      [4, '$>', '7@gone'],
    ]);
    expect(problems).toMatchObject([{ position: 'mixed, revision 2', value: '{"a":' }]);
  });

  it('lets no field of the data pass for what describes the event, and takes any empty object', async () => {
    const { run, append } = await setUp();
    const bodies = ['{"ROWTYPE":"Paid","rowrevision":7,"in":{"ROWTYPE":1}}', '{"ROW\\u0054YPE":"Paid"}', ' { \n } '];
    await append('odd', ...bodies.map((body) => newEvent('Placed', body)));
    expect(
      (await run('SELECT ROWTYPE, ROWREVISION, ROWDATA->ROWTYPE, `in`->ROWTYPE FROM odd;')).rows.map((row) =>
        row.map((cell) => cell ?? null),
      ),
    ).toEqual([
      ['Placed', 0, 'Paid', 1],
      ['Placed', 1, 'Paid', null],
      ['Placed', 2, null, null],
    ]);
  });

  it('keeps to every kind of range, also between the positions of $all', async () => {
    const { run, store } = await setUp();
    const commits = (await readEvents(store, {})).map((read) => original(read).position.commit);
    const times = async (name, from, to = { kind: 'present' }) =>
      (await run(`SELECT ROWTIME / 1000 FROM \`${name}\`;`, { from, to })).rows.flat();
    const offset = (value) => ({ kind: 'offset', offset: String(value) });
    expect(await times('order-1', offset(1), offset(2))).toEqual([4]);
    expect(await times('order-1', offset(9))).toEqual([]);
    expect(await times('$all', offset(commits[1] + 1n), offset(commits[4]))).toEqual([3, 4]);
    expect(await times('$all', { kind: 'time', time: 1500 }, { kind: 'time', time: 4000 })).toEqual([2, 3]);
    expect(await times('$et-Placed', { kind: 'newest', count: 1 })).toEqual([2]);
    expect(await times('$ce-order', { kind: 'newest', count: 2 }, { kind: 'time', time: 5000 })).toEqual([2, 4]);
    expect(await times('$all', { kind: 'end' })).toEqual([]);
    expect((await run(`SELECT ROWOFFSET FROM \`$all\` WHERE ROWOFFSET > ${commits[3]};`)).rows).toEqual([
      [expect.toSatisfy((cell) => String(cell).replace('#', '') === String(commits[4]))],
    ]);
  });

  it('misses no link from a time on, in whatever order their targets were written', async () => {
    const { run, append } = await setUp();
    await append('picked', newLink('2@order-1'), newLink('0@order-1'), newLink('1@order-1'), newLink('0@order-2'));
    const range = { from: { kind: 'time', time: 3500 }, to: { kind: 'present' } };
    expect((await run('SELECT ROWTYPE FROM picked;', range)).rows.flat()).toEqual(['Shipped', 'Paid']);
    expect((await run('SELECT ROWTYPE FROM picked WHERE ROWTIME > 3500;')).rows.flat()).toEqual(['Shipped', 'Paid']);
  });

  it('ends at what was there at the start, unless it is live', async () => {
    const { source, append } = await setUp();
    const { signal } = testController();
    const bounded = await startRead(source, '$ce-order', {}, signal);
    const live = await startRead(source, '$ce-order', { to: { kind: 'live' } }, signal);
    await append('order-3', newEvent());
    const keys = async (read, count) => {
      const seen = [];
      for (let batches = []; batches && seen.length < count; ) {
        batches = await read.poll(NONE_PAUSED);
        seen.push(...recordsIn(batches).map(({ key }) => key.at(-1)));
      }
      return seen.join('');
    };
    expect([await keys(bounded, 9), await keys(live, 5)]).toEqual(['1211', '12113']);
  });

  it('asks before it looks far for the newest events', async () => {
    const { source } = await setUp();
    const range = { from: { kind: 'newest', count: 4 }, to: { kind: 'present' } };
    const read = source.read({ topic: '$all', range, askAboveBytes: 20 }, NEVER);
    await expect(read).rejects.toMatchObject({ code: 'LARGE_READ' });
  });

  it('tells a missing stream from a deleted one', async () => {
    const { run, store } = await setUp();
    await store.delete('order-2', 'tombstone', 'any', NEVER);
    await expect(run('SELECT * FROM `order-9`;')).rejects.toThrow('There is no stream named "order-9".');
    await expect(run('SELECT * FROM `order-2`;')).rejects.toMatchObject({ code: 'STREAM_DELETED' });
  });
});

describe('a stream that $maxCount trims', () => {
  /** Of the revisions 0 to 9, those from `oldest` on exist until `trim` leaves the newest `count`. */
  async function trimmable(oldest = 0) {
    const { store, append, sourceOver } = await setUp();
    const keep = (count) => append('$$s', newEvent('$metadata', `{"$maxCount":${count}}`));
    const trim = async (appended, count) => {
      await append('s', ...newEvents(appended));
      await keep(count);
    };
    await trim(10, 10 - oldest);
    async function read(from, { meanwhile, reader = store } = {}) {
      const [revisions, losses] = [[], []];
      const listener = { waiting() {}, notice() {}, missed: (text) => losses.push(text) };
      const request = { topic: 's', range: { from, to: { kind: 'present' } }, listener };
      const span = await sourceOver(reader).readEvents(request, NEVER);
      await meanwhile?.();
      for await (const batch of span.batches()) revisions.push(...batch.map((each) => Number(original(each).revision)));
      return [revisions, losses.at(-1)];
    }
    return { store, trim, read };
  }

  const STARTS = [
    { kind: 'start' },
    { kind: 'offset', offset: '2' },
    { kind: 'time', time: 0 },
    { kind: 'newest', count: 7 },
  ];

  it.each(STARTS)('has lost nothing from %j if that was before the read', async (from) => {
    expect(await (await trimmable(7)).read(from)).toEqual([[7, 8, 9], undefined]);
  });

  it.each(STARTS)('tells what went from %j once the span was fixed: some of it, or all', async (from) => {
    const [some, all] = [await trimmable(4), await trimmable(4)];
    expect(await some.read(from, { meanwhile: () => some.trim(1, 3) })).toEqual([
      [8, 9],
      '4 events of "s" had gone before the read got there: from revision 4 to 7.',
    ]);
    expect(await all.read(from, { meanwhile: () => all.trim(5, 3) })).toEqual([
      [],
      '6 events of "s" had gone before the read got there: from revision 4 to 9.',
    ]);
  });

  it.each([STARTS[0], STARTS[3]])('tells of a span from %j that went while its start was sought', async (from) => {
    const { store, trim, read } = await trimmable();
    let calls = 0;
    const reader = {
      async *read(request, signal) {
        if (++calls === 2) await trim(5, 3);
        yield* store.read(request, signal);
      },
    };
    expect(await read(from, { reader })).toEqual([[], expect.stringContaining('revision 9')]);
  });
});

describe('names on other connections', () => {
  async function runBeside(text, options) {
    const { source } = await setUp();
    const others = { Events: source, 'Events/eu': memorySource([{ value: '{"id":7}' }]).source };
    const opened = [];
    const wrap = (own) =>
      withNeighbours(own, 'Here', {
        async find(name) {
          const named = splitQualified(
            name,
            [...Object.keys(others), 'Here'].map((each) => ({ name: each })),
          );
          return named && { connection: named.connection.name, settings: named.connection.name, topic: named.topic };
        },
        open: async (name) => opened.push(name) && others[name],
      });
    return {
      ...(await query(text, [{ timestamp: 1500, value: '{"id":1,"city":"Oslo"}' }], { wrap, ...options })),
      opened,
    };
  }

  it('joins a category with a topic, and opens only the connection that is named', async () => {
    const text = 'SELECT e.ROWTYPE, t.city FROM `Events/$ce-order` e JOIN t WITHIN 1 HOUR ON e.id = t.id;';
    expect(await runBeside(text)).toMatchObject({
      rows: [
        ['Placed', 'Oslo'],
        ['Paid', 'Oslo'],
      ],
      opened: ['Events'],
    });
  });

  it('takes the longest name of a connection, and says which lacks a topic', async () => {
    expect((await runBeside('SELECT id FROM `Events/eu/t`;')).rows).toEqual([[7]]);
    await expect(runBeside('SELECT id FROM `Events/eu/u`;')).rejects.toThrow('"Events/eu" has no topic named "u".');
  });

  it('reaches another connection from a store that refuses every name it has not granted', async () => {
    const { sourceOver } = await setUp();
    const strict = sourceOver({
      read() {
        throw new RiffleError('FORBIDDEN', 'Not granted.');
      },
    });
    const wrap = () =>
      withNeighbours(strict, 'Here', {
        find: async (name) => (name === 'Prod/t' ? { connection: 'Prod', settings: 'Prod', topic: 't' } : undefined),
        open: async () => memorySource([{ value: '{"id":7}' }]).source,
      });
    expect((await query('SELECT id FROM `Prod/t`;', [], { wrap })).rows).toEqual([[7]]);
    await expect(query('SELECT id FROM `a/b`;', [], { wrap })).rejects.toMatchObject({ code: 'FORBIDDEN' });
  });

  it('lets a query copy a topic to one of its name on another cluster, and not on the same', async () => {
    const copyTo = (clusterId) =>
      query('SELECT id FROM `Other/t`;', [], {
        written: [],
        request: { toTopic: 't' },
        wrap: (own) =>
          withNeighbours({ ...own, clusterId: async () => clusterId }, 'Here', {
            find: async () => ({ connection: 'Other', settings: 'Other', topic: 't' }),
            open: async () => ({ ...memorySource([{ value: '{"id":7}' }]).source, clusterId: async () => 'one' }),
          }),
      });
    expect((await copyTo('another')).rows).toEqual([[7]]);
    await expect(copyTo('one')).rejects.toThrow('This query reads t, so it cannot write to it.');
  });

  it('knows its own topics by their long names, so that a query cannot feed on itself', async () => {
    const sent = runBeside('SELECT id FROM `Here/t`;', { written: [], request: { toTopic: 't' } });
    await expect(sent).rejects.toThrow('This query reads t, so it cannot write to it.');
  });
});
