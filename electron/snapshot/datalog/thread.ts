import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { Reply } from '../../../shared/ipc.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { unwrap } from '../../runs/main-calls.ts';
import { within } from '../../system/signals.ts';
import type { Session } from './session.ts';
import { THREAD_PROGRAM } from './thread-program.ts';

export type Ask = <Step extends keyof Session>(
  step: Step,
  ...args: Parameters<Session[Step]>
) => Promise<ReturnType<Session[Step]>>;

const hint =
  'Look for patterns that share no variable, which pair every record with every other, and for a rule without end. For a large join, use SQL.';

/** DataScript cannot be interrupted or told how much memory to use, but a thread can. */
export async function withThread(signal: AbortSignal, work: (ask: Ask) => Promise<void>): Promise<void> {
  const resourceLimits = { maxOldGenerationSizeMb: LIMITS.datalogMemory.max / 2 ** 20, maxYoungGenerationSizeMb: 96 };
  const worker = new Worker(THREAD_PROGRAM, { resourceLimits, execArgv: [] });
  const lost = new Promise<never>((_, reject) => {
    worker.on('error', (error: NodeJS.ErrnoException) =>
      reject(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? limitError('datalogMemory', 'The query', { hint }) : error),
    );
  });
  // It may be lost while nothing is asked of it.
  lost.catch(() => {});
  const patience = {
    millis: LIMITS.datalogTime.max * 1000,
    late: () => limitError('datalogTime', 'The query', { hint }),
  };
  try {
    await work(async (step, ...args) => {
      worker.postMessage({ step, args });
      const [reply] = await within(Promise.race([lost, once(worker, 'message')]), patience, signal);
      return unwrap(reply as Reply<never>);
    });
  } finally {
    await worker.terminate();
  }
}
