import { status } from '@grpc/grpc-js';
import { ServerFeaturesService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/serverfeatures_grpc_pb.js';
import { StreamsService } from '@kurrent/kurrentdb-client/generated/kurrentdb/protocols/v1/streams_grpc_pb.js';
import type { CheckedServer, ConnectionCheck } from '../../shared/connection-check.ts';
import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import { CREDENTIALS_NEED_TLS } from '../../shared/kurrent-string.ts';
import { counted } from '../../shared/wording.ts';
import { type Address, formatAddress } from '../network/address.ts';
import { badSettings, outcome, stepsToReach } from '../network/check-steps.ts';
import { untilAborted } from '../system/signals.ts';
import { answerOf, Call } from './call.ts';
import { Cluster } from './cluster.ts';
import type { Link } from './link.ts';
import { shared } from './messages.ts';
import { newestOfAll } from './reads.ts';
import { explain, notKurrent, Refusal } from './refusals.ts';
import { parseSeeds } from './seeds.ts';

const NAME = 'KurrentDB';
const ROLE_NAMES = { leader: 'Leader', follower: 'Follower', readOnlyReplica: 'Read-only replica' };
/** Up to then it was EventStoreDB. */
const FIRST_KURRENT_VERSION = 25;

interface Findings {
  readonly version: string | undefined;
  readonly mayReadAll: boolean;
}

interface CheckedNode {
  readonly server: CheckedServer;
  readonly findings?: Findings;
}

export async function checkNodes(access: KurrentAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const cluster = new Cluster(access);
  const nodes = await untilAborted(visit(cluster), signal).finally(() => cluster.close());
  const servers = nodes.map(({ server }) => server);
  const failure = servers.find((server) => server.failure)?.failure;
  if (failure) return { kind: 'failed', error: failure.error, servers };
  const found = nodes.flatMap(({ findings }) => findings ?? []);
  return { kind: 'ok', summary: summarise(access, found), servers };
}

async function visit(cluster: Cluster): Promise<CheckedNode[]> {
  let seeds: Address[];
  try {
    seeds = parseSeeds(cluster.access);
  } catch (error) {
    return [{ server: badSettings(NAME, error) }];
  }
  if (!cluster.discovers) return Promise.all(seeds.map((seed) => checkNode(cluster, NAME, seed, cluster.open(seed))));

  const asking = cluster.gossip();
  const steps = [...stepsToReach(seeds, cluster.access.tls), 'gossip' as const];
  const server = await outcome({ name: 'Discovery', address: seeds.map(formatAddress).join(', ') }, steps, asking);
  if (server.failure) return [{ server }];
  const { seed, members } = await asking;
  const roles = Object.keys(ROLE_NAMES);
  const checks = members
    .toSorted(
      (a, b) =>
        roles.indexOf(a.role) - roles.indexOf(b.role) ||
        formatAddress(a.address).localeCompare(formatAddress(b.address)),
    )
    .map(({ role, address }) => checkNode(cluster, ROLE_NAMES[role], address, cluster.openAdvertised(address, seed)));
  return [{ server }, ...(await Promise.all(checks))];
}

async function checkNode(
  cluster: Cluster,
  name: string,
  address: Address,
  opening: Promise<Link>,
): Promise<CheckedNode> {
  const { auth, tls } = cluster.access;
  const steps = stepsToReach([address], tls);
  if (tls && (auth || tls.certificateFile)) steps.push('signIn');
  const asking = opening.then((link) => examine(cluster, link).finally(() => link.close()));
  const server = await outcome({ name, address: formatAddress(address) }, [...steps, 'version'], asking);
  return { server, findings: server.failure ? undefined : await asking };
}

/** The version is told to anyone, so it takes a read to try the credentials. */
async function examine(cluster: Cluster, link: Link): Promise<Findings> {
  const headers = cluster.headers();
  headers.set('requires-leader', 'false');
  const tolerating = (code: status) => (error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    if (error.code === code) return undefined;
    if (error.code === status.UNIMPLEMENTED) throw notKurrent(link.address);
    throw explain(error, { action: 'read' }, link.address, cluster.access);
  };
  const read = new Call(link, StreamsService.read, headers, cluster.closed).sendAll([newestOfAll()]);
  const mayReadAll = await read
    .nextWithin()
    .then(() => true, tolerating(status.PERMISSION_DENIED))
    .finally(read.cancel);
  const method = ServerFeaturesService.getSupportedMethods;
  const call = new Call(link, method, headers, cluster.closed).sendAll([new shared.Empty()]);
  const features = await answerOf(call, method).catch(tolerating(status.UNIMPLEMENTED));
  return {
    version: /^\d[\w.+-]{0,40}/.exec(features?.getEventStoreServerVersion() ?? '')?.[0],
    mayReadAll: !!mayReadAll,
  };
}

function summarise({ auth, tls }: KurrentAccess, nodes: readonly Findings[]): string {
  const { version, mayReadAll } = nodes[0] ?? {};
  const product = version && Number.parseInt(version, 10) >= FIRST_KURRENT_VERSION ? NAME : 'EventStoreDB';
  const server = `${version ? `${product} ${version}` : NAME}${nodes.length > 1 ? `, ${counted(nodes.length, 'node')}` : ''}`;
  const isSignedIn = tls && (auth || tls.certificateFile);
  const remarks = [
    auth && !tls && CREDENTIALS_NEED_TLS,
    !mayReadAll && isSignedIn && 'This user may not read $all, so streams open by name only.',
    !mayReadAll && !isSignedIn && 'Without signing in, $all cannot be read.',
  ];
  return [server, ...remarks.filter((remark) => typeof remark === 'string').map((remark) => remark.slice(0, -1))].join(
    '. ',
  );
}
