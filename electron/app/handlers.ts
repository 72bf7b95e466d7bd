import { toErrorInfo } from '../../shared/errors.ts';
import type { Notify, RunManager } from '../runs/run-manager.ts';
import type { WriteGate } from '../runs/write-gate.ts';
import { Declarations } from '../workspace/declarations.ts';
import type { WorkspaceStore } from '../workspace/workspace-store.ts';
import type { Connections } from './connections.ts';
import type { Handlers } from './dispatcher.ts';
import { languageHandlers } from './language-handlers.ts';
import type { TestFiles } from './test-files.ts';
import { testHandlers } from './test-handlers.ts';

interface Services {
  readonly store: WorkspaceStore;
  readonly connections: Connections;
  readonly runs: RunManager;
  readonly tests: TestFiles;
  readonly writes: WriteGate;
  readonly notify: Notify;
  /** Gives `undefined` when the user cancels. */
  chooseExportPath(suggestedName: string): Promise<string | undefined>;
}

export function createHandlers({
  store,
  connections,
  runs,
  writes,
  notify,
  tests,
  chooseExportPath,
}: Services): Handlers {
  const declarations = new Declarations(store, notify);
  return {
    ...languageHandlers(connections, declarations, runs, notify),
    ...testHandlers(connections, runs, tests),
    'workspace.load': async () => ({
      workspace: store.workspace,
      problem: store.problem && toErrorInfo(store.problem),
    }),
    'workspace.saveTabs': (tabs) => store.saveTabs(tabs),
    'connection.save': (connection) => {
      // The address may now lead to another cluster.
      writes.set(connection.id, false);
      return connections.save(connection);
    },
    'connection.remove': ({ connectionId }) => {
      writes.set(connectionId, false);
      return connections.remove(connectionId);
    },
    'connection.allowWrites': async ({ connectionId, allowed }) => writes.set(connectionId, allowed),
    'connection.test': (connection) => connections.test(connection),
    'connection.topics': ({ connectionId }) => connections.topics(connectionId),
    'query.fields': ({ connectionId, ...query }) =>
      runs.fields(connections.settings(connectionId), {
        ...query,
        declarations: declarations.statementsOf(connectionId),
      }),
    'run.start': ({ runId, connectionId, query }) => {
      const request = { ...query, declarations: declarations.statementsOf(connectionId) };
      const save = declarations.follow(connectionId);
      return runs.start(runId, connections.settings(connectionId), request, writes.writerFor(connectionId), save);
    },
    'run.stop': ({ runId }) => runs.stop(runId),
    'run.close': ({ runId }) => runs.close(runId),
    'run.rows': ({ runId, start, count }) => runs.client(runId).call('rows', start, count),
    'run.chart': ({ runId, measure }) => runs.client(runId).call('chart', measure),
    'run.problems': ({ runId }) => runs.client(runId).call('problems'),
    'run.export': async ({ runId, suggestedName }) => {
      const path = await chooseExportPath(suggestedName);
      return path === undefined ? { kind: 'cancelled' } : runs.export(runId, path);
    },
    'run.cancelExport': ({ runId }) => runs.cancelExport(runId),
  };
}
