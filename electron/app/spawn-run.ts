import { setTimeout as sleep } from 'node:timers/promises';
import { utilityProcess } from 'electron';
import type { SpawnRun } from '../runs/run-client.ts';
import { RUN_SCRIPT } from './paths.ts';

/** A full heap gives the exit code of any crash, and no event. Only what V8 prints tells it apart. */
const OUT_OF_MEMORY = /OOM error in V8|out of memory/i;
const LAST_WORDS_MS = 200;

export const spawnRun: SpawnRun = ({ message, exit }) => {
  const child = utilityProcess.fork(RUN_SCRIPT, [], {
    serviceName: 'Riffle run',
    stdio: ['ignore', 'inherit', 'pipe'],
  });
  const { stderr } = child;
  let isOutOfMemory = false;
  let wasKilled = false;
  const hear = (bytes: Buffer): void => {
    isOutOfMemory ||= OUT_OF_MEMORY.test(String(bytes));
    console.error(String(bytes).trimEnd());
  };
  stderr?.on('data', hear);
  child.on('message', message);
  child.once('exit', async (code) => {
    // Electron drops the pipe's listeners after this event, and the last words may still be in it.
    queueMicrotask(() => stderr?.on('data', hear));
    if (!wasKilled && !isOutOfMemory) await sleep(LAST_WORDS_MS);
    exit(code, isOutOfMemory);
  });
  // A fatal error in V8. `exit` follows; unheard, this event would throw in main.
  child.on('error', () => {});
  return {
    send: (request) => child.postMessage(request),
    kill() {
      wasKilled = true;
      if (child.pid === undefined) child.once('spawn', () => child.kill());
      else child.kill();
    },
  };
};
