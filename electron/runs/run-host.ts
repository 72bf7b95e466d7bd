import { browseCalls } from './calls/browsing.ts';
import { jobCalls } from './calls/jobs.ts';
import { lookUpCalls } from './calls/look-ups.ts';
import { queryCalls } from './calls/queries.ts';
import { resultCalls } from './calls/results.ts';
import type { Engine } from './engine.ts';
import { HostedRun } from './hosted-run.ts';
import type { MainRequest } from './main-calls.ts';
import type { RunCalls, RunEvent } from './protocol.ts';
import { RunAccess } from './run-access.ts';

/** All that a run's process does for main. */
export function createRunHost(engine: Engine, emit: (event: RunEvent | MainRequest) => void): RunCalls {
  const run = new HostedRun(emit);
  const access = new RunAccess(engine.openSource, run.main, emit);
  const results = resultCalls(run);
  return {
    ...jobCalls(run, access, engine),
    ...queryCalls(run, access, engine),
    ...browseCalls(run, access),
    ...lookUpCalls(run, access),
    ...results,
    stop: () => run.stop(),
    fail: (error) => run.fail(error),
    answered: (id, reply) => run.main.answered(id, reply),
    async close() {
      results.cancelExport();
      await run.close();
      await access.closed;
    },
  };
}
