import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { promisify } from 'node:util';
import { describe, expect, it, onTestFinished } from 'vitest';
import { PYTHON_TIMEOUT, pythonForTest } from '../../scripts/python/testing/python.ts';
import { connectors, start } from './feldera/testing/client.ts';
import { listen } from './listener.ts';

const PROGRAM = `CREATE TABLE T (Id BIGINT NOT NULL, depot VARCHAR) WITH ('materialized' = 'true');
CREATE MATERIALIZED VIEW "PerDepot" AS SELECT depot, COUNT(*) AS N FROM t GROUP BY depot;
CREATE VIEW depots AS SELECT depot FROM t;`;
const RAW = 'POST p/ingress/t?format=json&update_format=raw';
const FOR_EVER = 2 ** 30;

async function running(options = {}, program = PROGRAM, state = 'Running') {
  const started = await start({ compileMs: 0, deployMs: 0, stepMs: 0, ...options });
  await started.double.define('p', program, state);
  return started;
}

it('serves the official Python SDK', { timeout: PYTHON_TIMEOUT }, async (context) => {
  const python = await pythonForTest(context, 'feldera');
  const { double } = await running();
  await double.define('idle', '');
  const script = fileURLToPath(new URL('feldera/testing/official_client.py', import.meta.url));
  const { stdout } = await promisify(execFile)(python, ['-I', script, double.url, double.apiKey], { timeout: 60_000 });
  expect(JSON.parse(stdout)).toEqual({
    states: { p: 'Running', idle: 'Stopped' },
    ids: ['9007199254740993'],
    records: 1,
  });
});

it('refuses a wrong key without details, and an unknown route without JSON', async () => {
  const { double, call, send, outcome } = await start();
  expect((await call('GET /v0/config')).body.edition).toBe('Open source');
  expect((await call('GET', undefined, double.apiKey.replace('apikey:', ''))).body).toEqual({
    error_code: 'AuthenticationFailed',
    message: expect.any(String),
  });
  const { response } = await send('GET /v0/nothing');
  expect([response.status, await response.text()]).toEqual([404, '']);
  expect(await outcome('GET p')).toBe('404 UnknownPipelineName');
  expect(await outcome('POST', { name: '-p', program_code: '' })).toBe('400 NameDoesNotMatchPattern');
});

describe('compiling', () => {
  it.each([
    ["CREATE VIEW v AS SELECT 'é', wieght FROM t", 'wieght'],
    ['CREATE VIEW v AS SELECT SUM(id) AS n, t.kg FROM t', 't.kg'],
    ['CREATE VIEW v AS SELECT id FROM nowhere', 'nowhere'],
    ['CREATE TABLE u (id INTEGR)', 'INTEGR'],
    ['CREATE TABEL u (id INT)', 'TABEL'],
    ["CREATE TABLE u (id INT) WITH ('connectors' = '[{]')", "'[{]'"],
  ])('accepts %s, and then points at %s', async (line, culprit) => {
    const { call, outcome, until } = await start({ compileMs: 0 });
    const created = await call('POST', { name: 'p', program_code: `CREATE TABLE t (id INT);\r\n${line}` });
    expect(created).toMatchObject({ status: 201, body: { program_status: 'Pending' } });
    const at = line.indexOf(culprit);
    const message = { start_line_number: 2, start_column: at + 1, end_line_number: 2, end_column: at + culprit.length };
    await until({ program_status: 'SqlError', program_error: { sql_compilation: { messages: [message] } } });
    expect(await outcome('POST p/start')).toBe('400 CannotStartWithCompilationError');
  });

  it('warns on a success, folds names to lower case, and leaves the program out of a status', async () => {
    const { call, until } = await start();
    await call('PUT p', { name: 'p', program_code: `${PROGRAM} CREATE VIEW v AS SELECT id FROM t ORDER BY id` });
    await until({
      program_status: 'Success',
      program_error: { sql_compilation: { messages: [{ warning: true }] } },
      program_info: {
        schema: {
          inputs: [{ name: 't', fields: [{ name: 'id', columntype: { type: 'BIGINT', nullable: false } }, {}] }],
          outputs: [
            { name: 'PerDepot', case_sensitive: true, fields: [{}, { name: 'n' }] },
            { materialized: false },
            {},
          ],
        },
      },
    });
    expect((await call('GET /v0/pipelines?selector=status')).body[0]).not.toHaveProperty('program_code');
  });

  it('lets a start wait for the compiler, and fail with it', async () => {
    const { double, until } = await start({ compileFailure: { status: 'RustError', message: 'No linker' } });
    await expect(double.define('p', '', 'Running')).rejects.toThrow('failed to compile');
    await until({ program_status: 'RustError', deployment_error: { error_code: 'StartFailedDueToFailedCompilation' } });
  });
});

