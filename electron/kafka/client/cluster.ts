import type { KafkaAccess } from '../../../shared/kafka-settings.ts';
import { type Address, formatAddress, parseBootstrap } from './address.ts';
import type { BrokerConnection } from './broker-connection.ts';
import { ConnectionPool } from './connection-pool.ts';
import { clusterChanged, NO_ERROR, TransientError, topicFailure, wrongAdvertisedListener } from './failures.ts';
import { type Metadata, metadataRequest, type Request } from './requests.ts';
import { anySignal } from './signals.ts';

export interface Broker {
  readonly nodeId: number;
  readonly address: Address;
}

/** Every partition of a topic, with its leader if it has one. */
export type Leaders = ReadonlyMap<number, Broker | undefined>;

/** Finds a cluster's brokers and sends them requests. It retries nothing. */
export class Cluster {
  private readonly bootstrap: string;
  private readonly pool = new ConnectionPool();
  /** Addresses that have answered for this cluster. */
  private readonly proven = new Map<string, Address>();
  private lastAnswered: Address | undefined;
  private clusterId: string | null = null;
  private pinned = false;
  /** Connections that are known to lead to the pinned cluster. */
  private readonly checked = new WeakSet<BrokerConnection>();

  constructor({ bootstrap }: KafkaAccess) {
    this.bootstrap = bootstrap;
  }

  get answering(): boolean {
    return this.lastAnswered !== undefined;
  }

  /** From now on, only the cluster that answered last will do: offsets have no meaning in another. */
  pin(): void {
    this.pinned = true;
  }

  async metadata(topics: readonly string[] | 'all', signal: AbortSignal): Promise<Metadata> {
    const address = this.lastAnswered ?? (await this.findLiveAddress(signal));
    try {
      const metadata = await this.pool.send(address, metadataRequest(topics), signal);
      if (this.pinned && metadata.clusterId !== this.clusterId) throw clusterChanged(address);
      this.clusterId = metadata.clusterId;
      this.lastAnswered = address;
      this.proven.set(formatAddress(address), address);
      return metadata;
    } catch (error) {
      if (!(error instanceof TransientError) || this.lastAnswered !== address) throw error;
      this.lastAnswered = undefined;
      return this.metadata(topics, signal);
    }
  }

  async leaders(topic: string, signal: AbortSignal): Promise<Leaders> {
    const { brokers, topics } = await this.metadata([topic], signal);
    const { errorCode = NO_ERROR, partitions = [] } = topics[0] ?? {};
    if (errorCode !== NO_ERROR || partitions.length === 0) throw topicFailure(errorCode, topic);
    const nodes = new Map([...brokers].map(([nodeId, address]) => [nodeId, { nodeId, address }]));
    return new Map(partitions.map(({ partitionId, leader }) => [partitionId, nodes.get(leader)]));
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
    if (this.proven.has(key)) return;
    const { clusterId } = await this.pool.send(address, metadataRequest([]), signal).catch((error: unknown) => {
      throw error instanceof TransientError ? wrongAdvertisedListener(nodeId, address, error.message) : error;
    });
    if (clusterId !== this.clusterId) throw wrongAdvertisedListener(nodeId, address, 'Another cluster answers there.');
    this.proven.set(key, address);
  }

  /** A busy connection belongs to its request, and closes when that request's signal aborts. */
  closeIdleConnections(): void {
    this.pool.closeIdle();
  }

  /** Asks all at once, so that a dead address costs no wait. */
  private async findLiveAddress(signal: AbortSignal): Promise<Address> {
    const seeds = parseBootstrap(this.bootstrap).map((address) => [formatAddress(address), address] as const);
    const candidates = [...new Map([...seeds, ...this.proven]).values()];
    const [only, ...others] = candidates;
    if (only && others.length === 0) return only;

    const race = new AbortController();
    const untilWon = anySignal(signal, race.signal);
    const attempts = candidates.map((address) =>
      this.pool.send(address, metadataRequest([]), untilWon).then(() => address),
    );
    try {
      return await Promise.any(attempts);
    } catch (error) {
      throw error instanceof AggregateError ? error.errors[0] : error;
    } finally {
      race.abort();
    }
  }
}
