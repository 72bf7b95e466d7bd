import { setTimeout } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { issueCertificate } from '../../../scripts/kafka/certificates.ts';
import { A, B, C, call, EARLIEST, ksql, open, select, startWithRides, withoutId } from './testing/raw-http.ts';

const TWO = 'SELECT * FROM rides EMIT CHANGES LIMIT 2;';
const PUSH = 'SELECT * FROM rides EMIT CHANGES;';
const ID = /transient_\w+(?=")/;
const PLAIN_HEADER = '{"queryId":"ID","columnNames":["ID","DRIVER"],"columnTypes":["INTEGER","STRING"]}';
const HEADER = '[{"header":{"queryId":"ID","schema":"`ID` INTEGER, `DRIVER` STRING"}},\n';
const FIRST = '{"row":{"columns":[1,"ines"]}},\n';
const SECOND = '{"row":{"columns":[2,"zoë"]}},\n';
const LIMITED = `${HEADER}${FIRST}${SECOND}{"finalMessage":"Limit Reached"}]`;
const FAILURE = '{"@type":"generic_error","error_code":50000,"message":"Boom"}';
const eventually = (check) => vi.waitFor(check, { timeout: 20_000, interval: 5 });

describe.each([1, 2])('over HTTP/%i', (http) => {
  it('cuts chunks anywhere, or puts many frames in one', async () => {
    const double = await startWithRides();
    const chunksOf = async () => {
      const response = await open(double, '/query-stream', { sql: TWO, properties: EARLIEST }, { accept: C, http });
      expect(withoutId(await response.ended)).toBe(LIMITED);
      return response.chunks;
    };
    expect((await chunksOf()).some((chunk) => chunk.includes(FIRST + SECOND))).toBe(true);
    double.configure({ chunkBytes: 1 });
    expect(new Set((await chunksOf()).map(({ length }) => length))).toEqual(new Set([1]));
  });

  it('chooses the format by Accept', async () => {
    const double = await startWithRides();
    const lines = `${PLAIN_HEADER}\n[1,"ines"]\n[2,"zoë"]\n`;
    expect(await select(double, TWO, { http })).toBe(lines);
    expect(await select(double, TWO, { accept: A, http })).toBe(lines);
    expect(await select(double, TWO, { accept: B, http })).toBe(`[${PLAIN_HEADER},[1,"ines"],[2,"zoë"]]`);
    expect(await select(double, TWO, { accept: C, http })).toBe(LIMITED);
    const viaQuery = await call(double, '/query', { ksql: TWO, streamsProperties: EARLIEST }, { accept: B, http });
    expect(withoutId(viaQuery.text)).toBe(LIMITED);
    expect((await call(double, '/query-stream', { sql: TWO }, { accept: 'text/html', http })).status).toBe(406);
  });

  it('cuts the socket in mid-frame', async () => {
    const double = await startWithRides();
    double.misbehave({ afterRows: 1, end: 'cut' }, 1);
    const response = await open(double, '/query-stream', { sql: PUSH, properties: EARLIEST }, { accept: C, http });
    expect(withoutId(await response.ended)).toBe(`${HEADER}${FIRST}{"row":{"columns":["half of a row, `);
    expect(http === 1 ? !response.stream.complete : response.stream.rstCode > 0).toBe(true);
    expect(double.openQueries).toEqual([]);
  });

  it('lists open pushes, caps them, and releases them when closed or disconnected', async () => {
    const double = await startWithRides({ maxPushQueries: 2 });
    const push = () => open(double, '/query-stream', { sql: PUSH }, { accept: C, http });
    const [closed, dropped] = [await push(), await push()];
    const queryId = await closed.shows(ID);
    const [{ queries }] = await ksql(double, 'SHOW QUERIES;');
    expect(queries.filter(({ queryType }) => queryType === 'PUSH').map(({ id }) => id)).toEqual([
      queryId,
      await dropped.shows(ID),
    ]);
    const refused = await push();
    expect(refused.status).toBe(400);
    expect(await refused.ended).toMatch(/40001.*ksql\.max\.push\.queries/);

    expect(await call(double, '/close-query', { queryId }, { http })).toMatchObject({ status: 200, text: '' });
    expect(withoutId(await closed.ended)).toBe(`${HEADER}{"finalMessage":"Query Completed"}]`);
    const again = await call(double, '/close-query', { queryId }, { http });
    expect(again.json()).toMatchObject({ error_code: 40000, message: `No query with id ${queryId}` });
    dropped.disconnect();
    await eventually(() => expect(double.openQueries).toEqual([]));
  });

  it('waits for a slow reader, and loses no row', async () => {
    const double = await startWithRides();
    double.insert(
      'rides',
      Array.from({ length: 997 }, (_, id) => ({ id, driver: 'x'.repeat(200) })),
    );
    double.repeat('rides', 200);
    const response = await open(double, '/query-stream', { sql: 'SELECT * FROM rides;' }, { http });
    response.stream.pause();
    for (let before = -1; before !== double.rowsSent; await setTimeout(50)) before = double.rowsSent;
    expect(double.rowsSent).toBeLessThan(200_000);
    response.stream.resume();
    expect((await response.ended).split('\n')).toHaveLength(200_002);
  });

  it('serves TLS, and takes a token', async () => {
    const { key, certificate: cert } = issueCertificate('localhost', { hosts: ['127.0.0.1'] });
    const double = await startWithRides({ tls: { key, cert }, auth: { token: 't' } });
    const headers = { authorization: 'Bearer t' };
    expect(await select(double, TWO, { accept: C, http, ca: cert, headers })).toBe(LIMITED);
    expect(double.requests).toMatchObject([{ path: '/query-stream', http, body: { sql: TWO } }]);
  });
});

it('acts as an old server', async () => {
  const double = await startWithRides({ old: true, heartbeatMs: 5 });
  expect((await call(double, '/query-stream', { sql: TWO }, { accept: C })).json().error_code).toBe(40004);
  expect((await call(double, '/query-stream', { sql: TWO }, { accept: C, http: 2 })).status).toBe(406);
  expect(await select(double, TWO, { accept: A, http: 2 })).toContain('[2,"zoë"]\n');
  expect(await call(double, '/query', { ksql: TWO }, { accept: C, http: 2 })).toMatchObject({ status: 405, text: '' });

  const response = await open(double, '/query', { ksql: TWO }, { accept: C });
  await response.shows(/,\n\n\n/);
  expect((await call(double, '/close-query', { queryId: await response.shows(ID) })).status).toBe(400);
  double.insert('rides', [{ id: 4 }, { id: 5 }]);
  expect(await response.ended).toMatch(/\[5,null\]}},\n{"finalMessage":"Limit Reached"}]\n$/);
  expect(response.headers['content-type']).toBe(B);
});

