import { createServer, request as forward } from 'node:http';
import { afterAll, afterEach, describe, expect, it, vi } from 'vitest';
import { startFelderaDouble } from '../../../e2e/doubles/feldera.ts';
import { listen } from '../../kafka/testing/proxy.ts';
import { fileOption, riffleQuery, startRiffle } from '../testing/riffle.ts';

const double = await startFelderaDouble();
process.env.RIFFLE_FELDERA_API_KEY = double.apiKey;
afterAll(() => double.stop());
afterEach(() => double.recover());

const SERVER = ['--feldera', double.url, '--allow-writes'];
const TABLE = 'CREATE TABLE scans (id BIGINT NOT NULL, depot VARCHAR);\n';
const PROGRAM = `${TABLE}CREATE VIEW zed AS SELECT * FROM scans;
CREATE VIEW busiest AS SELECT depot, COUNT(*) AS n, MAX(id) AS top FROM zed GROUP BY depot ORDER BY n DESC;`;
const SCANS = ['{"id":1,"depot":"Bergen"}', '{"id":9007199254740993,"depot":"Oslo"}', '{"id":3,"depot":"Oslo"}'];
const scans = (...more: string[]) => fileOption('Scans', [...SCANS, ...more]);
const temporary = () => double.pipelines.filter((name) => name.startsWith('riffle-'));

/** The view's changes come well after the server has said that its input is complete. */
async function laggingProxy() {
  let release = () => {};
  let isFed = false;
  const proxy = createServer((request, response) => {
    const { url, method, headers } = request;
    isFed ||= url.includes('/ingress/');
    if (isFed && url.includes('/stats')) setTimeout(() => release(), 200);
    const onward = forward(double.url + url, { method, headers }, (reply) => {
      response.writeHead(reply.statusCode, reply.headers).flushHeaders();
      if (url.includes('/egress/')) new Promise((resolve) => (release = resolve)).then(() => reply.pipe(response));
      else reply.pipe(response);
    });
    request.pipe(onward.on('error', () => response.destroy()));
  });
  return `http://${(await listen(proxy)).address}`;
}

describe('a program', () => {
  afterEach(() => expect(temporary()).toEqual([]));

  it('prints its last view, whole and in order, and lists the rejected rows', async () => {
    const server = ['--feldera', await laggingProxy(), '--allow-writes'];
    // This row is in the view before there is any input.
    const program = PROGRAM.replace('ORDER BY', "UNION ALL SELECT 'None', 0, 0 ORDER BY");
    const { status, stdout, stderr } = await riffleQuery(...server, ...scans('{"id":"x"}'), '--format', 'csv', program);
    expect(stdout.split(/\r?\n/)).toEqual(['depot,n,top', 'Oslo,2,9007199254740993', 'Bergen,1,1', 'None,0,0', '']);
    expect(stderr).toMatch(/^rejected: .*line 4: .*\nscans: 3 rows fed, 1 rejected\n/);
    expect(status).toBe(1);
  });

  it('has its error shown at its place, and is removed though the answer to a step of that is lost', async () => {
    double.misbehave({ fault: 'lose-reply', path: '/stop' }, 1);
    const { status, stderr } = await riffleQuery(...SERVER, `${TABLE}CREATE VIEW v AS SELECT depto FROM scans;`);
    expect(stderr).toMatch(/^error: .*depto[^^]*at line 2, column 25\n.*\n {2}\| {25}\^{5}\n$/);
    expect(status).toBe(1);
  });

  it('is removed after Ctrl-C, and prints no part of its view', async () => {
    double.misbehave({ fault: 'hang', path: '/completion_status' });
    const before = double.requests.length;
    const { child, ended } = startRiffle('query', ...SERVER, ...scans(), PROGRAM);
    const isWaiting = () => double.requests.slice(before).some(({ path }) => path.includes('/completion_status'));
    await vi.waitUntil(isWaiting, { timeout: 20_000, interval: 10 });
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ status: 1, stdout: '', stderr: expect.stringContaining('Interrupted') });
  });

  it('is removed when the reader of its changes leaves', async () => {
    const { child, ended, prints } = startRiffle('query', ...SERVER, ...scans(), '--follow', PROGRAM);
    await prints('{"$change":"insert","depot":"Bergen","n":1,"top":1}');
    child.stdout.destroy();
    await double.insert(temporary()[0], 'scans', [{ id: 4, depot: 'Oslo' }]);
    expect((await ended).status).toBe(0);
  });

  it("is removed after a crash, which is told in the server's words", async () => {
    const { ended, prints } = startRiffle('query', ...SERVER, ...scans(), '--follow', PROGRAM);
    await prints('Oslo');
    double.crash(temporary()[0], 'Out of memory');
    expect(await ended).toMatchObject({ status: 1, stderr: expect.stringMatching(/Out of memory.*incomplete: /s) });
  });

  it('is not sent without --allow-writes, or with a file that it could not take', async () => {
    const before = double.requests.length;
    const ends = await Promise.all([
      riffleQuery('--feldera', double.url, PROGRAM),
      riffleQuery(...SERVER, '--file', 'scnas=scans.csv', PROGRAM),
    ]);
    expect(ends).toMatchObject([
      { status: 1, stderr: expect.stringContaining('Add --allow-writes.') },
      { status: 1, stderr: expect.stringContaining('Did you mean "scans"?') },
    ]);
    expect(double.requests).toHaveLength(before);
  });
});

it('runs an ad-hoc query, which may insert only with --allow-writes', async () => {
  await double.define('parcels', `${TABLE}CREATE MATERIALIZED VIEW seen AS SELECT * FROM scans;`, 'Running');
  await double.insert('parcels', 'scans', [SCANS[1]]);
  const ask = (sql: string) => riffleQuery('--feldera', double.url, '--pipeline', 'parcels', sql);
  expect(await Promise.all([ask('SELECT * FROM seen'), ask("INSERT INTO scans VALUES (5, 'Oslo')")])).toMatchObject([
    { status: 0, stdout: `${SCANS[1]}\n` },
    { status: 1, stderr: expect.stringContaining('Add --allow-writes.') },
  ]);
  expect(await double.rows('parcels', 'seen')).toEqual([SCANS[1]]);
});
