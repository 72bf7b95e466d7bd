import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { describe, expect, it, vi } from 'vitest';
import { spanOfPlace } from '../../../shared/feldera-places.ts';
import { listen } from '../../kafka/testing/proxy.ts';
import { checkFeldera } from './check.ts';
import { openFeldera } from './open.ts';

const never = new AbortController().signal;
const KEY = 'apikey:s3cret';
const TABLE = { name: 't', caseSensitive: false };
const STATUS = {
  name: 'p',
  program_status: 'Success',
  program_version: 1,
  deployment_status: 'Stopped',
  deployment_desired_status: 'Stopped',
  storage_status: 'Cleared',
};

/** A server that says just what `answer` writes, for what the double has no reason to say. */
async function scripted(answer, path = '') {
  const requests = [];
  const { address } = await listen(
    createServer(async (request, response) => {
      requests.push({ line: `${request.method} ${request.url}`, body: await text(request) });
      answer(response, requests.length);
    }),
  );
  const access = {
    kind: 'feldera',
    url: `http://${address}${path}`,
    auth: { kind: 'bearer' },
    secrets: { server: KEY },
  };
  return { requests, access, client: openFeldera(access) };
}

const saying = (status, body, headers) => (response) =>
  response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));

async function drain(pieces) {
  const got = [];
  try {
    for await (const piece of pieces) got.push(piece.toString());
    return { got };
  } catch (error) {
    return { got, error };
  }
}

describe('requests', () => {
  it.each(['/feldera', '/feldera/', '/feldera/v0/'])('go below the path %s, with names quoted', async (path) => {
    const { client, requests } = await scripted(saying(200, { token: 'a+b/=', status: 'inprogress' }), path);
    const table = { name: 'Per/Depot?', caseSensitive: true };
    const { token } = await client.push('p', table, Buffer.from('xx{}\n').subarray(2), 'raw', never);
    expect(await client.isComplete('p', token, never)).toBe(false);
    expect(requests).toEqual([
      {
        line: 'POST /feldera/v0/pipelines/p/ingress/%22Per%2FDepot%3F%22?format=json&update_format=raw&array=false&force=true',
        body: '{}\n',
      },
      { line: 'GET /feldera/v0/pipelines/p/completion_status?token=a%2Bb%2F%3D', body: '' },
    ]);
  });

  it.each(['..', 'a/b', ''])('are not made for the pipeline "%s"', async (name) => {
    const { client, requests } = await scripted(saying(200, ''));
    await expect(client.act(name, 'delete', never)).rejects.toMatchObject({ code: 'UNKNOWN_PIPELINE' });
    expect(requests).toEqual([]);
  });

  it('for a state are repeated after a passing failure', async () => {
    const { client } = await scripted((response, count) =>
      count === 1 ? response.destroy() : saying(count === 2 ? 502 : 200, STATUS)(response),
    );
    expect(await client.status('p', never)).toMatchObject({ name: 'p', deployment: 'Stopped' });
  });

  it.each([
    ['rows', (client) => client.push('p', TABLE, Buffer.from('{}'), 'raw', never)],
    ['an action', (client) => client.act('p', 'start', never)],
    ['an ad-hoc query', (client) => client.query('p', 'INSERT INTO t VALUES (1)', never).next()],
  ])('with %s are never repeated', async (_, send) => {
    const { client, requests } = await scripted((response, count) =>
      count === 1 ? response.destroy() : saying(503, 'busy')(response),
    );
    await expect(send(client)).rejects.toMatchObject({ code: 'INTERRUPTED' });
    await expect(send(client)).rejects.toThrow('answered 503 ("busy")');
    expect(requests).toHaveLength(2);
  });
});

it.each([
  [401, { message: `No such key: ${KEY}`, error_code: 'AuthenticationFailed' }, 'AUTHENTICATION', 'No such key: ***'],
  [403, { message: 'Needs the role write', error_code: 'Forbidden' }, 'FORBIDDEN', 'Needs the role write'],
  [302, '', 'INVALID_SETTINGS', 'redirects elsewhere (302)'],
  [404, '<html>Not here</html>', 'FELDERA', 'answered 404.'],
  [200, '<html>Sign in</html>', 'FELDERA', 'did not answer as a Feldera server does'],
])('explains %i %j', async (status, body, code, words) => {
  const { client, access } = await scripted(saying(status, body));
  const error = { code, message: expect.stringContaining(words) };
  await expect(client.act('p', 'stop', never)).rejects.toMatchObject(error);
  expect(await checkFeldera(access, never)).toMatchObject({ kind: 'failed', error });
});