describe('the lifecycle', () => {
  it('refuses what its state forbids', async () => {
    const { double, outcome, until } = await running({}, PROGRAM, 'Paused');
    const expectOutcomes = async (steps) => {
      for (const [request, expected, body] of steps) expect(await outcome(request, body), request).toBe(expected);
    };
    await expectOutcomes([
      ['POST', '409 DuplicateName', { name: 'p', program_code: '' }],
      ['PATCH p', '400 UpdateRestrictedToStopped', { program_code: '' }],
      ['POST p/start?initial=paused', '202'],
      ['POST p/start', '400 InitialImmutableUnlessStopped'],
      ['POST p/pause', '202'],
      ['POST p/clear', '400 StorageStatusImmutableUnlessStopped'],
      ['DELETE p', '400 DeleteRestrictedToFullyStopped'],
      ['POST p/stop', '501 EnterpriseFeature'],
      ['POST p/stop?force=true', '202'],
    ]);
    await until({ deployment_status: 'Stopped', storage_status: 'InUse' });
    double.configure({ deployMs: FOR_EVER });
    await expectOutcomes([
      ['POST p/resume', '503 PipelineInteractionNotDeployed'],
      ['GET p/stats', '503 PipelineInteractionNotDeployed'],
      ['PATCH p', '400 EditRestrictedToClearedStorage', { runtime_config: { workers: 2 } }],
      ['DELETE p', '400 DeleteRestrictedToClearedStorage'],
      ['POST p/clear', '202'],
      ['POST p/start', '400 CannotStartWhileClearingStorage'],
    ]);
    double.configure({ deployMs: 0 });
    await double.define('q', '', 'Running');
    await double.define('r', '');
    double.configure({ deployMs: FOR_EVER });
    await expectOutcomes([
      ['POST q/stop?force=true', '202'],
      ['POST q/start', '400 IllegalPipelineAction'],
      ['DELETE r', '200'],
    ]);
  });

  it('crashes on a division by zero, ends its streams, and comes back empty', async () => {
    const { double, call, outcome, until, listen } = await running(
      {},
      `${PROGRAM} CREATE VIEW v AS SELECT 1 / id AS x FROM t`,
    );
    const next = await listen('v?format=json');
    const { token } = (await call(RAW, '{"id":0}')).body;
    await until({ deployment_status: 'Stopped', deployment_error: { message: expect.stringContaining('by zero') } });
    expect(await next()).toBeUndefined();
    await call('POST p/start');
    await until({ deployment_status: 'Running', deployment_error: null });
    expect(await outcome(`GET p/completion_status?token=${encodeURIComponent(token)}`)).toBe('410 PipelineRestarted');
    expect(await double.rows('p', 't')).toEqual([]);
  });
});

