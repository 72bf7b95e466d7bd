import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { startKsqlDbDouble } from '../../../e2e/doubles/ksqldb.ts';
import { chartOf } from '../../charts/testing/charts.ts';
import { RunReport } from '../../results/run-report.ts';
import { StoredResult } from '../../runs/stored-result.ts';
import { WriteGate } from '../../runs/write-gate.ts';
import { openKsqlDb } from '../client/open.ts';
import { gatedWriter } from './gated-writer.ts';
import { runOnServer } from './run-script.ts';

const WITH = (topic) => `WITH (KAFKA_TOPIC='${topic}', VALUE_FORMAT='JSON', PARTITIONS=1)`;
const CREATE = `CREATE STREAM IF NOT EXISTS x (a INT) ${WITH('x')};`;

async function setUp(options) {
  const double = await startKsqlDbDouble(options);
  onTestFinished(() => double.stop());
  await double.execute(`CREATE STREAM s (k STRING KEY, n BIGINT) ${WITH('s')};
    CREATE TABLE t (id STRING PRIMARY KEY, v INT) ${WITH('t')};`);
  double.insert('s', [
    { k: 'a', n: 1, ROWTIME: 0 },
    { k: 'b', n: 2, ROWTIME: 10 },
    { k: 'a', n: 3, ROWTIME: 20 },
    { k: 'a', n: 4, ROWTIME: 1000 },
  ]);
  const server = openKsqlDb({ kind: 'ksqldb', url: double.url });
  const gate = new WriteGate({ onSwitch() {} });
  const onWrite = vi.fn();
  function start(text, more = {}) {
    const [sink, report, stop] = [new StoredResult(() => {}), new RunReport(), new AbortController()];
    onTestFinished(() => sink.close());
    const writer = gatedWriter({ permit: () => gate.permit('c'), open: async () => server, onWrite }, stop.signal);
    const error = runOnServer({ text, ...more }, { server, sink, report, signal: stop.signal, writer }).catch((e) => e);
    return {
      sink,
      report,
      error,
      rows: () => sink.rows(0, 1000).map(({ cells }) => cells),
      states: () => report.server.statements.map(({ state }) => state),
      stop() {
        stop.abort();
        return error;
      },
    };
  }
  async function run(text, more) {
    const started = start(text, more);
    const error = await started.error;
    return { ...started, error, underlined: error?.span && text.slice(error.span.start, error.span.end) };
  }
  return { double, gate, onWrite, start, run };
}

describe('a query on a server', () => {
  it.each([{}, { old: true }])('updates and deletes rows by a key that is not selected, with %j', async (options) => {
    const { double, start } = await setUp(options);
    double.insert('t', [
      { id: 'a', v: 1 },
      { id: 'b', v: 1 },
      { id: 'c', v: 1 },
      { id: 'b', v: 2 },
    ]);
    const { rows, stop, states } = start('SELECT v FROM t EMIT CHANGES');
    await expect.poll(rows).toEqual([[1], [2], [1]]);
    double.delete('t', [{ id: 'a' }]);
    await expect.poll(rows).toEqual([[2], [1]]);
    expect(await stop()).toBeUndefined();
    expect(states()).toEqual(['stopped']);
    await expect.poll(() => double.openQueries).toEqual([]);
  });

  it("says when LIMIT has cut a table's updates short", async () => {
    const { run } = await setUp();
    const table = await run('SELECT k, SUM(n) FROM s GROUP BY k EMIT CHANGES LIMIT 2;');
    expect(table.report.notices).toEqual([expect.stringContaining('out of date')]);
    expect((await run('SELECT k FROM s EMIT CHANGES LIMIT 2;')).report.notices).toEqual([]);
  });

  it('charts a windowed aggregate', async () => {
    const { run } = await setUp();
    const { sink, rows } = await run(
      'SELECT k, SUM(n) FROM s WINDOW TUMBLING (SIZE 1 SECOND) GROUP BY k EMIT CHANGES LIMIT 4;',
    );
    expect(rows()).toEqual([
      ['a', 4],
      ['b', 2],
      ['a', 4],
    ]);
    const series = [
      { label: 'a', values: [4, 4] },
      { label: 'b', values: [2, null] },
    ];
    expect(await chartOf(sink)).toMatchObject({ combine: 'sum', times: [0, 1000], series });
  });

  it.each(['cut', 'error'])('keeps its rows and fails when it ends in a %s', async (end) => {
    const { double, run } = await setUp();
    double.misbehave({ afterRows: 2, end });
    const { rows, error, states } = await run('SELECT n FROM s EMIT CHANGES;');
    expect([rows(), states()]).toEqual([[[1], [2]], ['failed']]);
    expect(error).toMatchObject({ code: end === 'cut' ? 'INTERRUPTED' : 'KSQLDB', span: undefined });
  });

  it('reads no further while the sink has no room', async () => {
    const { double, start } = await setUp();
    const { sink, rows } = start('SELECT n FROM s EMIT CHANGES LIMIT 5;');
    const ready = vi.spyOn(sink, 'ready');
    const makeRoom = await new Promise((called) => ready.mockImplementationOnce(() => new Promise(called)));
    const before = rows();
    double.insert('s', [{ k: 'z', n: 5 }]);
    await expect.poll(() => double.openQueries).toEqual([]);
    expect(rows()).toEqual(before);
    makeRoom();
    await expect.poll(rows).toEqual([[1], [2], [3], [4], [5]]);
  });

  it('runs Fluent, and points at the statement that the server refuses', async () => {
    const { run } = await setUp();
    const fluent = { language: 'fluent' };
    const query = "from('s').where(r => r.n > 2).select(r => ({ n: r.n })).take(2);";
    expect((await run(query, fluent)).rows()).toEqual([[3], [4]]);
    expect((await run("describe('s');\nfrom('nowhere').take(1);", fluent)).underlined).toBe("from('nowhere').take(1);");
  });
});

