import type { Note, promoteCalls } from '../../shared/calls/promote.ts';
import type { QueryRequest } from '../../shared/run.ts';
import type { Handlers } from './dispatcher.ts';
import type { Services } from './services.ts';

/** A cluster that is slower than this to name itself is taken to be out of reach. */
const CLUSTER_PATIENCE_MS = 4000;

export function promoteHandlers(
  { connections, runs, store }: Services,
  contextOf: (connectionId: string) => Pick<QueryRequest, 'declarations' | 'decoders'>,
): Pick<Handlers, keyof typeof promoteCalls> {
  const clusterOfServer = (serverId: string): Promise<string> =>
    connections.ask(serverId, async (server, signal) => (await server.info(signal)).kafkaClusterId);

  const clusterOf = async (connectionId: string): Promise<string | null> => {
    const access = connections.cluster(connectionId);
    if (access.kind !== 'kafka') return null;
    return (await import('../promote/cluster-id.ts')).clusterIdOf(access, AbortSignal.timeout(CLUSTER_PATIENCE_MS));
  };

  /** The first saved Kafka connection to answer as that cluster. */
  const connectionTo = (clusterId: string): Promise<string | undefined> =>
    Promise.any(
      store.workspace.connections.map(async ({ id, kind }) =>
        kind === 'kafka' && (await clusterOf(id)) === clusterId ? id : Promise.reject(),
      ),
    ).catch(() => undefined);

  const clusterWarning = async (connectionId: string, serverCluster: string): Promise<Note[]> => {
    const { kind, name } = connections.find(connectionId);
    // Sampling tells why a cluster cannot be reached.
    const own = await clusterOf(connectionId).catch(() => null);
    if (kind !== 'sandbox' && (own === null || own === serverCluster)) return [];
    const fact =
      kind === 'sandbox'
        ? "The Sandbox's records exist only in Riffle."
        : `The server runs on another Kafka cluster (${serverCluster}) than ${name} (${own}).`;
    return [{ kind: 'warning', text: `${fact} The server will read its own cluster's topics of the same names.` }];
  };

  return {
    'promote.script': ({ runId, connectionId, serverId, request }) =>
      runs.once(runId, async (client) => {
        // Alone and first, so that a wrong password is tried only once.
        const cluster = await clusterOfServer(serverId);
        const [sources, topics] = await connections.ask(serverId, (server, signal) =>
          Promise.all([server.sources(signal), server.topics(signal)]),
        );
        const job = {
          ...request,
          ...contextOf(connectionId),
          server: { sources, topics: topics.map(({ name }) => name) },
        };
        const [promotion, warnings] = await Promise.all([
          client.call('promote', connections.cluster(connectionId), job),
          clusterWarning(connectionId, cluster),
        ]);
        return { ...promotion, notes: [...warnings, ...promotion.notes] };
      }),
    'promote.inferSource': ({ runId, serverId, topic }) =>
      runs.once(runId, async (client) => {
        const connectionId = await connectionTo(await clusterOfServer(serverId));
        if (connectionId === undefined) return client.call('inferByPrint', connections.server(serverId), topic);
        const decoders = contextOf(connectionId).decoders?.find((each) => each.topic === topic);
        const through = connections.find(connectionId).name;
        return client.call('inferSource', connections.cluster(connectionId), { topic, decoders, through });
      }),
    'promote.createStatement': async (draft) => (await import('../promote/forms.ts')).createStatement(draft),
    'promote.insertStatement': async (draft) => (await import('../promote/forms.ts')).insertStatement(draft),
  };
}