describe('ingress', () => {
  it('takes CSV and changes by default, and keeps the good rows among bad ones', async () => {
    const { double, call, outcome } = await running();
    await call('POST p/ingress/T', '1,,surplus\n2,NULL\n3,x\n');
    await call('POST p/ingress/t?format=json', '{"delete":{"ID":3,"depot":"x"}}');
    expect(await outcome('POST p/ingress/t?format=json', '{"id":4}')).toBe('400 ParseErrors');
    expect(await outcome(`${RAW}&array=true`, '[{"id":5},{}] [{"id":6}]')).toBe('400 ParseErrors');
    expect((await call(RAW, '{"id": "x"}\n{"id":7,"other":1}')).body.details).toMatchObject({
      num_errors: 1,
      errors: [{ event_number: 9, field: 'id', invalid_text: '{"id": "x"}' }],
    });
    expect((await double.rows('p', 't')).map((row) => Object.values(JSON.parse(row)))).toEqual([
      [1, ''],
      [2, null],
      [6, null],
      [7, null],
    ]);
    expect(await outcome('POST p/ingress/depots')).toBe('404 ConfigError.UnknownInputStream');
  });

  it('blocks while paused, unless it is forced', async () => {
    const { double, call, outcome } = await running({ ingressTimeoutMs: 1 }, PROGRAM, 'Paused');
    expect(await outcome(RAW, '{"id":1}')).toBe('503 PipelineInteractionUnreachable');
    double.configure({ ingressTimeoutMs: FOR_EVER });
    const blocked = outcome(RAW, '{"id":2}');
    await call(`${RAW}&force=true`, '{"id":3}');
    expect(await double.rows('p', 't')).toEqual(['{"id":3,"depot":null}']);
    await call('POST p/resume');
    expect(await blocked).toBe('200');
    expect(await double.rows('p', 't')).toHaveLength(2);
  });

  it('is complete before any push, and tells progress under status 200', async () => {
    const { double, call, outcome } = await running();
    expect((await call('GET p/stats')).body.global_metrics.pipeline_complete).toBe(true);
    const statusOf = (pushed) => call(`GET p/completion_status?token=${encodeURIComponent(pushed.body.token)}`);
    const first = await call(RAW, '{"id":1}');
    await double.rows('p', 't');
    double.configure({ stepMs: FOR_EVER });
    expect(await statusOf(await call(RAW, '{"id":2}'))).toMatchObject({ status: 200, body: { status: 'inprogress' } });
    expect((await statusOf(first)).body.status).toBe('complete');
    expect(await outcome(`GET p/completion_status?token=${first.body.token}`)).toBe('400 InvalidParam');
  });

  it('gives every type back as it came, and updates by key', async () => {
    const { double } = await running(
      {},
      `CREATE TABLE t (id BIGINT NOT NULL PRIMARY KEY, d DECIMAL(30, 2), ts TIMESTAMP, day DATE, b VARBINARY,
         a REAL ARRAY, m MAP<VARCHAR, INT>, r ROW(x BOOLEAN), v VARIANT, s STRING)`,
    );
    const row = `{"id":9007199254740993,"d":12345678901234567890.10,"ts":"2031-04-09 07:30:00.250001","day":"2031-04-09",\
"b":[0,92,255],"a":[0.1,null],"m":{"k":1},"r":{"x":true},"v":{"q":[1.50]},"s":"é\\n"}`;
    await double.insert('p', 't', ['{"id":9007199254740993}', row.replace('é', 'old'), { id: 1 }]);
    await double.change('p', 't', ['{"update":{"id":9007199254740993,"s":"é\\n"}}', { delete: { id: 1 } }]);
    expect(await double.rows('p', 't')).toEqual([row]);
    await expect(double.insert('p', 't', [{ id: 2, ts: 1_800_000_000 }])).rejects.toThrow('expected TIMESTAMP');
  });
});

describe('egress', () => {
  it('sends no history, deletes before inserts, and a row as often as its weight', async () => {
    const { double, call, listen } = await running({ chunkBytes: 7 });
    await double.insert('p', 't', [{ id: 1 }]);
    const [counts, depots] = [await listen('%22PerDepot%22?format=json'), await listen('DEPOTS')];
    await double.insert('p', 't', [{ id: 2 }, { id: 3 }]);
    expect(await counts()).toEqual({
      sequence_number: 0,
      snapshot: false,
      json_data: [{ delete: { depot: null, n: 1 } }, { insert: { depot: null, n: 3 } }],
    });
    expect((await depots()).text_data).toBe(',1\n,1\n');
    expect((await call('GET p/stats')).body.outputs[0].metrics.transmitted_records).toBe(2);
  });

  it('sends a snapshot of what is materialized, and then heartbeats', async () => {
    const { double, outcome, listen } = await running({ omitNulls: true, heartbeatMs: 1 }, PROGRAM, 'Paused');
    await double.insert('p', 't', [{ id: 1 }]);
    const next = await listen('t?format=json&send_snapshot=true');
    expect(await next()).toEqual({ sequence_number: 0, snapshot: true, json_data: [{ insert: { id: 1 } }] });
    expect(await next()).toEqual({ sequence_number: 1, snapshot: false });
    expect(await outcome('POST p/egress/depots?send_snapshot=true')).toBe('400 ConfigError.InvalidTransportConfig');
    expect(await outcome('POST p/egress/PerDepot')).toBe('404 ConfigError.UnknownOutputStream');
  });

  it.each([
    [false, 100],
    [true, 120],
  ])('with backpressure=%s, delivers %i of a burst of 120 chunks', async (backpressure, delivered) => {
    const { double, listen } = await running({ chunkRecords: 1, heartbeatMs: FOR_EVER });
    const next = await listen(`depots?format=json&backpressure=${backpressure}`);
    await double.insert('p', 't', Array(120).fill({ id: 1 }));
    for (let count = 0; count < delivered; count++) expect((await next()).sequence_number).toBe(count);
    await double.replay('p', [{ insert: { depot: 'Oslo' } }]);
    expect(await next()).toMatchObject({ sequence_number: 120, json_data: [{ insert: { depot: 'Oslo' } }] });
  });
});

