import { describe, expect, it, onTestFinished } from 'vitest';
import { faultyProxy, silenceClock, until } from '../../network/testing/faulty-proxy.ts';
import { testSignal } from '../../registry/testing/double.ts';
import { RunReport } from '../../results/run-report.ts';
import { StoredResult } from '../../runs/stored-result.ts';
import { openKsqlDb } from '../client/open.ts';
import { header, row, scripted, VERSIONS } from '../client/testing/scripted.ts';
import { readQuery } from './read-query.ts';

const NUMBERS = Array.from({ length: 20 }, (_, n) => 1000 + n);
const START = header('`N` INTEGER') + NUMBERS.map(row).join('');

function start(server, text) {
  const [sink, report] = [new StoredResult(() => {}), new RunReport()];
  onTestFinished(() => sink.close());
  const run = { report, outcome: undefined, rows: () => sink.rows(0, 100).map(({ cells }) => cells[0]) };
  const plan = { sent: { text }, push: text.includes('EMIT') };
  readQuery(plan, {}, { server, sink, report, signal: testSignal() }).then(
    () => (run.outcome = 'done'),
    (error) => (run.outcome = error),
  );
  return run;
}

describe.each(VERSIONS)('over HTTP/%s', (version) => {
  async function setUp(answer) {
    const server = await scripted((response, { url }) => (url === '/info' ? response.end() : answer(response)), {
      version,
    });
    const proxy = await faultyProxy(server.address);
    return { proxy, requests: server.requests, client: openKsqlDb({ kind: 'ksqldb', url: proxy.url }) };
  }

  it.each(['cut', 'rubbish'])(
    'a query that meets a %s anywhere keeps its first rows, and never passes for whole',
    async (kind) => {
      const { proxy } = await setUp((response) => response.end(`${START}{"finalMessage":"Query Completed"}]\n`));
      const clock = silenceClock();
      const kept = new Set();
      for (let after = 0; after < START.length; after += 37) {
        // Under HTTP/1.1, the first connection only finds out the version.
        proxy.faults.push(...(version === '1.1' ? [undefined] : []), { after, kind });
        proxy.struck = 0;
        const run = start(openKsqlDb({ kind: 'ksqldb', url: proxy.url }), 'SELECT n FROM t;');
        await until(() => proxy.struck);
        // Node may stop reading an HTTP/2 connection that has broken the protocol, and tell nobody.
        await clock.tickUntil(() => run.outcome);
        expect(run.outcome).toMatchObject({ code: expect.stringMatching(/INTERRUPTED|KSQLDB/) });
        expect(run.rows()).toEqual(NUMBERS.slice(0, run.rows().length));
        kept.add(run.rows().length);
      }
      expect(kept.size).toBeGreaterThan(5);
    },
  );

  it('an idle push query stays live, waits while its server hangs, and fails if that lasts', async () => {
    const clock = silenceClock();
    const { proxy, client, requests } = await setUp((response) => response.write(START));
    const run = start(client, 'SELECT n FROM s EMIT CHANGES;');
    const phase = () => run.report.phase.kind;
    await until(() => run.rows().length === NUMBERS.length);
    await clock.tickUntil(() => requests.filter(({ url }) => url === '/info').length > 10);
    await until(() => phase() === 'live');
    expect(run.outcome).toBeUndefined();

    proxy.freeze();
    await clock.tickUntil(() => phase() === 'waiting');
    proxy.thaw();
    await until(() => phase() === 'live');

    proxy.freeze();
    await clock.tickUntil(() => proxy.sockets.size === 0 || run.outcome);
    proxy.thaw();
    await until(() => run.outcome);
    expect(run.outcome).toMatchObject({ code: 'INTERRUPTED', message: expect.stringContaining('within 60 seconds') });
    expect(run.rows()).toEqual(NUMBERS);
  });
});

it("does not take a proxy's page for the lines of PRINT", async () => {
  const { client } = await scripted((response) =>
    response.writeHead(200, { 'content-type': 'text/html' }).end('<p>Sign in\n'),
  );
  const run = start(client, 'PRINT t LIMIT 1;');
  await until(() => run.outcome);
  expect([run.outcome.message, run.rows()]).toEqual([expect.stringContaining('as a ksqlDB server does'), []]);
});
