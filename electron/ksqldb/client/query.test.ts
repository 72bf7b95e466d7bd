import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, it, vi } from 'vitest';
import { drain, header, never, refusal, row, scripted, VERSIONS } from './testing/scripted.ts';

const PUSH = 'SELECT n FROM t EMIT CHANGES;';
const PULL = "SELECT n FROM t WHERE s = 'EMIT CHANGES'; -- EMIT CHANGES";
const START = header('`N` INTEGER') + row(1);
const COMPLETED = '{"finalMessage":"Query Completed"}]';
const FAILED = `{"errorMessage":${refusal(50000, 'The disk is full.')}}`;

describe.each(VERSIONS)('a query over HTTP/%s', (version) => {
  const serve = (answer) => scripted(answer, { version });

  it.each([
    ['a push at its limit', PUSH, '{"finalMessage":"Limit Reached"}]', undefined],
    ['a push at its limit, unannounced', 'SELECT n FROM t EMIT CHANGES LIMIT 1', ']\n', undefined],
    ['a pull on a stream', PULL, COMPLETED, undefined],
    ['a pull on a table', PULL, '{"consistencyToken":{"token":"a"}}]', undefined],
    ['a push that the server closes', PUSH, COMPLETED, 'The server closed the query.'],
    ['a push that is closed short of its limit', 'SELECT n FROM t EMIT CHANGES LIMIT 2;', ']\n', 'The server closed'],
    ['a push that fails', PUSH, `${FAILED},\n]`, 'The disk is full.'],
    ['a push that fails and is never closed', PUSH, `\n${FAILED},\n`, 'The disk is full.'],
    ['a pull that fails', PULL, `${FAILED}]`, 'The disk is full.'],
    ['a body that ends between frames', PULL, '', 'stopped short'],
    ['a body that ends inside a frame', PULL, '{"row":{"columns":[2]', 'stopped short'],
  ])('ends as %s', async (_, statement, last, message) => {
    const { client, requests, sockets } = await serve((response) => response.end(START + last));
    const { rows, error } = await drain(await client.query(statement, {}, never));
    expect(rows).toEqual([[1]]);
    expect(error?.message).toEqual(message && expect.stringContaining(message));
    expect(requests[0].httpVersion).toBe(version);
    await vi.waitFor(() => expect(sockets.size).toBe(0));
  });

  it.each([
    [PUSH, START + row(2).repeat(999)],
    ['PRINT t;', 'a line\n'.repeat(1000)],
  ])('gives a slow reader of %s every row that came before a cut', async (statement, body) => {
    let written;
    const server = await serve((response) => {
      response.write(body.slice(0, 100));
      written = sleep(20).then(() => new Promise((resolve) => response.write(`${body.slice(100)}{"ro`, resolve)));
    });
    const stream = await server.client.query(statement, {}, never);
    await written;
    await sleep(20);
    server.dropAll();
    await sleep(20);
    const { rows, error } = await drain(stream);
    expect(rows).toHaveLength(1000);
    expect(error).toMatchObject({ code: 'INTERRUPTED', message: expect.stringMatching(/closed the connection/) });
  });

  it('holds the server back while it is not read, and then loses nothing', async () => {
    const chunk = row(`"${'x'.repeat(65_000)}"`);
    let sent = 0;
    const { client } = await serve(async (response) => {
      response.write(header('`S` STRING'));
      for (; sent < 500; sent++) if (!response.write(chunk)) await once(response, 'drain');
      response.end(COMPLETED);
    });
    const stream = await client.query(PULL, {}, never);
    for (let before = -1; before !== sent; await sleep(50)) before = sent;
    expect(sent).toBeLessThan(400);
    expect(await drain(stream)).toMatchObject({ rows: { length: 500 } });
  });

  it('is closed on the server once, which ends a reader that is waiting', async () => {
    const { client, requests, sockets } = await serve((response) => response.write(START));
    const stream = await client.query(PUSH, {}, never);
    const reading = drain(stream);
    await Promise.all([stream.close(), stream.close()]);
    expect(await reading).toEqual({ rows: [[1]], tombstones: [] });
    expect(requests.slice(1)).toMatchObject([{ url: '/close-query', body: { queryId: 'transient_T_1' } }]);
    await vi.waitFor(() => expect(sockets.size).toBe(0));
  });

  it('is closed by its signal, even if nobody is reading', async () => {
    const { client, requests } = await serve((response) => response.write(START));
    const controller = new AbortController();
    const stream = await client.query(PUSH, {}, controller.signal);
    controller.abort();
    await vi.waitFor(() => expect(requests.at(-1).url).toBe('/close-query'));
    expect((await drain(stream)).error).toBe(controller.signal.reason);
  });

  it.each([
    ['the status', () => {}],
    ['the header', (response) => response.write('[')],
  ])('hangs up when aborted before %s', async (_, answer) => {
    const { client, requests, sockets } = await serve(answer);
    const controller = new AbortController();
    const starting = client.query(PUSH, {}, controller.signal);
    await vi.waitFor(() => expect(requests).toHaveLength(1));
    controller.abort();
    await expect(starting).rejects.toBe(controller.signal.reason);
    await vi.waitFor(() => expect(sockets.size).toBe(0));
  });

  it('closes quietly when the server has gone', async () => {
    const { client, stop } = await serve((response) => response.write(START));
    const stream = await client.query(PUSH, {}, never);
    stop();
    await expect(stream.close()).resolves.toBeUndefined();
  });
});

