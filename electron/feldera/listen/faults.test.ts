import { afterAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { startFelderaDouble } from '../../../e2e/doubles/feldera.ts';
import { faultyProxy, silenceClock, until } from '../../network/testing/faulty-proxy.ts';
import { testSignal } from '../../registry/testing/double.ts';
import { RunReport } from '../../results/run-report.ts';
import { StoredResult } from '../../runs/stored-result.ts';
import { openFeldera } from '../client/open.ts';
import { runOnPipeline } from './run.ts';

const double = await startFelderaDouble({ apiKey: false, chunkRecords: 5 });
afterAll(() => double.stop());
const NUMBERS = Array.from({ length: 30 }, (_, n) => 1000 + n);
await double.define('p', 'CREATE TABLE t (n INT); CREATE MATERIALIZED VIEW v AS SELECT * FROM t;', 'Running');
await double.insert(
  'p',
  't',
  NUMBERS.map((n) => ({ n })),
);

/** Without `text`, it listens. */
function start(proxy, text) {
  const [sink, report] = [new StoredResult(() => {}), new RunReport()];
  onTestFinished(() => sink.close());
  const run = { report, outcome: undefined, rows: () => sink.rows(0, 100).map(({ cells }) => cells.at(-1)) };
  const feldera = { pipeline: 'p', listen: text ? undefined : { view: 'v', as: 'changes' } };
  const server = openFeldera({ kind: 'feldera', url: proxy.url });
  runOnPipeline({ text, feldera }, { server, sink, report, signal: testSignal() }).then(
    () => (run.outcome = 'done'),
    (error) => (run.outcome = error),
  );
  return run;
}

describe('listening', () => {
  it.each(['cut', 'rubbish'])(
    'is no longer live after a %s, keeps its rows, and fails though the server hangs',
    async (kind) => {
      const proxy = await faultyProxy(double.url);
      double.misbehave({ fault: 'hang', path: '/pipelines/p', after: 3 });
      onTestFinished(() => double.recover());
      vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'], shouldAdvanceTime: true, advanceTimeDelta: 2 });
      onTestFinished(() => vi.useRealTimers());
      proxy.faults.push(undefined, { after: 700, kind });
      const run = start(proxy);
      await until(() => run.outcome || run.report.phase.kind === 'waiting');
      vi.advanceTimersByTime(5000);
      await until(() => run.outcome);
      expect(run.outcome).toMatchObject({ code: expect.stringMatching(/INTERRUPTED|FELDERA/) });
      expect(new Set(run.rows()).size).toBe(run.rows().length);
      expect(NUMBERS).toEqual(expect.arrayContaining(run.rows()));
      expect(run.rows().length).toBeGreaterThan(0);
    },
  );

  it('waits when the heartbeats stop, goes on if they return, and fails if they do not', async () => {
    const clock = silenceClock();
    const proxy = await faultyProxy(double.url);
    const run = start(proxy);
    const phase = () => run.report.phase.kind;
    await until(() => run.rows().length === NUMBERS.length);
    proxy.freeze();
    await clock.tickUntil(() => phase() === 'waiting');
    expect(run.report.phase.reason).toContain('has gone silent');
    await double.replay('p', [{ insert: { n: 7 } }]);
    proxy.thaw();
    await until(() => run.rows().includes(7));
    expect([phase(), run.report.incomplete]).toEqual(['live', undefined]);

    proxy.freeze();
    await clock.tickUntil(() => run.report.phase.reason?.includes('has ended'));
    // The status is not to be had either.
    proxy.stop();
    await until(() => run.outcome);
    expect(run.outcome).toMatchObject({ code: 'INTERRUPTED', message: expect.stringContaining('within 60 seconds') });
    expect(run.rows()).toHaveLength(NUMBERS.length + 1);
  });
});

describe('an ad-hoc query', () => {
  const SQL = 'SELECT n FROM v ORDER BY n';

  it.each(['cut', 'rubbish'])('that meets a %s anywhere keeps its first rows, and fails', async (kind) => {
    const proxy = await faultyProxy(double.url);
    const kept = new Set();
    for (let after = 0; after < 450; after += 31) {
      proxy.faults.push({ after, kind });
      const run = start(proxy, SQL);
      await until(() => run.outcome);
      expect(run.outcome).toMatchObject({ code: expect.stringMatching(/INTERRUPTED|FELDERA/) });
      expect(run.rows()).toEqual(NUMBERS.slice(0, run.rows().length));
      kept.add(run.rows().length);
    }
    expect(kept.size).toBeGreaterThan(5);
  });

  it('may be silent for as long as its server answers, and no longer', async () => {
    const clock = silenceClock();
    const proxy = await faultyProxy(double.url);
    double.misbehave({ fault: 'hang', path: '/query' });
    onTestFinished(() => double.recover());
    const run = start(proxy, SQL);
    await clock.tickUntil(() => double.requests.filter(({ path }) => path.endsWith('/config')).length > 10);
    expect(run.outcome).toBeUndefined();
    proxy.freeze();
    await clock.tickUntil(() => run.outcome);
    expect(run.outcome.message).toContain('within 60 seconds');
  });
});
