import type { CallName } from '../../shared/ipc.ts';
import type { RunManager } from '../runs/run-manager.ts';
import { recordErrors } from '../testbench/drafts.ts';
import type { Connections } from './connections.ts';
import type { Handlers } from './dispatcher.ts';
import type { TestFiles } from './test-files.ts';

export function testHandlers(
  connections: Connections,
  runs: RunManager,
  files: TestFiles,
): Pick<Handlers, Extract<CallName, `test.${string}`>> {
  return {
    'test.run': ({ runId, cases }) => runs.once(runId, (client) => client.call('test', cases)),
    'test.capture': ({ runId, connectionId, ...request }) =>
      runs.once(runId, (client) => client.call('capture', connections.cluster(connectionId), request)),
    'test.checkRecords': async ({ text }) => recordErrors(text),
    'test.open': () => files.open(),
    'test.save': ({ suggestedName, ...draft }) => files.save(draft, suggestedName),
  };
}
