import type { CheckedServer, ConnectionCheck, ConnectionStep } from '../../shared/connection-check.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import { type Address, addressOf, formatAddress } from '../network/address.ts';
import { badSettings, outcome, type Server, stepsToReach } from '../network/check-steps.ts';
import { openRegistry } from '../registry/client.ts';
import { parseServers } from '../registry/servers.ts';
import { anySignal } from '../system/signals.ts';
import { Cluster } from './client/cluster.ts';
import { Route } from './client/route.ts';

/**
 * Reaches the bootstrap, then every broker at the address that it advertises, and meanwhile the registry. Rejects only
 * if aborted.
 */
export async function checkKafka(access: KafkaAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const untilAborted = anySignal(signal);
  const [cluster, registry] = await Promise.all([
    checkCluster(access, untilAborted),
    checkRegistry(access, untilAborted),
  ]);
  signal.throwIfAborted();
  const servers = [...cluster.servers, ...registry];
  const failure = servers.find((server) => server.failure)?.failure;
  if (failure) return { kind: 'failed', error: failure.error, servers };
  return { kind: 'ok', brokers: cluster.servers.length - 1, topics: cluster.topics, servers };
}

async function checkCluster(
  access: KafkaAccess,
  signal: AbortSignal,
): Promise<{ servers: CheckedServer[]; topics: number }> {
  let route: Route;
  try {
    route = new Route(access);
  } catch (error) {
    return { servers: [badSettings('Bootstrap', error)], topics: 0 };
  }
  const describe = (name: string, addresses: readonly Address[]): [Server, ConnectionStep[]] => {
    const dialled = addresses.map((address) => route.mappedTo(address) ?? address);
    const [address = '', mappedTo] = [addresses, dialled].map((list) => list.map(formatAddress).join(', '));
    const steps = [...stepsToReach(dialled, access.tls, access), ...stepsToSignIn(access), 'metadata' as const];
    return [{ name, address, ...(mappedTo !== address && { mappedTo }) }, steps];
  };

  const cluster = new Cluster(access);
  try {
    const asking = cluster.metadata('all', signal);
    const bootstrap = await outcome(...describe('Bootstrap', route.seeds), asking);
    if (bootstrap.failure) return { servers: [bootstrap], topics: 0 };
    const { brokers, topics } = await asking;
    const checks = [...brokers]
      .sort(([a], [b]) => a - b)
      .map(([nodeId, address]) => {
        const [server, steps] = describe(`Broker ${nodeId}`, [address]);
        return outcome(server, steps, cluster.prove({ nodeId, address }, signal), ['clusterId']);
      });
    return {
      servers: [bootstrap, ...(await Promise.all(checks))],
      topics: topics.filter((topic) => !topic.internal).length,
    };
  } finally {
    cluster.closeIdleConnections();
  }
}

async function checkRegistry(access: KafkaAccess, signal: AbortSignal): Promise<CheckedServer[]> {
  const registry = openRegistry(access);
  if (!registry || !access.registry) return [];
  const name = 'Schema Registry';
  let urls: URL[];
  try {
    urls = parseServers(access.registry, undefined).map(({ base }) => new URL(base));
  } catch (error) {
    return [badSettings(name, error)];
  }
  const tls = urls.some(({ protocol }) => protocol === 'https:') ? (access.registry.tls ?? {}) : undefined;
  const steps = [...stepsToReach(urls.map(addressOf), tls, access), 'subjects' as const];
  return [await outcome({ name, address: registry.url }, steps, registry.subjects(signal))];
}

function stepsToSignIn({ sasl }: KafkaAccess): ConnectionStep[] {
  if (!sasl) return [];
  return 'username' in sasl ? ['signIn'] : ['token', 'signIn'];
}