describe('a script on a server', () => {
  it('sends nothing while writes are off', async () => {
    const { double, run } = await setUp();
    const { error, underlined, states } = await run('SHOW STREAMS; TERMINATE ALL;');
    expect([error.code, underlined, states()]).toEqual(['WRITES_OFF', 'TERMINATE ALL;', ['not run', 'not run']]);
    expect(double.requests).toEqual([]);
  });

  it('waits for each command, and ends at the first failure', async () => {
    const { double, gate, onWrite, run } = await setUp({ queued: { polls: 1 } });
    gate.set('c', true);
    const { states, underlined } = await run(`${CREATE} ${CREATE} DEFINE v = '7'; INSERT INTO x (a) VALUES (\${v});
      SELECT * FROM x; INSERT INTO x (a) VALUES (\${v}) oops; DROP STREAM x;`);
    expect(states()).toEqual(['done', 'warning', 'done', 'done', 'not run', 'failed', 'not run']);
    expect(underlined).toBe('oops');
    await expect.poll(() => onWrite).toHaveBeenCalled();
    const waits = double.requests.filter(({ path }) => path === '/ksql').map(({ body }) => body.commandSequenceNumber);
    expect(waits).toEqual([undefined, expect.any(Number), waits[1], waits[1]]);
    expect((await run('SELECT a FROM x;')).rows()).toEqual([[7]]);
  });

  it('writes no more once the switch has been off', async () => {
    const { double, gate, start } = await setUp();
    gate.set('c', true);
    double.misbehave('hang');
    const { states, error: ended } = start(`${CREATE} DROP STREAM x;`);
    await expect.poll(() => double.requests).toHaveLength(1);
    gate.set('c', false);
    gate.set('c', true);
    double.recover();
    const error = await ended;
    expect([error.code, states()]).toEqual(['WRITES_OFF', ['done', 'failed']]);
  });

  it('does not say that a write which was stopped has not run', async () => {
    const { double, gate, start } = await setUp();
    gate.set('c', true);
    double.misbehave('hang');
    const { stop, states } = start(`${CREATE} DROP STREAM x;`);
    await expect.poll(() => double.requests).toHaveLength(1);
    await stop();
    expect(states()).toEqual(['unknown', 'not run']);
  });

  it('shows any answer as rows', async () => {
    const { double, run } = await setUp();
    expect((await run('DESCRIBE t;')).rows()).toEqual([
      ['ID', 'STRING', 'KEY'],
      ['V', 'INTEGER', null],
    ]);
    expect((await run('SHOW TOPICS;')).rows()).toEqual([
      ['s', 1, '1'],
      ['t', 1, '1'],
    ]);
    expect((await run('DESCRIBE t EXTENDED;')).rows()).toContainEqual(['VALUE_FORMAT', 'JSON']);
    expect((await run('EXPLAIN SELECT n FROM s EMIT CHANGES;')).rows()).toContainEqual(['FIELDS', 'N BIGINT']);
    double.misbehave({ status: 200, body: [{ '@type': 'novel', things: [{ taskCount: 2, tags: ['a'] }] }] });
    const { sink, rows } = await run('SHOW NOVELTIES;');
    expect(sink.columns.map(({ name }) => name)).toEqual(['TASK_COUNT', 'TAGS']);
    expect(rows()).toEqual([[2, { kind: 'json', text: '["a"]' }]]);
  });
});

it('lists a property in each row', async () => {
  const { run } = await setUp();
  expect((await run('SHOW PROPERTIES;')).rows()).toContainEqual(['ksql.streams.commit.interval.ms', 'KSQL', '2000']);
});

it("keeps a connector's password out of its status, and sends it", async () => {
  const { double, gate, run } = await setUp();
  gate.set('c', true);
  const text = (password) => `CREATE SOURCE CONNECTOR c WITH ('db.password' = '${password}', 'db.user'='ann');`;
  expect((await run(text("it''s"))).report.server.statements[0].text).toBe(text('***'));
  expect(JSON.stringify(double.requests.at(-1))).toContain("it''s");
});
