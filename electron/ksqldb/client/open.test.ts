import { createSecureServer } from 'node:http2';
import { createServer as createHttpsServer } from 'node:https';
import { describe, expect, it } from 'vitest';
import { issueCertificate } from '../../../scripts/kafka/certificates.ts';
import { listen } from '../../kafka/testing/proxy.ts';
import { saved } from '../../network/testing/saved.ts';
import { checkKsqlDb } from './check.ts';
import { INFO, never, refusal, scripted, VERSIONS } from './testing/scripted.ts';

const BASIC = { auth: { kind: 'basic', username: 'ann' }, secrets: { server: 'pässword' } };
const ENCODED = Buffer.from('ann:pässword').toString('base64');
const refusing = (status: number, body: string, options?) =>
  scripted((response) => response.writeHead(status).end(body), options);

describe.each(VERSIONS)('over HTTP/%s', (version) => {
  it.each([
    [BASIC, `Basic ${ENCODED}`],
    [{ auth: { kind: 'bearer' }, secrets: { server: 't0ken' } }, 'Bearer t0ken'],
  ])("signs in up front, under the URL's path", async (access, authorization) => {
    const { client, requests } = await scripted((response) => response.end(INFO), {
      version,
      path: '/a b/',
      ...access,
    });
    expect(await client.info(never)).toMatchObject({ version: '7.6.0', serviceId: 'default_' });
    expect(requests).toMatchObject([{ url: '/a%20b/info', httpVersion: version, headers: { authorization } }]);
  });

  it('sends a statement once, and says that it may have run, when the connection is lost', async () => {
    const server = await scripted(() => server.dropAll(), { version });
    const error = { code: 'INTERRUPTED', hint: expect.stringMatching(/may have carried out/) };
    await expect(server.client.execute('INSERT INTO t VALUES (1);', {}, never)).rejects.toMatchObject(error);
    expect(server.requests).toHaveLength(1);
  });

  it('follows no redirect', async () => {
    const { client, requests } = await scripted((response) => response.writeHead(307, { location: '/b' }).end(), {
      version,
    });
    await expect(client.info(never)).rejects.toThrow('redirects elsewhere (307)');
    expect(requests).toHaveLength(1);
  });
});

describe('a refusal', () => {
  it.each([
    [401, '', 'AUTHENTICATION', /wants credentials/],
    [403, refusal(40301, 'Not authorized for topic t'), 'FORBIDDEN', /^Not authorized for topic t$/],
    [404, 'Not Found', 'KSQLDB', /answered 404 \("Not Found"\)/],
    [400, refusal(40001, 'See ksql.max.push.queries'), 'LIMIT', /max\.push/],
    [429, refusal(42900, 'Slow down'), 'LIMIT', /Slow down/],
    [500, '', 'KSQLDB', /answered 500\.$/],
    [502, '<html>Bad Gateway</html>', 'INTERRUPTED', /answered 502\.$/],
    [503, refusal(50302, 'KSQL is not yet ready'), 'UNREACHABLE', /not yet ready/],
    [200, '<html>', 'KSQLDB', /did not answer as a ksqlDB server does/],
    [500, refusal(50000, `Bad pässword in Basic ${ENCODED}`), 'KSQLDB', /^Bad \*\*\* in Basic \*\*\*$/],
    [500, `Bad header: ${ENCODED}`, 'KSQLDB', /answered 500\.$/],
  ])('with %i and %j names its cause', async (status, body, code, message) => {
    const { client, requests } = await refusing(status, body, BASIC);
    const error = { code, message: expect.stringMatching(message), hint: expect.any(String) };
    await expect(client.execute('DROP STREAM t;', {}, never)).rejects.toMatchObject(error);
    expect(requests).toHaveLength(1);
  });

  const text = "SELECT a,\r\n  '😀😀😀', bad FROM t";
  it.each([
    ['line 2:10: Syntax Error\nUnknown\nStatement: SELECT', 'SYNTAX', 'Syntax Error\nUnknown', 'bad'],
    [
      "Line: 1, Col: 8: SELECT column 'A' cannot be resolved.",
      'INVALID_QUERY',
      "SELECT column 'A' cannot be resolved.",
      'a',
    ],
    ['line 3:1: Syntax Error', 'SYNTAX', 'Syntax Error', 't'],
    ['T does not exist.', 'INVALID_QUERY', 'T does not exist.', undefined],
  ])('points into the text: %j', async (said, code, message, token) => {
    const { client } = await refusing(400, refusal(40001, said));
    for (const send of [client.execute, client.query]) {
      const error = await send(text, {}, never).catch((error) => error);
      expect([error.code, error.message, error.span && text.slice(error.span.start, error.span.end)]).toEqual([
        code,
        message,
        token,
      ]);
    }
  });
});