it('computes with the types and windows of Feldera', async () => {
  const { double } = await running(
    {},
    `CREATE TABLE t (n INT, seen TIMESTAMP NOT NULL LATENESS INTERVAL 5 MINUTES);
     CREATE LOCAL VIEW hops AS SELECT * FROM TABLE(HOP(TABLE t, DESCRIPTOR(seen), INTERVAL '1' MINUTE, INTERVAL '2' MINUTE));
     CREATE VIEW v AS SELECT window_end, AVG(n) AS whole, AVG(CAST(n AS DOUBLE)) AS exact FROM hops GROUP BY window_end`,
  );
  await double.insert('p', 't', [
    { n: 3, seen: '2031-04-09 07:30:00' },
    { n: 4, seen: '2031-04-09T09:31:59+02:00' },
  ]);
  expect(await double.rows('p', 'v')).toEqual([
    '{"window_end":"2031-04-09 07:31:00","whole":3,"exact":3}',
    '{"window_end":"2031-04-09 07:32:00","whole":3,"exact":3.5}',
    '{"window_end":"2031-04-09 07:33:00","whole":4,"exact":4}',
  ]);
});

it('queries only what is materialized, and can fail under status 200', async () => {
  const { double, call, outcome } = await running();
  const query = (sql) => `GET p/query?format=json&sql=${encodeURIComponent(sql)}`;
  expect((await call(query('INSERT INTO t (id) VALUES (1), (2);'))).text).toBe('{"count":2}\n');
  double.configure({ queryFailure: { afterRows: 1, message: 'No memory' } });
  expect(await call(query("SELECT *, TIMESTAMP '2031-04-09 07:30:00' AS ts FROM t ORDER BY id"))).toMatchObject({
    status: 200,
    text: '{"id":1,"depot":null,"ts":"2031-04-09T07:30:00"}\n{"error":"No memory"}',
  });
  for (const sql of ['SELECT * FROM depots', 'SELECT * FROM t, depots', 'SELECT nothing', 'DROP TABLE t']) {
    expect(await outcome(query(sql)), sql).toBe('400 AdHocQueryError');
  }
});

it('reads a URL once it runs, and does not start with a reference that it cannot resolve', async () => {
  const files = await listen({}, async (_, response) => void response.end('{"id":1}\n{"id":"x"}\n'));
  onTestFinished(files.stop);
  const program = `CREATE TABLE t (id INT) ${connectors('url_input', { path: `\${env:FILE}` }, { update_format: 'raw' })}`;
  const { double, call } = await running({ env: { FILE: files.url } }, program, 'Paused');
  const stats = async () => (await call('GET p/stats')).body;
  expect((await stats()).global_metrics.pipeline_complete).toBe(false);
  await call('POST p/resume');
  await expect.poll(stats, { interval: 5, timeout: 20_000 }).toMatchObject({
    global_metrics: { pipeline_complete: true },
    inputs: [{ metrics: { total_records: 1, num_parse_errors: 1, end_of_input: true } }],
  });
  expect((await call('GET p/stats?include_connector_errors=true')).body.inputs[0].parse_errors).toMatchObject([
    { index: 1, message: expect.stringContaining('{"id":"x"}') },
  ]);
  expect((await call('GET p')).body.program_info.input_connectors).toHaveProperty(['t.unnamed-0']);
  double.configure({ env: {} });
  await expect(double.define('q', program, 'Running')).rejects.toThrow('could not be resolved');
});
