import { fork } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { ROOT } from '../../scripts/root.mjs';
import { WrittenStore } from '../sandbox/written-store.ts';
import { openWriter } from '../sources/registry.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { RunManager } from './run-manager.ts';
import { ALL_AS_CSV, query } from './testing/results.ts';
import { WriteGate } from './write-gate.ts';

const SANDBOX = { kind: 'sandbox' };
const OUT = join(ROOT, 'dist', 'scripted-process');
const SCRIPT = join(OUT, 'scripted-process.js');
const eventually = (check) => vi.waitFor(check, { timeout: 20_000 });
const hasEnded = (child) => child.exitCode !== null || child.signalCode !== null;

// Built once, as compiling it in each of its many processes would take most of the time.
beforeAll(async () => {
  const ssr = join(ROOT, 'electron', 'runs', 'testing', 'scripted-process.ts');
  await build({ configFile: false, logLevel: 'error', build: { ssr, outDir: OUT } });
}, 60_000);

/** With `fileBlocks`, the system lets a run's process write no longer file than that. */
function setUp(fileBlocks?) {
  const limited = { execPath: 'sh', execArgv: ['-c', `ulimit -f ${fileBlocks} && exec "$@"`, 'sh', process.execPath] };
  const children = [];
  const statuses = {};
  const progress = [];
  const spawn = ({ message, exit }) => {
    const child = fork(SCRIPT, { execArgv: [], serialization: 'advanced', ...(fileBlocks && limited) });
    children.push(child.on('message', message).on('exit', (code) => exit(code)));
    return { send: (request) => child.send(request, () => {}), kill: () => child.kill('SIGKILL') };
  };
  const written = new WrittenStore();
  const gate = new WriteGate({
    openWriter: (_, signal) => openWriter(SANDBOX, written, signal),
    onSwitch() {},
    onCreate() {},
  });
  const manager = new RunManager(
    spawn,
    (name, event) => {
      if (name === 'run.changed') statuses[event.runId] = event.status;
      else progress.push(event);
    },
    { written },
  );
  onTestFinished(() => manager.shutDown());
  /** A run's id is also its script. */
  const start = async (runId) => {
    await manager.start(runId, SANDBOX, query(runId), gate.writerFor('cluster'));
    await eventually(() => expect(statuses[runId].rowCount).toBe(2));
  };
  return { manager, children, statuses, progress, start, gate, written };
}

it('runs in the warm process, keeps the rows on Stop and ends the process on close', async () => {
  const { manager, children, statuses, start } = setUp();
  manager.warmUp();
  await start('a');
  await manager.stop('a');
  expect(statuses.a.phase).toEqual({ kind: 'stopped' });

  const path = join(tempFolder(), 'a.csv');
  expect(await manager.export('a', path, ALL_AS_CSV)).toEqual({ kind: 'saved', path, rows: 2 });
  expect(readFileSync(path, 'utf8')).toBe('text\r\nrow 0\r\nrow 1\r\n');

  await manager.close('a');
  expect(() => manager.client('a')).toThrow('The result has been closed.');
  await eventually(() => expect(children.map(hasEnded)).toEqual([true, false]));
  await manager.shutDown();
  expect(children.map(hasEnded)).toEqual([true, true]);
});

it('samples fields in a process, though the warm one has died', async () => {
  const { manager, children } = setUp();
  manager.warmUp();
  children[0].kill('SIGKILL');
  await eventually(() => expect(hasEnded(children[0])).toBe(true));
  expect(await manager.fields(SANDBOX, { text: 'ts' })).toEqual([{ path: 'ts' }]);
  await eventually(() => expect(hasEnded(children[1])).toBe(true));
});

it('fails a run whose process crashes, and no other', async () => {
  const { manager, statuses, start, gate } = setUp();
  await start('sound');
  await Promise.allSettled([manager.start('crash', SANDBOX, query('crash'), gate.writerFor('cluster'))]);
  await eventually(() => expect(statuses.crash.phase).toMatchObject({ kind: 'failed', error: { code: 'RUN_LOST' } }));
  await expect(manager.client('crash').call('rows', 0, 1)).rejects.toThrow('ended unexpectedly (exit code 9)');
  expect((await manager.client('sound').call('rows', 1, 1)).rows).toEqual([{ cells: ['row 1'] }]);
});