describe('a queued command', () => {
  const queued = JSON.stringify([
    { '@type': 'currentStatus', commandId: 'stream/`a?#`/create', commandStatus: { status: 'QUEUED' } },
  ]);
  const answering = (...answers: [number, string][]) =>
    scripted((response) => {
      const [status, body] = answers.shift();
      response.writeHead(status).end(body);
    });

  it('is followed to its outcome, past a node that has yet to hear of it', async () => {
    const { client, requests } = await answering([200, queued], [404, ''], [200, '{"status":"SUCCESS","queryId":"Q"}']);
    expect(await client.execute('CREATE…', {}, never)).toMatchObject([
      { commandStatus: { status: 'SUCCESS', queryId: 'Q' } },
    ]);
    expect(requests[2].url).toBe('/status/stream/%60a%3F%23%60/create');
  });

  it.each([
    [200, '{"status":"ERROR","message":"No such topic"}', 'No such topic'],
    [500, '', 'queued the statement, but its outcome is not known'],
  ])('fails on %i %s', async (status, body, message) => {
    const { client } = await answering([200, queued], [status, body]);
    await expect(client.execute('CREATE…', {}, never)).rejects.toThrow(message);
  });
});

it('keeps every digit of an offset, and reads the states of queries from their counts', async () => {
  const offsets =
    '[{"partition":1,"logStartOffset":0,"logEndOffset":9223372036854775807,"consumerOffset":9007199254740993}]';
  const { client } = await refusing(
    200,
    `[{"sourceDescription":{"name":"T","type":"TABLE","windowType":null,
      "readQueries":[{"id":"A","state":"RUNNING","statusCount":{"PAUSED":1}},{"id":"B","statusCount":{"RUNNING":2,"ERROR":0}}],
      "queryOffsetSummaries":[{"groupId":"g","topicSummaries":[{"kafkaTopic":"t","offsets":${offsets}}]}]}}]`,
  );
  expect(await client.describe('T', never)).toMatchObject({
    readQueries: [{ state: 'PAUSED' }, { state: 'RUNNING' }],
    lag: [
      { group: 'g', topic: 't', partition: 1, start: '0', end: '9223372036854775807', consumed: '9007199254740993' },
    ],
  });
});

it('lets no second statement ride on a name', async () => {
  const { client, requests } = await refusing(400, refusal(40001, 'Unknown'));
  await expect(client.explain('q; DROP STREAM t', never)).rejects.toThrow('Unknown');
  await expect(client.describe('a`; DROP STREAM t; --', never)).rejects.toThrow('Unknown');
  expect(requests.map(({ body }) => body.ksql)).toEqual([
    'EXPLAIN `q; DROP STREAM t`;',
    'DESCRIBE `a``; DROP STREAM t; --` EXTENDED;',
  ]);
});

describe('a check', () => {
  it('tells the step that failed', async () => {
    const failureOf = async (access) => (await checkKsqlDb(access, never)).servers[0];
    const { access, stop } = await refusing(401, '', BASIC);
    expect(await failureOf(access)).toMatchObject({ passed: ['connect'], failure: { step: 'signIn' } });
    const token = { auth: { kind: 'bearer' }, secrets: { server: 'two\nlines' } };
    expect(await failureOf({ ...access, ...token })).toMatchObject({ failure: { step: 'settings' } });
    const inUrl = await failureOf({ ...access, url: access.url.replace('//', '//ann:hunter2@') });
    expect(inUrl.failure.step).toBe('settings');
    expect(JSON.stringify(inUrl)).not.toContain('hunter2');
    stop();
    expect(await failureOf(access)).toMatchObject({ passed: [], failure: { step: 'connect' } });
  });

  const ca = issueCertificate('CA', { isAuthority: true });
  const own = issueCertificate('127.0.0.1', { issuer: ca, hosts: ['127.0.0.1'] });

  it.each([
    ['2.0', createSecureServer],
    ['1.1', createHttpsServer],
  ])('passes TLS with a client certificate, and agrees on HTTP/%s', async (version, create) => {
    const versions = [];
    const options = { cert: own.certificate, key: own.key, ca: ca.certificate, requestCert: true };
    const server = create(options, (request, response) => {
      versions.push(request.httpVersion);
      response.end(INFO);
    });
    const access = { kind: 'ksqldb', url: `https://${(await listen(server)).address}` };
    const caFile = saved(ca.certificate);
    const tls = { caFile, certificateFile: saved(own.certificate), keyFile: saved(own.key) };
    expect(await checkKsqlDb({ ...access, tls }, never)).toMatchObject({
      summary: 'ksqlDB 7.6.0',
      servers: [{ passed: ['files', 'connect', 'tls', 'version'] }],
    });
    expect((await checkKsqlDb(access, never)).error.message).toMatch(/not signed by a trusted authority/);
    const { error } = await checkKsqlDb({ ...access, tls: { caFile } }, never);
    expect(`${error.message} ${error.hint}`).toMatch(/client certificate/);
    expect(versions).toEqual([version]);
  });
});
