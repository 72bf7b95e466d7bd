import type { ksqlDbCalls } from '../../shared/calls/ksqldb.ts';
import { readQuery } from '../ksqldb/explore.ts';
import type { Connections } from './connections.ts';
import type { Handlers } from './dispatcher.ts';
import type { EditorKnowledge } from './editor-knowledge.ts';

export function ksqlDbHandlers(
  connections: Connections,
  knowledge: EditorKnowledge,
): Pick<Handlers, keyof typeof ksqlDbCalls> {
  return {
    'ksqldb.catalog': ({ connectionId }) => knowledge.ofServer(connectionId).reread(),
    'ksqldb.source': ({ connectionId, name }) =>
      connections.ask(connectionId, (server, signal) => server.describe(name, signal)),
    'ksqldb.query': ({ connectionId, name }) =>
      connections.ask(connectionId, (server, signal) => readQuery(server, name, signal)),
  };
}
