import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { setHelpers } from './jobs.ts';

/** More would find nothing to do, as the reader's own thread fetches every record and computes on it. */
const MOST_THREADS = 3;

/** From now on, long reads share their work with threads that run the built `helper-thread.ts`, one a spare core. */
export function allowHelperThreads(program: URL): void {
  const count = Math.min(availableParallelism() - 1, MOST_THREADS);
  const threads: Worker[] = [];
  let turn = 0;
  if (count === 0) return;
  setHelpers((job) => {
    turn = (turn + 1) % count;
    const thread = threads[turn] ?? start(program);
    threads[turn] = thread;
    thread.postMessage(job);
  });
}

function start(program: URL): Worker {
  const thread = new Worker(program, { execArgv: [] });
  // Without its help, readers do all the work themselves.
  thread.on('error', () => {}).unref();
  return thread;
}
