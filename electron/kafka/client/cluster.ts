import { RiffleError } from '../../../shared/errors.ts';
import type { KafkaAccess } from '../../../shared/kafka-settings.ts';
import { stepOf } from '../../network/failures.ts';
import { noteCluster } from '../cluster-watch.ts';
import { type Address, formatAddress } from './address.ts';
import { BrokerConnection } from './broker-connection.ts';
import { ConnectionPool } from './connection-pool.ts';
import {
  advertisedAddressFailure,
  clusterChanged,
  LEADER_NOT_AVAILABLE,
  NO_ERROR,
  strangerAnswers,
  TransientError,
  topicFailure,
} from './failures.ts';
import { firstToAnswer } from './first-to-answer.ts';
import { DESCRIBE_CONFIGS, isAnotherBrokerRequest } from './identity-request.ts';
import { type Metadata, metadataRequest } from './requests.ts';
import { Route } from './route.ts';
import { credentialsOf } from './sasl/credentials.ts';
import type { Request } from './wire.ts';

export interface Broker {
  readonly nodeId: number;
  readonly address: Address;
}

/** Every partition of a topic, with its leader if it has one. */
export type Leaders = ReadonlyMap<number, Broker | undefined>;

export function brokersOf({ brokers }: Metadata): Map<number, Broker> {
  return new Map([...brokers].map(([nodeId, address]) => [nodeId, { nodeId, address }]));
}

/** Finds a cluster's brokers and sends them requests. It retries nothing. */
export class Cluster {
  private readonly access: KafkaAccess;
  private readonly pool: ConnectionPool;
  private parsedRoute: Route | undefined;
  /** Addresses that have answered for this cluster. */
  private readonly proven = new Map<string, Address>();
  /** Brokers, as `id@address`, that are known to be where they say. */
  private readonly found = new Set<string>();
  private brokers: Metadata['brokers'] = new Map();
  private lastAnswered: Address | undefined;
  private clusterId: string | null = null;
  private pinned = false;
  /** Connections that are known to lead to the pinned cluster. */
  private readonly checked = new WeakSet<BrokerConnection>();

  constructor(access: KafkaAccess) {
    this.access = access;
    const credentials = credentialsOf(access);
    this.pool = new ConnectionPool(
      async (address) => new BrokerConnection(await this.route.destination(address), credentials),
    );
  }

  /** Bad settings fail the first request, not the constructor. */
  private get route(): Route {
    this.parsedRoute ??= new Route(this.access);
    return this.parsedRoute;
  }

  get answering(): boolean {
    return this.lastAnswered !== undefined;
  }

  /** From now on, only the cluster that answered last will do: offsets have no meaning in another. */
  pin(): void {
    this.pinned = true;
  }

  async metadata(topics: readonly string[] | 'all', signal: AbortSignal): Promise<Metadata> {
    try {
      return await this.metadataFromKnown(topics, signal);
    } catch (error) {
      if (!(error instanceof TransientError)) throw error;
      this.lastAnswered = await this.findUntriedBroker(signal);
      if (!this.lastAnswered) throw error;
      return this.metadataFromKnown(topics, signal);
    }
  }

  private async metadataFromKnown(topics: readonly string[] | 'all', signal: AbortSignal): Promise<Metadata> {
    const address = this.lastAnswered ?? (await this.findLiveAddress(signal));
    try {
      const metadata = await this.pool.send(address, metadataRequest(topics), signal);
      noteCluster(this.access, metadata.clusterId);
      if (this.pinned && metadata.clusterId !== this.clusterId) throw clusterChanged(address);
      this.clusterId = metadata.clusterId;
      this.brokers = metadata.brokers;
      this.lastAnswered = address;
      this.proven.set(formatAddress(address), address);
      return metadata;
    } catch (error) {
      if (!(error instanceof TransientError) || this.lastAnswered !== address) throw error;
      this.lastAnswered = undefined;
      return this.metadataFromKnown(topics, signal);
    }
  }

