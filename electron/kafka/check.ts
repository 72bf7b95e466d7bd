import { isIP } from 'node:net';
import {
  type CheckedServer,
  type ConnectionCheck,
  type ConnectionStep,
  STEP_NAMES,
} from '../../shared/connection-check.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import type { KafkaAccess, TlsSettings } from '../../shared/kafka-settings.ts';
import { type Address, addressOf, formatAddress } from '../network/address.ts';
import { stepOf } from '../network/failures.ts';
import { openRegistry } from '../registry/client.ts';
import { parseServers } from '../registry/servers.ts';
import { anySignal } from '../system/signals.ts';
import { Cluster } from './client/cluster.ts';
import { Route } from './client/route.ts';

const STEP_ORDER = Object.keys(STEP_NAMES);

type Server = Pick<CheckedServer, 'name' | 'address' | 'mappedTo'>;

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

function stepsToReach(
  dialled: readonly Address[],
  tls: TlsSettings | undefined,
  { proxy }: KafkaAccess,
): ConnectionStep[] {
  const steps: ConnectionStep[] = [];
  if (tls?.caFile || tls?.certificateFile) steps.push('files');
  if (proxy) steps.push('proxy');
  else if (dialled.some(({ host }) => !isIP(host))) steps.push('lookup');
  steps.push('connect');
  if (tls) steps.push('tls');
  return steps;
}

function stepsToSignIn({ sasl }: KafkaAccess): ConnectionStep[] {
  if (!sasl) return [];
  return 'username' in sasl ? ['signIn'] : ['token', 'signIn'];
}

/** A failure that names no step is put down to the last of `steps`. */
async function outcome(
  server: Server,
  steps: readonly ConnectionStep[],
  work: Promise<unknown>,
  furtherSteps: readonly ConnectionStep[] = [],
): Promise<CheckedServer> {
  try {
    await work;
    return { ...server, passed: [...steps, ...furtherSteps] };
  } catch (error) {
    const step = stepOf(error) ?? steps.at(-1) ?? 'connect';
    const passed = steps.filter((earlier) => STEP_ORDER.indexOf(earlier) < STEP_ORDER.indexOf(step));
    return { ...server, passed, failure: { step, error: toErrorInfo(error) } };
  }
}

/** The address is not repeated, as a malformed one may hold a password. */
function badSettings(name: string, error: unknown): CheckedServer {
  return { name, address: '', passed: [], failure: { step: 'settings', error: toErrorInfo(error) } };
}
