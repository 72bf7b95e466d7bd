import { readsSnapshots } from '../../shared/language.ts';
import { qualify } from '../../shared/qualified-names.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { Declarations } from '../workspace/declarations.ts';
import { FileList } from '../workspace/file-list.ts';
import { activityHandlers } from './activity-handlers.ts';
import { adminHandlers } from './admin-handlers.ts';
import { appendHandlers } from './append-handlers.ts';
import { browseHandlers } from './browse-handlers.ts';
import { chartHandlers } from './chart-handlers.ts';
import { connectionHandlers } from './connection-handlers.ts';
import type { Handlers } from './dispatcher.ts';
import { editorKnowledge } from './editor-knowledge.ts';
import { eventHandlers } from './event-handlers.ts';
import { exportHandlers } from './export-handlers.ts';
import { feedHandlers } from './feed-handlers.ts';
import { felderaHandlers } from './feldera-handlers.ts';
import { fileHandlers } from './file-handlers.ts';
import { ksqlDbHandlers } from './ksqldb-handlers.ts';
import { languageHandlers } from './language-handlers.ts';
import { lookUpHandlers } from './look-up-handlers.ts';
import { enableCommands } from './menu.ts';
import { pageRecovery } from './page-recovery.ts';
import { pipelineWriterFor } from './pipeline-writer.ts';
import { produceHandlers } from './produce-handlers.ts';
import { promoteHandlers } from './promote-handlers.ts';
import { logged, queryLogHandlers } from './query-log-handlers.ts';
import { relatedHandlers } from './related-handlers.ts';
import { resultHandlers } from './result-handlers.ts';
import { schemaHandlers } from './schema-handlers.ts';
import { serverWriterFor } from './server-writer.ts';
import type { Services } from './services.ts';
import { snapshotHandlers, startOnSnapshots } from './snapshot-handlers.ts';
import { streamAdminHandlers } from './stream-admin-handlers.ts';
import { streamHandlers } from './stream-handlers.ts';
import { subscriptionHandlers } from './subscription-handlers.ts';
import { testFiles } from './test-files.ts';
import { testHandlers } from './test-handlers.ts';
import type { WorkspaceWindow } from './workspace-handlers.ts';

export function createHandlers(services: Services, workspace: WorkspaceWindow): Handlers {
  const { window, store, connections, runs, writes, notify } = services;
  const files = new FileList(store);
  const declarations = new Declarations(store, notify);
  const knowledge = editorKnowledge(connections, runs, notify);
  const contextOf = (connectionId: string): Pick<QueryRequest, 'declarations' | 'decoders'> => ({
    declarations: declarations.statementsOf(connectionId),
    decoders: store.workspace.topicViews?.flatMap(({ connectionId: owner, topic, decoders }) => {
      const connection = connections.all.find(({ id }) => id === owner);
      const names = [
        ...(owner === connectionId ? [topic] : []),
        ...(connection ? [qualify(connection.name, topic)] : []),
      ];
      return names.map((name) => ({ topic: name, ...decoders }));
    }),
  });
  return {
    ...languageHandlers(knowledge, declarations, services.snapshots),
    ...testHandlers(connections, runs, testFiles(window)),
    ...connectionHandlers(services, knowledge),
    ...fileHandlers(services, files, knowledge),
    ...feedHandlers(services, files),
    ...ksqlDbHandlers(connections, knowledge),
    ...felderaHandlers(services),
    ...adminHandlers(services),
    ...activityHandlers(services),
    ...appendHandlers(services),
    ...subscriptionHandlers(services),
    ...browseHandlers(services),
    ...chartHandlers(services),
    ...lookUpHandlers(services),
    ...streamHandlers(services),
    ...eventHandlers(services),
    ...schemaHandlers(services),
    ...relatedHandlers(services),
    ...streamAdminHandlers(services),
    ...produceHandlers(services),
    ...snapshotHandlers(services),
    ...queryLogHandlers(services),
    ...promoteHandlers(services, contextOf),
    ...exportHandlers(services),
    ...resultHandlers(services, contextOf),
    ...pageRecovery(services),
    ...workspace.handlers,
    'menu.enable': async ({ commands }) => void enableCommands(commands),
    'query.fields': ({ connectionId, ...query }) =>
      runs.fields(connections.settings(connectionId), { ...query, ...contextOf(connectionId) }),
    'run.start': logged(services, ({ runId, connectionId, query }) => {
      const access = connections.access(connectionId);
      if (access.kind === 'ksqldb')
        return runs.startOnServer(runId, access, query, serverWriterFor(services, connectionId));
      if (access.kind === 'feldera')
        return runs.startOnPipeline(runId, access, query, pipelineWriterFor(services, connectionId));
      const request = { ...query, ...contextOf(connectionId) };
      if (readsSnapshots(query.language)) return startOnSnapshots(services, runId, connectionId, request);
      const save = declarations.follow(connectionId);
      return runs.start(runId, connections.settings(connectionId), request, writes.writerFor(connectionId), save);
    }),
    'run.stop': ({ runId }) => runs.stop(runId),
    'run.close': ({ runId }) => runs.close(runId),
    'run.rows': ({ runId, start, count, above, view }) => runs.client(runId).call('rows', start, count, above, view),
    'run.problems': ({ runId }) => runs.client(runId).call('problems'),
  };
}
