import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { RiffleError } from '../../../shared/errors.ts';
import { chartOf } from '../../charts/testing/charts.ts';
import { RunReport } from '../../results/run-report.ts';
import { StoredResult } from '../../runs/stored-result.ts';
import { mayWrite } from './may-write.ts';
import { runOnPipeline } from './run.ts';

const RUNNING = { name: 'p', compilation: 'Success', deployment: 'Running', desired: 'Running' };
const STOPPED = { ...RUNNING, deployment: 'Stopped', desired: 'Stopped' };
const PAUSED = { ...RUNNING, deployment: 'Paused', desired: 'Paused' };

const chunk = (sequence, ...changes) =>
  `{"sequence_number":${sequence},"snapshot":false${changes.length > 0 ? `,"json_data":[${changes}]` : ''}}`;
const insert = (row) => `{"insert":${row}}`;
const remove = (row) => `{"delete":${row}}`;

/** Runs a request on a server that sends `lines`, and is then in the state `after`. */
async function run({ lines = [], types = { a: 'STRING', n: 'BIGINT' }, query = 'SELECT * FROM t', ...script }) {
  const { as = 'table', start = false, materialized = true, received = 0, after = STOPPED, text } = script;
  const columns = Object.entries(types).map(([name, type]) => ({ name, type: type.kind ? type : { kind: type } }));
  const program = { code: `CREATE VIEW v AS ${query};`, tables: [], views: [{ name: 'v', materialized, columns }] };
  const calls = [];
  const stop = new AbortController();
  let status = script.status ?? RUNNING;
  async function* send() {
    for (const line of lines) {
      if (line instanceof Error) throw line;
      if (typeof line === 'function') line(stop);
      else yield Buffer.from(line);
    }
  }
  const server = {
    pipeline: async () => ({ ...status, ...program }),
    status: async () => status,
    stats: async () => ({ received }),
    query: send,
    async listen(_name, _view, { snapshot }) {
      calls.push(snapshot ? 'snapshot' : 'listen');
      status = after;
      return send();
    },
  };
  const writer = {
    async actOnPipeline(_name, action) {
      calls.push(action);
      if (action === 'startPaused') status = PAUSED;
    },
    async writeToPipeline(_name, sql) {
      calls.push(sql);
      return Buffer.from('{"count":1}\n');
    },
  };
  const [sink, report] = [new StoredResult(() => {}), new RunReport()];
  onTestFinished(() => sink.close());
  const feldera = { pipeline: 'p', listen: text === undefined ? { view: 'v', as, start } : undefined };
  const context = { server, writer, sink, report, signal: stop.signal };
  const error = await runOnPipeline({ text, feldera }, context).catch((thrown) => thrown);
  return { error, sink, report, calls, rows: sink.rows(0, sink.rowCount).map(({ cells }) => cells) };
}

