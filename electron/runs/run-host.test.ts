import { once } from 'node:events';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { RiffleError } from '../../shared/errors.ts';
import { lowerLimit } from '../results/testing/limits.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { createRunHost } from './run-host.ts';
import { ALL_AS_CSV, query, TEXT_COLUMN, textRows } from './testing/results.ts';

/** Starts a host on a double of the engine, which begins a result and then does as `script` says. */
async function startRun(script, shape = { kind: 'log' }) {
  const run = { events: [], closeSource: vi.fn(async () => {}) };
  const engine = {
    openSource: async () => ({ close: run.closeSource }),
    runQuery: async (_, context) => {
      run.sink = context.sink;
      run.sink.begin(shape, [TEXT_COLUMN]);
      await script(context);
    },
  };
  run.host = createRunHost(engine, (event) => run.events.push(event));
  run.status = () => run.events.findLast(({ kind }) => kind === 'status').status;
  onTestFinished(() => run.host.close());
  run.host.start({ kind: 'sandbox' }, query());
  await expect.poll(() => run.sink).toBeDefined();
  return run;
}

const untilStopped = ({ signal }) => once(signal, 'abort');

describe('a run', () => {
  it('reports its end, serves its rows and closes its source', async () => {
    const { host, status, closeSource } = await startRun(({ sink, report }) => {
      sink.append(textRows(3));
      report.addProblem('undecodable', () => ({ position: 'line 2' }));
    });
    await expect.poll(status).toMatchObject({ phase: { kind: 'done' }, rowCount: 3, counts: { undecodable: 1 } });
    expect(await host.rows(2, 9)).toEqual({ version: status().version, start: 2, rows: [{ cells: ['row 2'] }] });
    expect(host.problems()).toEqual([{ kind: 'undecodable', position: 'line 2' }]);
    expect(closeSource).toHaveBeenCalledOnce();
  });

  it('keeps the rows so far when it fails', async () => {
    const { status } = await startRun(({ sink }) => {
      sink.append(textRows(3));
      throw new RiffleError('CORRUPT_DATA', 'Bad batch.', { hint: 'Skip it.' });
    });
    const error = { code: 'CORRUPT_DATA', message: 'Bad batch.', hint: 'Skip it.' };
    await expect.poll(status).toMatchObject({ phase: { kind: 'failed', error }, rowCount: 3 });
  });

  it('hands over its declarations once, even when it then fails', async () => {
    const declarations = [{ kind: 'STREAM', name: 'A', text: 'CREATE STREAM a;' }];
    const { status, events } = await startRun(({ report }) => {
      report.declarations = declarations;
      throw new RiffleError('UNKNOWN_TOPIC', 'No such topic.');
    });
    await expect.poll(status).toMatchObject({ phase: { kind: 'failed' } });
    expect(events.filter(({ kind }) => kind === 'declarations')).toEqual([{ kind: 'declarations', declarations }]);
  });

  it("reports a plan's counts as they change in place", async () => {
    const step = { id: 0, inputs: [], rowsIn: 0, rowsOut: 0 };
    const { status, sink } = await startRun((context) => {
      context.report.plan = [step];
      context.report.onChange();
      return untilStopped(context);
    });
    await expect.poll(status).toMatchObject({ plan: [{ rowsIn: 0 }] });
    const earlier = status();
    step.rowsIn = 2;
    sink.append(textRows(1));
    await expect.poll(status).toMatchObject({ plan: [{ rowsIn: 2 }] });
    expect(earlier.plan[0].rowsIn).toBe(0);
  });

  it('keeps the rows that the engine hands over on Stop', async () => {
    const { host, status } = await startRun(async (context) => {
      await untilStopped(context);
      context.sink.append(textRows(2));
    });
    await host.stop();
    expect(status()).toMatchObject({ phase: { kind: 'stopped' }, rowCount: 2 });
  });

  it('stops even when the engine goes on waiting', async () => {
    const { host, status } = await startRun(() => new Promise(() => {}));
    await host.stop();
    expect(status().phase).toEqual({ kind: 'stopped' });
  });

  it('drops its rows when it starts over', async () => {
    const { sink, status } = await startRun(untilStopped);
    sink.append(textRows(3));
    sink.begin({ kind: 'log' }, [TEXT_COLUMN]);
    await expect.poll(status).toMatchObject({ generation: 1, rowCount: 0 });
  });

  it('says that a full store has paused it', async () => {
    lowerLimit('spoolSize', 1);
    const { host, status } = await startRun(async ({ sink, signal }) => {
      sink.append(textRows(20_000));
      await sink.ready(signal);
    });
    await expect.poll(() => status().phase.reason).toMatch(/limit on spool size.* Reading is paused/);
    await host.stop();
    expect(status()).toMatchObject({ phase: { kind: 'stopped' }, rowCount: 20_000 });
  });
});