describe('a pipeline', () => {
  const field = (name, columntype) => ({ name, case_sensitive: false, columntype: { nullable: true, ...columntype } });

  it("has its columns' types, each wide enough for all its values", async () => {
    const int = { type: 'INTEGER', nullable: false };
    const fields = [
      field('Big', { type: 'UBIGINT' }),
      field('price', { type: 'DECIMAL', precision: 10, scale: 2 }),
      field('note', { type: 'VARCHAR', precision: -1 }),
      field('tags', { type: 'ARRAY', component: { type: 'CHAR', precision: 3, nullable: true } }),
      field('counts', { type: 'MAP', key: int, value: int }),
      field('place', { fields: [field('X', { type: 'UINTEGER' })] }),
      field('any', { type: 'VARIANT' }),
    ];
    const schema = { inputs: [{ name: 'Scans', case_sensitive: false, fields }], outputs: [] };
    const { client } = await scripted(saying(200, { ...STATUS, program_code: '', program_info: { schema } }));
    const [table] = (await client.pipeline('p', never)).tables;
    expect(table.name).toBe('scans');
    expect(table.columns.map(({ name, typeText, type }) => [name, typeText, type])).toEqual([
      ['big', 'UBIGINT', { kind: 'DECIMAL', digits: { precision: 20, scale: 0 } }],
      ['price', 'DECIMAL(10, 2)', { kind: 'DECIMAL', digits: { precision: 10, scale: 2 } }],
      ['note', 'VARCHAR', { kind: 'STRING' }],
      ['tags', 'CHAR(3) ARRAY', { kind: 'ARRAY', element: { kind: 'STRING' } }],
      ['counts', 'MAP<INTEGER, INTEGER>', { kind: 'MAP', key: { kind: 'INT' }, value: { kind: 'INT' } }],
      ['place', 'ROW(x UINTEGER)', { kind: 'STRUCT', fields: [{ name: 'x', type: { kind: 'BIGINT' } }] }],
      ['any', 'VARIANT', { kind: 'JSON' }],
    ]);
  });

  it.each([
    [0, []],
    [101, [{ warning: false, message: 'said by cargo' }]],
  ])("has the Rust compiler's words only if it failed (%i)", async (exit_code, more) => {
    const placeless = { start_line_number: 0, start_column: 0, end_line_number: 0, end_column: 0 };
    const program_error = {
      sql_compilation: { exit_code: 0, messages: [{ ...placeless, warning: true, message: 'unused' }] },
      rust_compilation: { exit_code, stdout: '', stderr: 'said by cargo' },
      system_error: null,
    };
    const { client } = await scripted(saying(200, { ...STATUS, program_code: '', program_error }));
    expect((await client.pipeline('p', never)).messages).toEqual([{ warning: true, message: 'unused' }, ...more]);
  });

  it.each([
    [[1, 1, 1, 2], 'ab'],
    [[2, 2, 3, 1], 'd\ne'],
    [[2, 1, 2, 99], 'cd'],
    [[3, 2, 9, 1], 'f'],
  ])('has the place %j at %j', ([line, column, endLine, endColumn], expected) => {
    const code = 'ab\r\ncd\nef';
    const { start, end } = spanOfPlace(code, { line, column, endLine, endColumn });
    expect(code.slice(start, end)).toBe(expected);
  });
});

it("gives a connector's counts, and the latest of its errors", async () => {
  const input = {
    endpoint_name: 'in',
    config: { stream: '"Scans"' },
    metrics: { total_records: 4, num_parse_errors: 6, end_of_input: true },
    parse_errors: [...'abcdef'].map((message) => ({ message })),
    transport_errors: null,
  };
  const global_metrics = { total_input_records: 4, pipeline_complete: true };
  const { client } = await scripted(saying(200, { global_metrics, inputs: [input], outputs: [] }));
  expect((await client.stats('p', never)).connectors).toMatchObject([
    { relation: 'Scans', records: 4, formatErrors: 6, ended: true, recentErrors: [...'bcdef'] },
  ]);
});

describe('an ad-hoc answer', () => {
  it.each([
    ['', '', undefined],
    ['{"error":"a row"}\n', '{"error":"a row"}\n', undefined],
    ['{"n":1}\n{"error":"overflow"}', '{"n":1}\n', 'overflow'],
    ['{"n":1}\n{"n":', '{"n":1}\n', "The server's answer ended in the middle of a row."],
  ])('%j gives its whole rows, and then any failure', async (body, rows, message) => {
    const { client } = await scripted(saying(200, body));
    const { got, error } = await drain(client.query('p', 'SELECT 1', never));
    expect([got.join(''), error?.message]).toEqual([rows, message]);
  });
});

describe('a stream of changes', () => {
  it('gives the whole chunks that came before a cut', async () => {
    const { client } = await scripted((response) =>
      response.write('{"a":1}\r\n{"b":2}\r\n{"c', () => response.destroy()),
    );
    expect(await drain(await client.listen('p', TABLE, { snapshot: false }, never))).toMatchObject({
      got: ['{"a":1}', '{"b":2}'],
      error: { code: 'INTERRUPTED' },
    });
  });

  it('closes its connection when it is left, or it would hold the pipeline back', async () => {
    const closed = vi.fn();
    const { client } = await scripted((response) => response.on('close', closed).write('{}\r\n'));
    for await (const _ of await client.listen('p', TABLE, { snapshot: false }, never)) break;
    await vi.waitFor(() => expect(closed).toHaveBeenCalled());
  });
});