describe('a view as a table', () => {
  it('holds each row as often as it was inserted and not deleted', async () => {
    const row = fc.tuple(fc.constantFrom(null, '', 'null', '1,', 't1:', 'x'.repeat(5000)), fc.constantFrom(null, 1, 2));
    const steps = fc.array(fc.record({ row, deletes: fc.boolean(), omitsNulls: fc.boolean() }), { size: 'medium' });
    await fc.assert(
      fc.asyncProperty(steps, async (all) => {
        const held = [];
        const lines = all.map(({ row: [a, n], deletes, omitsNulls }, sequence) => {
          const at = deletes ? held.indexOf(JSON.stringify([a, n])) : -1;
          if (at < 0) held.push(JSON.stringify([a, n]));
          else held.splice(at, 1);
          const json = JSON.stringify(omitsNulls ? { n: n ?? undefined, a: a ?? undefined } : { a, n });
          return chunk(sequence, at < 0 ? insert(json) : remove(json));
        });
        const { rows, report, error } = await run({ lines });
        expect([error, report.incomplete]).toEqual([undefined, undefined]);
        expect(rows.map((cells) => JSON.stringify(cells)).sort()).toEqual(held.sort());
      }),
      { seed: 8, numRuns: 25 },
    );
  });

  it('keeps every digit, and takes a NULL inside a ROW for the same whether written or not', async () => {
    const point = { kind: 'STRUCT', fields: ['x', 'y'].map((name) => ({ name, type: { kind: 'DECIMAL' } })) };
    const { rows, report } = await run({
      types: { id: 'BIGINT', kg: 'DECIMAL', raw: 'BYTES', path: { kind: 'ARRAY', element: point } },
      lines: [
        chunk(
          0,
          insert('{"id":9007199254740993,"kg":1.10,"raw":[0,255],"path":[{"y":0.10}]}'),
          insert('{"id":9007199254740992,"path":[{"x":null,"y":2}]}'),
        ),
        chunk(1, remove('{"id":9007199254740992,"kg":null,"path":[{"y":2}]}')),
      ],
    });
    expect(report.incomplete).toBeUndefined();
    expect(rows).toEqual([
      [
        { kind: 'number', text: '9007199254740993' },
        { kind: 'number', text: '1.10' },
        { kind: 'bytes', hex: '00ff' },
        { kind: 'json', text: '[{"x":null,"y":0.10}]' },
      ],
    ]);
  });

  it("stays in the view's order as it changes, and charts by time all the same", async () => {
    const row = (minute, depot, n) => JSON.stringify({ window_start: `2031-04-09 07:0${minute}:00`, depot, n });
    const { rows, sink } = await run({
      types: { window_start: 'TIMESTAMP', depot: 'INT', n: 'BIGINT' },
      query: 'SELECT window_start, depot, COUNT(*) AS n FROM t GROUP BY depot, window_start ORDER BY n DESC',
      lines: [chunk(0, insert(row(0, 7, 9)), insert(row(1, 7, 10)), insert(row(1, 8, null)), insert(row(0, 8, 2)))],
    });
    expect(rows.map((cells) => cells[2])).toEqual([10, 9, 2, null]);
    const { times, series, stepMs } = await chartOf(sink);
    expect(stepMs).toBe(60_000);
    expect(times).toEqual([Date.UTC(2031, 3, 9, 7, 0), Date.UTC(2031, 3, 9, 7, 1)]);
    expect(series).toEqual([
      { label: '7', values: [9, 10] },
      { label: '8', values: [2, null] },
    ]);

    const [{ id, key }] = [...sink.table.byId].map(([id, { key }]) => ({ id, key }));
    const raised = [...key.slice(0, 2), 11];
    sink.change([
      { id, key, cells: null },
      { id: 'raised', key: [...raised, 0], cells: raised },
      { id: 'again', key: [...raised, 1], cells: raised },
    ]);
    expect(sink.rows(0, 9).map(({ cells }) => cells[2])).toEqual([11, 11, 10, 2, null]);
    expect(await chartOf(sink)).toMatchObject({ series: [{ values: [22, 10] }, {}], merged: true });
  });
});

it('lists the changes in the order in which they came', async () => {
  const lines = [chunk(0, insert('{"a":"x","n":1}')), chunk(1), chunk(2, remove('{"a":"x","n":1}'), insert('{"n":2}'))];
  expect((await run({ as: 'changes', lines })).rows).toEqual([
    ['insert', 'x', 1],
    ['delete', 'x', 1],
    ['insert', null, 2],
  ]);
});

