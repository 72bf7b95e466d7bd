import { randomUUID } from 'node:crypto';
import { Http2ServerRequest, Http2ServerResponse } from 'node:http2';
import { MemoryEventStore } from '../../electron/events/memory/memory-store.ts';
import { USERS } from './kurrent/access.ts';
import { Call } from './kurrent/call.ts';
import { type CertificateFiles, certificates } from './kurrent/certificates.ts';
import type { Ending, Mishap } from './kurrent/mishaps.ts';
import { answer, HOST } from './kurrent/routes.ts';
import { type Behaviour, type ClusterNode, Server } from './kurrent/server.ts';
import { listen } from './listener.ts';

export interface KurrentDoubleOptions extends Partial<Behaviour> {
  /** The leader's. By default a free one. */
  readonly port?: number;
  /** By default an empty one. */
  readonly store?: MemoryEventStore;
  /** TLS, and the accounts in `users`. */
  readonly secure?: boolean;
  /** The nodes beside the leader. They share its store. */
  readonly replicas?: readonly Exclude<ClusterNode['role'], 'leader'>[];
}

export interface SeenCall {
  /** Such as `Streams/Read`. */
  readonly method: string;
  /** The index of the node that took it. */
  readonly node: number;
  readonly headers: Http2ServerRequest['headers'];
}

export interface DoubleNode {
  /** `host:port` */
  readonly address: string;
  /** Drops its connections and refuses new ones. Stopping twice is harmless. */
  stop(): Promise<void>;
  /** Drops its connections, if it is up, and listens again on the same port. */
  restart(): Promise<void>;
  /** Makes it the leader, and the old one a follower. */
  elect(): void;
}

export interface KurrentDouble extends Omit<DoubleNode, 'elect'> {
  /** To the first node. A secure double's signs in as `admin`, and names the authority's file. */
  readonly connectionString: string;
  /** It outlives `stop` and `restart`, which apply to every node. A restart takes groups back to their checkpoints. */
  readonly store: MemoryEventStore;
  readonly nodes: readonly DoubleNode[];
  readonly users: typeof USERS;
  readonly files: CertificateFiles;
  /** Every call so far. */
  readonly calls: SeenCall[];
  /** How many catch-up subscriptions and consumers are open. */
  readonly subscriptions: number;
  /** Stops growing while a reader stalls. */
  readonly eventsSent: number;
  configure(behaviour: Partial<Behaviour>): void;
  /** For the next `times` calls that it applies to, or until `recover`. Its `method` is such as `Streams/Read`. */
  misbehave(mishap: Mishap, times?: number): void;
  /** Also goes on with the calls that hang or have fallen silent. */
  recover(): void;
  /** Ends the subscriptions and consumers that are open now. */
  dropSubscriptions(ending: Exclude<Ending, 'silence'>): void;
}

/** A double of a KurrentDB server or cluster on 127.0.0.1, which answers from a store in memory. */
export async function startKurrentDouble(options: KurrentDoubleOptions = {}): Promise<KurrentDouble> {
  const { port, store = new MemoryEventStore(), secure = false, replicas = [], ...behaviour } = options;
  const server = new Server(store, behaviour);
  const calls: SeenCall[] = [];

  async function startNode(role: ClusterNode['role'], wanted?: number): Promise<DoubleNode> {
    const tls = secure ? certificates().tls : undefined;
    const listener = await listen({ port: wanted, tls }, async (request, response, connection) => {
      if (!(request instanceof Http2ServerRequest && response instanceof Http2ServerResponse)) {
        response.statusCode = 404;
        return void response.end();
      }
      const { url, headers } = request;
      calls.push({ method: url.slice(url.lastIndexOf('.') + 1), node: server.nodes.indexOf(node), headers });
      await answer(new Call(request, response, connection), server, node, secure);
    });
    const node: ClusterNode = { id: randomUUID(), port: Number(new URL(listener.url).port), role, alive: true };
    server.nodes.push(node);
    return {
      address: `${HOST}:${node.port}`,
      stop() {
        node.alive = false;
        return listener.stop();
      },
      async restart() {
        await listener.stop();
        await listener.restart();
        node.alive = true;
      },
      elect() {
        for (const other of server.nodes) if (other.role === 'leader') other.role = 'follower';
        node.role = 'leader';
      },
    };
  }

  const first = await startNode('leader', port);
  const nodes = [first];
  for (const role of replicas) nodes.push(await startNode(role));
  const stop = async (): Promise<void> => void (await Promise.all(nodes.map((node) => node.stop())));
  const { address } = first;
  const { username, password } = USERS.admin;

  return {
    address,
    connectionString: secure
      ? `kurrentdb://${username}:${password}@${address}?tlsCAFile=${certificates().files.ca}`
      : `kurrentdb://${address}?tls=false`,
    store,
    nodes,
    users: USERS,
    calls,
    get files() {
      return certificates().files;
    },
    get subscriptions() {
      return server.subscriptions.size;
    },
    get eventsSent() {
      return server.eventsSent;
    },
    configure: (change) => void Object.assign(server.behaviour, change),
    misbehave: (mishap, times = Infinity) => server.mishaps.plan(mishap, times),
    recover: () => server.mishaps.clear(),
    dropSubscriptions(ending) {
      for (const call of server.subscriptions) void server.mishaps.end(call, ending);
    },
    stop,
    async restart() {
      await stop();
      store.groups.restart();
      await Promise.all(nodes.map((node) => node.restart()));
    },
  };
}