  async leaders(topic: string, signal: AbortSignal): Promise<Leaders> {
    return (await this.describe(topic, signal)).leaders;
  }

  async describe(topic: string, signal: AbortSignal): Promise<{ id: string | undefined; leaders: Leaders }> {
    const metadata = await this.metadata([topic], signal);
    // A broker that has just started may know of no broker and no topic, which does not mean that this one is gone.
    if (metadata.brokers.size === 0) throw topicFailure(LEADER_NOT_AVAILABLE, topic);
    const { id, errorCode = NO_ERROR, partitions = [] } = metadata.topics[0] ?? {};
    if (errorCode !== NO_ERROR || partitions.length === 0) throw topicFailure(errorCode, topic);
    const nodes = brokersOf(metadata);
    return { id, leaders: new Map(partitions.map(({ partitionId, leader }) => [partitionId, nodes.get(leader)])) };
  }

  async send<Reply>(broker: Broker, request: Request<Reply>, signal: AbortSignal): Promise<Reply> {
    await this.prove(broker, signal);
    return this.pool.use(broker.address, signal, async (connection) => {
      // An address may lead elsewhere at each reconnection, and a fetch's reply does not say who sent it.
      if (!this.checked.has(connection)) {
        const { clusterId } = await connection.send(metadataRequest([]), signal);
        if (clusterId !== this.clusterId) throw clusterChanged(broker.address);
        this.checked.add(connection);
      }
      return connection.send(request, signal);
    });
  }

  /** Makes sure, once, that an advertised address leads to this cluster: "localhost:9092" may well be another. */
  async prove({ nodeId, address }: Broker, signal: AbortSignal): Promise<void> {
    const key = formatAddress(address);
    if (this.found.has(`${nodeId}@${key}`)) return;
    this.route.vet(nodeId, address, this.brokers);
    const local = this.route.mappedTo(address);
    const identify = async (connection: BrokerConnection): Promise<void> => {
      const { clusterId } = await connection.send(metadataRequest([]), signal);
      if (clusterId !== this.clusterId) throw strangerAnswers('cluster', local);
      const canTell = local && (await connection.greet(signal)).offered.get(DESCRIBE_CONFIGS);
      if (canTell && (await connection.send(isAnotherBrokerRequest(nodeId), signal))) {
        throw strangerAnswers('broker', local);
      }
    };
    try {
      if (local || !this.proven.has(key)) await this.pool.use(address, signal, identify);
    } catch (error) {
      signal.throwIfAborted();
      const isAboutAddress = error instanceof RiffleError && stepOf(error) !== 'token' && stepOf(error) !== 'files';
      throw isAboutAddress ? advertisedAddressFailure(nodeId, address, error) : error;
    }
    this.proven.set(key, address);
    this.found.add(`${nodeId}@${key}`);
  }

  /** A busy connection belongs to its request, and closes when that request's signal aborts. */
  closeIdleConnections(): void {
    this.pool.closeIdle();
  }

  /** The bootstrap may be one broker, which led all that was read. When it dies, only the others know who took over. */
  private async findUntriedBroker(signal: AbortSignal): Promise<Address | undefined> {
    const untried = [...this.brokers].filter(([, address]) => !this.proven.has(formatAddress(address)));
    const proofs = untried.map(([nodeId, address]) => this.prove({ nodeId, address }, signal).then(() => address));
    const found = await Promise.any(proofs).catch(() => undefined);
    signal.throwIfAborted();
    return found;
  }

  private async findLiveAddress(signal: AbortSignal): Promise<Address> {
    const seeds = this.route.seeds.map((address) => [formatAddress(address), address] as const);
    const candidates = [...new Map([...seeds, ...this.proven]).values()];
    const [only, ...others] = candidates;
    if (only && others.length === 0) return only;
    return firstToAnswer(this.pool, candidates, { signsIn: this.access.sasl !== undefined }, signal);
  }
}