it('flags tombstones in format C, drops them in A and B, and counts them in all', async () => {
  const double = await startWithRides();
  double.delete('totals', [{ driver: 'ines' }]);
  const sql = 'SELECT trips, driver FROM totals EMIT CHANGES LIMIT 4;';
  expect(JSON.parse(await select(double, sql)).slice(-2)).toEqual([
    { row: { columns: [null, 'ines'], tombstone: true } },
    { finalMessage: 'Limit Reached' },
  ]);
  expect(await select(double, sql, { accept: A })).toMatch(/}\n\[1,"ines"]\n\[1,"zoë"]\n\[2,"ines"]\n$/);
  expect(await select(double, sql, { accept: B })).toMatch(/},\[1,"ines"],\[1,"zoë"],\[2,"ines"]]$/);
});

it('ends in each of the ways that a server does', async () => {
  const double = await startWithRides();
  const pulled = '[{"header":{"queryId":"ID","schema":"`DRIVER` STRING KEY, `TRIPS` BIGINT"}}';
  expect(await select(double, 'SELECT * FROM rides WHERE id = 1;')).toBe(
    `${HEADER}${FIRST}{"finalMessage":"Query Completed"}]`,
  );
  expect(await select(double, 'SELECT * FROM totals LIMIT 1;')).toBe(`${pulled},\n{"row":{"columns":["ines",2]}}]`);
  expect(await select(double, "SELECT * FROM totals WHERE driver = 'nobody';")).toBe(`${pulled}]`);

  double.misbehave({ afterRows: 1, end: 'error', message: 'Boom' });
  expect(await select(double, PUSH)).toBe(`${HEADER}${FIRST}{"errorMessage":${FAILURE}},\n]`);
  expect(await select(double, PUSH, { accept: A })).toBe(`${PLAIN_HEADER}\n[1,"ines"]\n${FAILURE}\n`);
  expect(JSON.parse(await select(double, 'SELECT * FROM totals;')).at(-1).errorMessage.message).toBe('Boom');
  double.configure({ old: true });
  const legacy = await call(double, '/query', { ksql: PUSH, streamsProperties: EARLIEST }, { accept: C });
  expect(withoutId(legacy.text)).toBe(`${HEADER}${FIRST}\n{"errorMessage":${FAILURE}},\n`);
});

