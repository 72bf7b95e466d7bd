import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Reply } from '../../../shared/ipc.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { unwrap } from '../../runs/main-calls.ts';
import { anySignal, within } from '../../system/signals.ts';
import type { Session } from './session.ts';
import { THREAD_PROGRAM } from './thread-program.ts';

export type Ask = <Step extends keyof Session>(
  step: Step,
  ...args: Parameters<Session[Step]>
) => Promise<ReturnType<Session[Step]>>;

const hint =
  'Look for patterns that share no variable, which pair every record with every other, and for a rule without end. For a large join, use SQL.';

const WATCH_MS = 50;
/** Well above Riffle's own limit, since a thread that meets V8's may end the whole process. */
const HEAP = { maxOldGenerationSizeMb: 3584, maxYoungGenerationSizeMb: 96 };

/** DataScript cannot be interrupted, but its thread can be ended: on Stop, and at the limits on memory and time. */
export async function withThread(signal: AbortSignal, work: (ask: Ask) => Promise<void>): Promise<void> {
  const worker = new Worker(THREAD_PROGRAM, { resourceLimits: HEAP, execArgv: [] });
  const lost = new AbortController();
  worker.on('error', (error) => lost.abort(error));
  const ended = anySignal(signal, lost.signal);
  const patience = {
    millis: LIMITS.datalogTime.max * 1000,
    late: () => limitError('datalogTime', 'The query', { hint }),
  };
  // What loading the snapshots takes does not count.
  let before: number | undefined;
  const watch = setInterval(() => {
    if (before !== undefined && process.memoryUsage.rss() - before > LIMITS.datalogMemory.max)
      lost.abort(limitError('datalogMemory', 'The query', { hint }));
  }, WATCH_MS);
  try {
    await work(async (step, ...args) => {
      // Rows on their way to the result are not the thread's memory.
      before = step === 'rows' ? undefined : (before ?? process.memoryUsage.rss());
      worker.postMessage({ step, args });
      const [reply] = await within(once(worker, 'message'), patience, ended);
      return unwrap(reply as Reply<never>);
    });
  } finally {
    clearInterval(watch);
    await worker.terminate();
  }
}
