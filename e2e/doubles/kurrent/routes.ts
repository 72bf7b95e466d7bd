import { status } from '@grpc/grpc-js';
import { Access } from './access.ts';
import { batchAppend } from './batch-append.ts';
import type { Call } from './call.ts';
import { GROUP_METHODS } from './groups.ts';
import { features, gossip, shared } from './messages.ts';
import { read } from './reads.ts';
import { Refusal, refusalOf } from './refusal.ts';
import type { ClusterNode, Handler, Server } from './server.ts';
import { append, deleting } from './writes.ts';

export const HOST = '127.0.0.1';
const STREAMS = 'event_store.client.streams.Streams';
const GROUPS = 'event_store.client.persistent_subscriptions.PersistentSubscriptions';
const { LEADER, FOLLOWER, READONLYREPLICA } = gossip.MemberInfo.VNodeState;
const STATES = { leader: LEADER, follower: FOLLOWER, readOnlyReplica: READONLYREPLICA };

const readGossip: Handler = (call, { nodes }) => {
  const members = nodes.map(({ id, port, role, alive }) =>
    new gossip.MemberInfo()
      .setInstanceId(new shared.UUID().setString(id))
      .setTimeStamp(`${Date.now()}0000`)
      .setState(STATES[role])
      .setIsAlive(alive)
      .setHttpEndPoint(new gossip.EndPoint().setAddress(HOST).setPort(port)),
  );
  return call.send(new gossip.ClusterInfo().setMembersList(members));
};

const listFeatures: Handler = (call, server) => {
  const methods = routesOf(server).map(({ service, method }) =>
    new features.SupportedMethod()
      .setServiceName(service.toLowerCase())
      .setMethodName(method.toLowerCase())
      .setFeaturesList(service === GROUPS ? ['stream', 'all'] : []),
  );
  const { version } = server.behaviour;
  return call.send(new features.SupportedMethods().setMethodsList(methods).setEventStoreServerVersion(version));
};

const ROUTES = Object.entries<Record<string, Handler>>({
  [STREAMS]: {
    Read: read,
    Append: append,
    BatchAppend: batchAppend,
    Delete: deleting('soft'),
    Tombstone: deleting('tombstone'),
  },
  [GROUPS]: GROUP_METHODS,
  'event_store.client.gossip.Gossip': { Read: readGossip },
  'event_store.client.server_features.ServerFeatures': { GetSupportedMethods: listFeatures },
}).flatMap(([service, methods]) =>
  Object.entries(methods).map(([method, handle]) => ({
    service,
    method,
    handle,
    path: `/${service}/${method}`,
  })),
);

function routesOf({ behaviour }: Server): typeof ROUTES {
  return ROUTES.filter(({ path }) => !behaviour.without.some((method) => path.endsWith(method)));
}

/** A follower serves streams unless the caller insists on the leader. Groups live on the leader alone. */
function requireLeader(call: Call, service: string, { nodes }: Server): void {
  if (service !== GROUPS && !(service === STREAMS && call.header('requires-leader') === 'true')) return;
  throw new Refusal(status.NOT_FOUND, 'Leader info available', {
    exception: 'not-leader',
    'leader-endpoint-host': HOST,
    'leader-endpoint-port': String(nodes.find(({ role }) => role === 'leader')?.port),
  });
}

export async function answer(call: Call, server: Server, node: ClusterNode, secure: boolean): Promise<void> {
  try {
    const route = routesOf(server).find(({ path }) => path === call.request.url);
    // A batch's mishaps befall each of its appends.
    if (route?.handle !== batchAppend) await server.mishaps.admit(call);
    if (!route) throw new Refusal(status.UNIMPLEMENTED, 'Method is unimplemented.');
    const access = new Access(call, server.store, secure);
    if (node.role !== 'leader') requireLeader(call, route.service, server);
    await route.handle(call, server, access);
    call.end();
  } catch (error) {
    call.end(refusalOf(error, call.subject));
  }
}