it('starts from the latest offset, in silence, whatever streamsProperties says', async () => {
  const double = await startWithRides({ heartbeatMs: 1 });
  const response = await open(double, '/query-stream', { sql: TWO, streamsProperties: EARLIEST }, { accept: C });
  await response.shows(/\n/);
  await ksql(double, "INSERT INTO rides VALUES (1, 'ines');");
  await response.shows(/ines/);
  await ksql(double, "INSERT INTO rides VALUES (2, 'zoë');");
  expect(withoutId(await response.ended)).toBe(LIMITED);
});

it('spells values and schemas as a server does', async () => {
  const double = await startWithRides();
  await double.execute(`
    CREATE STREAM v (big BIGINT, fare DECIMAL(6, 2), t ARRAY<TIME>, ts TIMESTAMP, d DATE, b BYTES, x DOUBLE,
      \`a, b\` STRUCT<ts TIMESTAMP, d DATE, t TIME, \`<in>\` STRUCT<m MAP<STRING, ARRAY<INT>>>>)
    WITH (KAFKA_TOPIC='v', VALUE_FORMAT='JSON', PARTITIONS=1);`);
  const value = `{"big":9007199254740993,"fare":12.5,"t":[32700000,32707120],"ts":120,"d":1,"b":"AQI=","x":1e10,
    "a, b":{"ts":120,"d":1,"t":32700000}}`;
  double.produce('v', [{ value }]);
  const [header, row] = (await select(double, 'SELECT * FROM v;')).split(',\n');
  expect(JSON.parse(header.slice(1)).header.schema).toBe(
    '`BIG` BIGINT, `FARE` DECIMAL(6, 2), `T` ARRAY<TIME>, `TS` TIMESTAMP, `D` DATE, `B` BYTES, `X` DOUBLE, ' +
      '`a, b` STRUCT<`TS` TIMESTAMP, `D` DATE, `T` TIME, `<in>` STRUCT<`M` MAP<STRING, ARRAY<INTEGER>>>>',
  );
  expect(row).toBe(
    '{"row":{"columns":[9007199254740993,12.50,["09:05","09:05:07"],"1970-01-01T00:00:00.120","1970-01-02","AQI=",' +
      '1.0E10,{"TS":120,"D":1,"T":32700000,"<in>":null}]}}',
  );
});

it('answers statements with their entities, and rejects a batch whole', async () => {
  const double = await startWithRides();
  const fast = 'CREATE STREAM IF NOT EXISTS fast AS SELECT * FROM rides;';
  expect(await ksql(double, "INSERT INTO rides VALUES (4, 'omar');")).toEqual([]);
  expect(await ksql(double, PUSH)).toMatchObject({ '@type': 'statement_error', error_code: 40002 });
  expect(await ksql(double, `${fast} INSERT INTO rides VALUES (5, 'yuki');\n  DROP nothing;`)).toMatchObject({
    error_code: 40001,
    message: expect.stringMatching(/^line 2:8: Syntax Error\n/),
    statementText: 'DROP nothing;',
    entities: [],
  });
  expect(await select(double, 'SELECT * FROM rides;')).not.toContain('yuki');

  double.configure({ queued: { polls: 2 } });
  const [{ commandId, commandStatus, commandSequenceNumber }] = await ksql(double, fast);
  expect([commandId, commandStatus.status]).toEqual(['stream/`FAST`/create', 'QUEUED']);
  const poll = async (id) => (await call(double, `/status/${encodeURI(id)}`)).json();
  expect((await poll(commandId)).status).toBe('EXECUTING');
  expect(await poll(commandId)).toMatchObject({ status: 'SUCCESS', queryId: 'CSAS_FAST_2' });
  expect((await poll('stream/FAST/drop')).error_code).toBe(40400);
  expect(await ksql(double, fast, { commandSequenceNumber })).toMatchObject([{ '@type': 'warning_entity' }]);
  expect((await ksql(double, '', { commandSequenceNumber: commandSequenceNumber + 1 })).error_code).toBe(50301);
});