describe('an export', () => {
  const ROWS = 30_000;
  const csv = ['text', ...textRows(ROWS).map(({ cells }) => cells[0]), ''].join('\r\n');

  function emptyFile() {
    const path = join(tempFolder(), 'out');
    writeFileSync(path, '');
    return path;
  }

  it('holds a log as it stood at the start, though the run goes on and starts over', async () => {
    const { host, sink, events } = await startRun(untilStopped);
    const path = emptyFile();
    sink.append(textRows(ROWS));
    const exported = host.export(path, path, ALL_AS_CSV);
    sink.append(textRows(ROWS));
    sink.begin({ kind: 'log' }, [TEXT_COLUMN, TEXT_COLUMN]);
    expect(await exported).toBe(ROWS);
    expect(readFileSync(path, 'utf8')).toBe(csv);
    expect(events.findLast(({ kind }) => kind === 'exportProgress')).toMatchObject({ rows: ROWS, total: ROWS });
  });

  it('holds a table as it stood at the start', async () => {
    const { host, sink } = await startRun(untilStopped, { kind: 'table' });
    const path = emptyFile();
    sink.change(textRows(ROWS).map(({ cells }, id) => ({ id, key: [id], cells })));
    const exported = host.export(path, path, ALL_AS_CSV);
    sink.change([-1, 0, ROWS - 1].map((id) => ({ id, key: [id], cells: id === 0 ? null : ['changed'] })));
    await exported;
    expect(readFileSync(path, 'utf8')).toBe(csv);
  });

  it.each([
    [TEXT_COLUMN, 'Window,text\r\n60000,7\r\n120000,7\r\n'],
    [{ ...TEXT_COLUMN, name: 'WINDOW' }, 'Window_2,WINDOW\r\n60000,7\r\n120000,7\r\n'],
    [{ name: 'WINDOWSTART', type: { kind: 'BIGINT' }, role: 'time' }, 'WINDOWSTART\r\n7\r\n7\r\n'],
  ])("has the grid's Window column where the query's own is $name", async (column, expected) => {
    const { host, sink } = await startRun(untilStopped, { kind: 'table', window: { sizeMs: 6e4, advanceMs: 6e4 } });
    const path = emptyFile();
    sink.setColumns([column]);
    sink.change([120_000, 60_000].map((start) => ({ id: start, key: [start, 'eu'], cells: [7] })));
    await host.export(path, path, ALL_AS_CSV);
    expect(readFileSync(path, 'utf8')).toBe(expected);
  });

  it('holds the selected rows and columns, in the order shown', async () => {
    const { host, sink, status } = await startRun(untilStopped);
    sink.append(textRows(6));
    const text = { name: 'text', nth: 0 };
    const filters = [{ column: text, test: 'is', value: { cell: 'row 2' } }];
    const sort = [{ column: text, descending: true }];
    const lines = async (rows) => {
      const path = emptyFile();
      await host.export(path, path, { ...ALL_AS_CSV, rows });
      return readFileSync(path, 'utf8').replaceAll('row ', '').trim().split('\r\n').slice(1);
    };
    host.showRows({ filters: [], sort });
    await expect.poll(() => status().view?.rowCount).toBe(6);
    const spans = [
      { start: 0, end: 2 },
      { start: 5, end: 6 },
    ];
    const selection = { spans, above: 0, view: status().view.id, columns: [text, text] };
    expect(await lines(selection)).toEqual(['5,5', '4,4', '0,0']);
    host.showRows({ filters, sort });
    expect(await lines('filtered')).toEqual(['2']);
    expect(await lines('all')).toEqual([...'543210']);
    await expect(lines(selection)).rejects.toThrow('has changed since');
  });

  it('can be cancelled', async () => {
    const { host, sink } = await startRun(untilStopped);
    const path = emptyFile();
    sink.append(textRows(ROWS));
    const exported = host.export(path, path, ALL_AS_CSV);
    host.cancelExport();
    expect(await exported).toBeUndefined();
  });

  it('names the chosen file when it fails', async () => {
    const { host } = await startRun(untilStopped);
    await expect(host.export(join(tempFolder(), 'gone'), 'orders.csv', ALL_AS_CSV)).rejects.toThrow(
      /^Could not save orders.csv: /,
    );
  });
});
