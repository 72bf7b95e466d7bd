import { toErrorInfo } from '../../shared/errors.ts';
import type { RunManager } from '../runs/run-manager.ts';
import type { WorkspaceStore } from '../workspace/workspace-store.ts';
import type { Connections } from './connections.ts';
import type { Handlers } from './dispatcher.ts';

interface Services {
  readonly store: WorkspaceStore;
  readonly connections: Connections;
  readonly runs: RunManager;
  /** Gives `undefined` when the user cancels. */
  chooseExportPath(suggestedName: string): Promise<string | undefined>;
}

export function createHandlers({ store, connections, runs, chooseExportPath }: Services): Handlers {
  return {
    'workspace.load': async () => ({
      workspace: store.workspace,
      problem: store.problem && toErrorInfo(store.problem),
    }),
    'workspace.saveTabs': (tabs) => store.saveTabs(tabs),
    'connection.save': (connection) => connections.save(connection),
    'connection.remove': ({ connectionId }) => connections.remove(connectionId),
    'connection.test': (connection) => connections.test(connection),
    'connection.topics': ({ connectionId }) => connections.topics(connectionId),
    'query.fields': ({ connectionId, ...query }) => runs.fields(connections.settings(connectionId), query),
    'run.start': ({ runId, connectionId, query }) => runs.start(runId, connections.settings(connectionId), query),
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
