import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { memorySource } from '../engine/testing/memory-source.ts';
import { MemoryEventStore } from '../events/memory/memory-store.ts';
import { createEventSource } from '../events/source/source.ts';
import { NEVER, newEvent } from '../events/testing/events.ts';
import { createFileSource } from '../files/source.ts';
import { withNeighbours } from '../sources/neighbours.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { snapshotQuery, testRegister } from './testing/query.ts';

const COUNT = 'SELECT count(*) FROM t';

async function overEvents() {
  const store = new MemoryEventStore();
  const register = testRegister();
  const eventsRead = [];
  const reader = {
    async *read(request, signal) {
      for await (const batch of store.read(request, signal)) {
        // A read of one event only looks for an end of the stream.
        if (!request.backwards && request.count !== 1)
          eventsRead.push(...batch.map(({ event }) => Number(event.revision)));
        yield batch;
      }
    },
  };
  const append = (...values) =>
    store.append(
      't',
      values.map((n) => newEvent('Noted', `{"n":${n}}`)),
      'any',
      NEVER,
    );
  const wrap = () => createEventSource(async () => reader, { isRemote: false });
  const run = (text, request) => snapshotQuery('sql', text, [], { register, wrap, request });
  await append(1, 2);
  return { append, run, register, eventsRead };
}

describe('a snapshot', () => {
  it('serves later queries as it was, and a refresh reads only what is new', async () => {
    const { append, run, register, eventsRead } = await overEvents();
    expect((await run(COUNT)).rows).toEqual([[2]]);
    await append(3);
    expect(await run('SELECT max(n) FROM t')).toMatchObject({ rows: [[2]], counts: { read: 2 } });
    expect(await run('SELECT sum(n) FROM t', { refresh: true })).toMatchObject({ rows: [[6]], counts: { read: 3 } });
    // The last one is read again, to know the log for the same one.
    expect(eventsRead).toEqual([0, 1, 1, 2]);
    expect(register.all.map(({ manifest }) => manifest.summary.covered)).toEqual([
      [{ partition: 0, start: '0', end: '3' }],
    ]);
  });

  it('of a range that moves loses its old records in a refresh, and its old files', async () => {
    const { append, run, register } = await overEvents();
    const range = { from: { kind: 'newest', count: 2 }, to: { kind: 'live' } };
    await run(COUNT, { range });
    await append(3);
    expect((await run('SELECT n FROM t ORDER BY n', { range, refresh: true })).rows).toEqual([[2], [3]]);
    expect(readdirSync(dirname(register.all[0].manifest.folder))).toHaveLength(1);
  });

  it('is another for each filter, and latest-only starts from the start and takes none', async () => {
    const { run, register } = await overEvents();
    const filters = [{ field: { in: 'value', path: ['n'] }, test: 'above', operand: 1 }];
    expect((await run(COUNT, { snapshots: [{ name: 'T', filters }] })).rows).toEqual([[1]]);
    const range = { from: { kind: 'end' }, to: { kind: 'live' } };
    expect((await run(COUNT, { range, snapshots: [{ latest: { by: 'n' } }] })).rows).toEqual([[2]]);
    expect((await run(COUNT)).rows).toEqual([[2]]);
    expect(register.all).toHaveLength(2);
    await expect(run(COUNT, { snapshots: [{ latest: {}, filters }] })).rejects.toThrow('could hide the latest record');
  });

  it('tells every query of the records that it could not decode', async () => {
    const register = testRegister();
    const run = () => snapshotQuery('sql', COUNT, ['{"a":1}', '{"a":2}', '{"a":'], { register });
    const [first, second] = [await run(), await run()];
    expect(first).toMatchObject({ rows: [[2]], counts: { read: 3, undecodable: 1 }, problems: [{ value: '{"a":' }] });
    expect(second).toMatchObject({ rows: first.rows, counts: { read: 3, undecodable: 1 }, problems: first.problems });
  });

  it('tells every query of the records that its read missed, also once it is saved under a name', async () => {
    const register = testRegister();
    const wrap = (own) => ({
      ...own,
      read(request, signal) {
        request.listener.missed('Some were gone.');
        return own.read(request, signal);
      },
    });
    const run = (text) => snapshotQuery('sql', text, ['{"a":1}'], { register, wrap });
    for (const _ of ['read', 'kept'])
      expect(await run(COUNT)).toMatchObject({ rows: [[1]], incomplete: 'Some were gone.' });
    register.keep({
      name: 'saved',
      incomplete: true,
      manifest: { ...register.all[0].manifest, incomplete: undefined },
    });
    expect(await run('SELECT a FROM saved')).toMatchObject({
      rows: [[1]],
      incomplete: expect.stringContaining('saved from a result'),
    });
  });

  it('of another connection is not taken for the one of the same name here', async () => {
    const wrap = (own) =>
      withNeighbours(own, 'Here', {
        find: async () => ({ connection: 'There', settings: 'There', topic: 't' }),
        open: async () => memorySource([{ value: '{"a":7}' }]).source,
      });
    const { rows } = await snapshotQuery('sql', 'SELECT x.a, y.a FROM t x, "There/t" y', ['{"a":1}'], { wrap });
    expect(rows).toEqual([[1, 7]]);
  });

  it('of a file is whole under a range of times, and is read again once the file has changed', async () => {
    const path = join(tempFolder(), 't.ndjson');
    const wrap = () => createFileSource({ kind: 'files', files: [{ name: 't', path }] });
    const request = { range: { from: { kind: 'last', millis: 1000 }, to: { kind: 'live' } } };
    const register = testRegister();
    const count = async (lines) => {
      writeFileSync(path, '{"a":1}\n'.repeat(lines));
      return snapshotQuery('sql', COUNT, [], { register, wrap, request });
    };
    const rowsOf = (text) => snapshotQuery('sql', text, [], { wrap, origins: true });
    expect(await count(2)).toMatchObject({ rows: [[2]], notices: [expect.stringContaining('all of it is read')] });
    expect([(await count(3)).rows, register.all.length]).toEqual([[[3]], 1]);
    expect((await rowsOf('SELECT a FROM t')).origins.map(({ offset }) => offset)).toEqual(['0', '1', '2']);
  });

  it('stays on disk after a drop for as long as a query holds it, and no longer', async () => {
    const { run, register } = await overEvents();
    await run(COUNT);
    const [snapshot] = register.all;
    const lease = register.lease();
    lease.hold(snapshot);
    await register.dropOf('own');
    expect([register.all, existsSync(snapshot.manifest.folder)]).toEqual([[], true]);
    // A run's last requests may cross its end.
    await Promise.all([lease.newFolder(), lease.release()]);
    lease.keep(snapshot);
    await expect(lease.newFolder()).rejects.toThrow('released');
    expect([register.all, readdirSync(dirname(snapshot.manifest.folder))]).toEqual([[], []]);
  });
});