it('writes through main, and only while that allows it', async () => {
  const { statuses, start, gate, written } = setUp();
  const refused = { kind: 'failed', error: { code: 'WRITES_OFF' } };
  await start('write');
  await eventually(() => expect(statuses.write.phase).toMatchObject(refused));
  expect(await written.names()).toEqual([]);

  gate.set('cluster', true);
  await start('write');
  await eventually(() => expect(statuses.write.written).toBe(12_000));
  expect(await written.offsetAt('out')).toBe(12_000);
  gate.set('cluster', false);
  await eventually(() => expect(statuses.write).toMatchObject({ phase: refused, rowCount: 2 }));
});

it('kills a process that does not answer Stop', async () => {
  const { manager, children, statuses, start } = setUp();
  await start('hang on stop');
  await manager.stop('hang on stop');
  expect(statuses['hang on stop']).toMatchObject({ phase: { error: { code: 'RUN_LOST' } }, rowCount: 0 });
  await eventually(() => expect(hasEnded(children[0])).toBe(true));
});

it('leaves the earlier file whole when the process dies during an export', async () => {
  const { manager, start } = setUp();
  const folder = tempFolder();
  const path = join(folder, 'a.csv');
  writeFileSync(path, 'earlier');
  await start('crash in export');
  await expect(manager.export('crash in export', path, ALL_AS_CSV)).rejects.toMatchObject({ code: 'RUN_LOST' });
  expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['a.csv'], 'earlier']);
});

// Windows has neither this limit nor these modes.
describe.runIf(process.platform !== 'win32')('an export that the system refuses', () => {
  async function refused(fileBlocks, requests, attempt = (exporting) => exporting()) {
    const { manager, start } = setUp(fileBlocks);
    const folder = tempFolder();
    const path = join(folder, 'a');
    writeFileSync(path, 'earlier');
    await start('a');
    const errors = [];
    for (const request of requests) {
      const error = await attempt(() => manager.export('a', path, request), folder).catch((error) => error);
      errors.push(`${error.message.replace(path, 'a')} ${error.hint}`);
      expect([readdirSync(folder), readFileSync(path, 'utf8')]).toEqual([['a'], 'earlier']);
    }
    return errors;
  }

  it('says that the file cannot grow, and leaves the earlier one whole', async () => {
    const wide = (kind, width) => ({
      format: { kind, separator: ',' },
      rows: 'all',
      columns: Array(width).fill({ name: 'text', nth: 0 }),
    });
    expect(await refused(1, [wide('csv', 200), wide('ndjson', 200), wide('parquet', 20)])).toEqual(
      Array(3).fill('Could not save a: file too large. Use a disk that takes a file of this size, or save less.'),
    );
  });

  it('says that the folder is read-only', async () => {
    const isRoot = process.geteuid() === 0;
    async function inReadOnlyFolder(exporting, folder) {
      chmodSync(folder, 0o555);
      // No mode stops root.
      if (isRoot) process.seteuid('nobody');
      return exporting().finally(() => {
        if (isRoot) process.seteuid(0);
        chmodSync(folder, 0o700);
      });
    }
    expect(await refused(undefined, [ALL_AS_CSV], inReadOnlyFolder)).toEqual([
      'Could not save a: permission denied. Check the permissions of the file and its folder.',
    ]);
  });
});

it('leaves no process and no file when it shuts down during a stuck export', async () => {
  const { manager, children, progress, start } = setUp();
  const folder = tempFolder();
  await start('hang in export');
  const outcome = manager.export('hang in export', join(folder, 'a.csv'), ALL_AS_CSV);
  await eventually(() => expect(progress).toEqual([{ runId: 'hang in export', rows: 0, total: 2 }]));
  await expect(manager.export('hang in export', join(folder, 'b.csv'), ALL_AS_CSV)).rejects.toThrow(
    'already being exported',
  );
  await manager.shutDown();
  expect([readdirSync(folder), children.every(hasEnded)]).toEqual([[], true]);
  expect(await outcome).toEqual({ kind: 'cancelled' });
});

it('writes nothing for an export that is cancelled at once', async () => {
  const { manager, start } = setUp();
  const folder = tempFolder();
  await start('a');
  const [outcome] = await Promise.all([
    manager.export('a', join(folder, 'a.csv'), ALL_AS_CSV),
    manager.cancelExport('a'),
  ]);
  expect([outcome, readdirSync(folder)]).toEqual([{ kind: 'cancelled' }, []]);
});