describe('missing no row', () => {
  it('starts paused, subscribes and then resumes, but only when asked to', async () => {
    const script = { status: STOPPED, materialized: false };
    expect(await run(script)).toMatchObject({ error: { code: 'PIPELINE_STOPPED' }, calls: [] });
    const { calls, report } = await run({ ...script, start: true });
    expect([calls, report.incomplete]).toEqual([['startPaused', 'listen', 'resume'], undefined]);
  });

  it('takes a snapshot of a materialized view, and leaves a paused pipeline paused', async () => {
    const { calls, report } = await run({ status: PAUSED, received: 5, lines: [chunk(0)] });
    expect([calls, report.incomplete]).toEqual([['snapshot'], undefined]);
  });

  const first = chunk(0, insert('{"a":"kept"}'));
  it.each([
    ['3 chunks', { lines: [first, chunk(2), chunk(5)] }],
    ['never arrived', { lines: [first, chunk(1, remove('{"a":"other"}'))] }],
    ['MATERIALIZED', { lines: [first], materialized: false, received: 1 }],
    ['too old', { lines: [first.replace(',"snapshot":false', '')], received: 1 }],
  ])('keeps the rows and marks them incomplete: %s', async (cause, script) => {
    const { rows, report, error } = await run(script);
    expect([rows, error]).toEqual([[['kept', null]], undefined]);
    expect(report.incomplete).toContain(cause);
  });

  const reset = new RiffleError('INTERRUPTED', 'The connection was reset.');
  it.each([
    ['out of memory', { lines: [first, reset], after: { ...STOPPED, failure: 'out of memory' } }],
    ['was reset', { lines: [first, reset] }],
    ['encoder failed', { lines: [first, '{"message":"encoder failed","error_code":"X"}'] }],
    ['cannot read', { lines: [first, '{"sequence_number":1,"json_data":[{"insert":{"a":"x"}},{"insert":{"a":'] }],
    ['column "b"', { lines: [first, chunk(1, insert('{"b":1}'))] }],
  ])('keeps the rows and fails: %s', async (cause, script) => {
    const { rows, error } = await run(script);
    expect(rows).toEqual([['kept', null]]);
    expect(error.message).toContain(cause);
  });

  it('stays incomplete if it is stopped after the stream broke, while the reason is sought', async () => {
    const stopSoon = (stop) => setTimeout(() => stop.abort());
    const broken = await run({ lines: [first, stopSoon, reset], after: RUNNING });
    expect(broken.report.incomplete).toContain('broken off');
    const whole = await run({ lines: [first, (stop) => stop.abort(), reset], after: RUNNING });
    expect(whole.report.incomplete).toBeUndefined();
  });
});

describe('an ad-hoc query', () => {
  it('finds its columns and their types, and keeps the rows before an error', async () => {
    const { rows, sink, error } = await run({
      text: 'SELECT 1',
      lines: ['{"n":1,"n":"x"}\n', '{"late":true,"n":0.10}\n', new RiffleError('FELDERA', 'Divide by zero')],
    });
    expect(sink.columns.map(({ name, type }) => `${name} ${type.kind}`)).toEqual([
      'n DECIMAL',
      'n STRING',
      'late BOOLEAN',
    ]);
    expect(rows).toEqual([
      [1, 'x'],
      [{ kind: 'number', text: '0.10' }, null, true],
    ]);
    expect(error.message).toBe('Divide by zero');
  });

  it('leaves a write to the writer', async () => {
    const text = 'INSERT INTO t VALUES (1)';
    expect(await run({ text })).toMatchObject({ calls: [text], rows: [[1]] });
  });

  it.each([
    ['/* a */ insert into t values (1)', true],
    ['SELECT 1; DELETE FROM t', true],
    ['EXPLAIN ANALYZE INSERT INTO t SELECT 1', true],
    ['EXECUTE prepared(1)', true],
    ["-- a note\rthat's pasted\nINSERT INTO t VALUES (1)", true],
    ["SELECT '$5' FROM inserted", false],
    [`SELECT replace("insert", 'INSERT INTO', '') FROM t -- insert`, false],
  ])('tells whether %s writes', (sql, writes) => expect(mayWrite(sql)).toBe(writes));
});

it('says which rows a view that is not materialized cannot send', async () => {
  expect((await run({ materialized: false })).report.notices).toEqual([expect.stringContaining('before any input')]);
  expect((await run({ materialized: true })).report.notices).toEqual([]);
});