it('takes a reset HTTP/2 stream for a cut', async () => {
  const { client } = await scripted((response) => response.write('a\n', () => response.stream.close(2)));
  expect(await drain(await client.query('PRINT t LIMIT 1;', {}, never))).toMatchObject({
    error: { code: 'INTERRUPTED' },
  });
});

it('rejects when a failure comes in place of the header', async () => {
  const { client } = await scripted((response) => response.end(`[${FAILED}]`));
  await expect(client.query(PULL, {}, never)).rejects.toThrow('The disk is full.');
});

it('waits for an earlier command, and sends properties under the name that /query-stream reads', async () => {
  const { client, requests } = await scripted((response, { url }) =>
    response.end(url === '/ksql' ? '[]' : START + COMPLETED),
  );
  await drain(await client.query('SELECT 1 -- why', { after: 0, properties: { a: 'b' } }, never));
  expect(requests).toMatchObject([
    { url: '/ksql', body: { ksql: '', commandSequenceNumber: 0 } },
    { url: '/query-stream', body: { sql: 'SELECT 1 -- why\n;', properties: { a: 'b' } } },
  ]);
});

it.each([
  [400, refusal(40004, 'This endpoint is only available when using HTTP2')],
  [404, 'Not Found'],
  [405, ''],
  [406, ''],
])('turns to /query after %i, and closes it by hanging up', async (status, body) => {
  const answer = (response, { url }) =>
    url === '/query' ? response.write(`${START}\n\n`) : response.writeHead(status).end(body);
  const { client, requests, sockets } = await scripted(answer, { version: '1.1' });
  const stream = await client.query(PUSH, { properties: { a: 'b' } }, never);
  await stream.close();
  expect(requests.slice(1).map((request) => request.body)).toEqual([{ ksql: PUSH, streamsProperties: { a: 'b' } }]);
  await vi.waitFor(() => expect(sockets.size).toBe(0));
});

it.each([
  ['print t limit 2;', 'a\n\n\r\n{"b":1}\n', undefined],
  ['PRINT t;', 'a\n{"b":1}\n', 'The server closed the query.'],
  ['PRINT t;', `a\n{"b":1}\n${refusal(50000, 'The topic is gone.')}\n`, 'The topic is gone.'],
])('gives the lines of %s', async (statement, body, message) => {
  const { client, requests } = await scripted((response) => response.end(body));
  const { rows, error } = await drain(await client.query(statement, {}, never));
  expect([rows, error?.message]).toEqual([[['a'], ['{"b":1}']], message]);
  expect(requests[0].headers.accept).toBe('application/vnd.ksqlapi.delimited.v1');
});

it("does not take PRINT's lines about formats for the records of its LIMIT", async () => {
  const lines = 'Key format: KAFKA_STRING\nValue format: JSON\nrowtime: 1\n';
  const { client } = await scripted((response) => response.end(lines));
  const { error } = await drain(await client.query('PRINT t LIMIT 3;', {}, never));
  expect(error?.message).toBe('The server closed the query.');
});
