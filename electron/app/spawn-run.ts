import { utilityProcess } from 'electron';
import type { SpawnRun } from '../runs/run-client.ts';
import { RUN_SCRIPT } from './paths.ts';

export const spawnRun: SpawnRun = ({ message, exit }) => {
  const child = utilityProcess.fork(RUN_SCRIPT, [], { serviceName: 'Riffle run' });
  child.on('message', message);
  child.once('exit', exit);
  // A fatal V8 error, such as a full heap. `exit` follows; unheard, this event would throw in main.
  child.on('error', () => {});
  return {
    send: (request) => child.postMessage(request),
    kill() {
      if (child.pid === undefined) child.once('spawn', () => child.kill());
      else child.kill();
    },
  };
};