it('gives errors with no Content-Type, no body or plain text, and always a health check', async () => {
  const double = await startWithRides({ auth: { username: 'u', password: 'p' } });
  const signed = { headers: { authorization: 'Basic dTpw' } };
  const untyped = (status, code) => ({ status, type: undefined, text: expect.stringContaining(`:${code},`) });
  expect(await call(double, '/info')).toMatchObject(untyped(401, 40100));
  expect(await call(double, '/ksql', '{', signed)).toMatchObject(untyped(400, 40000));
  const misspelt = await call(double, '/query-stream', { sql: 'SELEC 1;' }, signed);
  expect(misspelt).toMatchObject(untyped(400, 40001));
  expect(misspelt.json().message).toMatch(/^line 1:1: Syntax Error\n.*\nStatement: SELEC 1;$/);
  expect(await call(double, '/nowhere', undefined, signed)).toMatchObject({ status: 404, text: 'Not Found' });
  double.misbehave({ status: 500 }, 1);
  expect(await call(double, '/info', undefined, signed)).toMatchObject({ status: 500, text: '' });
  expect(await call(double, '/info', undefined, signed)).toMatchObject({ status: 200, type: B });

  double.configure({ state: 'starting' });
  expect(await call(double, '/info', undefined, signed)).toMatchObject(untyped(503, 50302));
  double.configure({ state: 'unhealthy' });
  const health = await call(double, '/healthcheck', undefined, { headers: { authorization: 'Basic wrong' } });
  expect([health.status, health.json().isHealthy]).toEqual([200, false]);
});

it('streams inserts over HTTP/2 only, acknowledges out of order, and stops at a bad row', async () => {
  const double = await startWithRides();
  const rows = [{ target: 'rides' }, { id: 4 }, { id: 5, '`DRIVER`': 'omar' }, { id: 'six' }, { id: 7 }];
  const body = rows.map((row) => `${JSON.stringify(row)}\n`).join('');
  expect((await call(double, '/inserts-stream', body)).json().error_code).toBe(40004);
  expect((await call(double, '/inserts-stream', { target: 'none' }, { http: 2 })).json().error_code).toBe(40001);
  const { text } = await call(double, '/inserts-stream', body, { http: 2 });
  expect(JSON.parse(`[${text.trim().replaceAll('\n', ',')}]`)).toMatchObject([
    { seq: 1, status: 'ok' },
    { seq: 0, status: 'ok' },
    { seq: 2, status: 'error', error_code: 40000 },
  ]);
  expect(await select(double, 'SELECT * FROM rides WHERE id > 3;', { accept: B })).toMatch(/},\[4,null],\[5,"omar"]]$/);
});

it('keeps a push whose HTTP/2 stream alone was reset, until it is closed', async () => {
  const double = await startWithRides();
  const response = await open(double, '/query-stream', { sql: PUSH }, { http: 2 });
  const queryId = await response.shows(ID);
  response.stream.close(8);
  await response.ended;
  double.insert('rides', [{ id: 4 }]);
  expect(await ksql(double, `TERMINATE ${queryId};`)).toMatchObject([{ '@type': 'terminate_query', queryId }]);
  expect(double.openQueries).toEqual([]);
});

it('drops its connections when it stops, and keeps its data', async () => {
  const double = await startWithRides();
  const pushes = [1, 2].map((http) => open(double, '/query-stream', { sql: PUSH }, { http }));
  const endings = (await Promise.all(pushes)).map(({ ended }) => ended);
  await double.stop();
  await Promise.all(endings);
  await eventually(() => expect(double.openQueries).toEqual([]));
  await double.restart();
  expect(await select(double, TWO)).toBe(LIMITED);
});

it('can stand behind a proxy that knows only HTTP/1.1', async () => {
  const double = await startWithRides({ http2: false });
  await expect(open(double, '/info', undefined, { http: 2 })).rejects.toThrow();
  expect(await select(double, TWO)).toBe(LIMITED);
});
