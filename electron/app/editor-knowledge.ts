import { type Connection, holdsEvents } from '../../shared/connections.ts';
import { qualify, splitQualified } from '../../shared/qualified-names.ts';
import { readCatalog } from '../ksqldb/explore.ts';
import type { Knowledge } from '../language/knowledge.ts';
import { ServerKnowledge } from '../language/server-knowledge.ts';
import { TopicKnowledge } from '../language/topic-knowledge.ts';
import type { Notify, RunManager } from '../runs/run-manager.ts';
import type { Connections } from './connections.ts';

const LOOK_MS = 10_000;

export interface EditorKnowledge {
  of(connectionId: string): Knowledge;
  ofTopics(connectionId: string): TopicKnowledge;
  ofServer(connectionId: string): ServerKnowledge;
  /** Any connection may have named a file, whose columns are now others. */
  forgetFiles(): void;
}

export function editorKnowledge(connections: Connections, runs: RunManager, notify: Notify): EditorKnowledge {
  const announce = (connectionId: string) => (): void => notify('language.learned', { connectionId });

  /** Editing a connection replaces its settings, so nothing known of the old address is kept. */
  function perConnection<Known>(create: (connectionId: string) => Known): (connectionId: string) => Known {
    const known = new WeakMap<Connection, Known>();
    return (connectionId) => {
      const connection = connections.find(connectionId);
      const knowledge = known.get(connection) ?? create(connectionId);
      known.set(connection, knowledge);
      return knowledge;
    };
  }

  async function holdsStream(connection: Connection, name: string): Promise<boolean> {
    if (!holdsEvents(connection)) return false;
    const { findLog } = await import('../events/source/log.ts');
    const store = await connections.events(connection.id);
    return (await findLog(store, name, AbortSignal.timeout(LOOK_MS))) !== undefined;
  }

  async function holds(connectionId: string, name: string): Promise<boolean> {
    if (await holdsStream(connections.find(connectionId), name)) return true;
    const named = splitQualified(name, connections.all);
    if (!named) return false;
    const { connection, topic } = named;
    const isListed = (await connections.topics(connection.id)).some((each) => each.name === topic);
    return isListed || holdsStream(connection, topic);
  }

  async function streams(connectionId: string): Promise<string[]> {
    if (!holdsEvents(connections.find(connectionId))) return [];
    const { recentNames } = await import('../events/source/recent-names.ts');
    return recentNames(await connections.events(connectionId), AbortSignal.timeout(LOOK_MS));
  }

  const ofTopics = perConnection(
    (connectionId) =>
      new TopicKnowledge({
        list: () => connections.topics(connectionId),
        streams: () => streams(connectionId),
        holds: (name) => holds(connectionId, name),
        // Throws for a connection that was removed while the sample waited its turn.
        sample: (topic) => runs.outline(connections.settings(connectionId), topic),
        onLearned: announce(connectionId),
      }),
  );
  const ofServer = perConnection(
    (connectionId) => new ServerKnowledge(() => connections.ask(connectionId, readCatalog), announce(connectionId)),
  );
  return {
    of: (connectionId) => (connections.find(connectionId).kind === 'ksqldb' ? ofServer : ofTopics)(connectionId),
    ofTopics,
    ofServer,
    forgetFiles() {
      const prefix = qualify(connections.files.name, '');
      for (const { id, kind } of connections.all) {
        if (kind === 'ksqldb' || kind === 'feldera') continue;
        ofTopics(id).forget((name) => name.startsWith(prefix));
        announce(id)();
      }
    },
  };
}
