import type { MemoryEventStore } from '../../../electron/events/memory/memory-store.ts';
import type { Access } from './access.ts';
import type { Call } from './call.ts';
import { Mishaps } from './mishaps.ts';

export interface Behaviour {
  version: string;
  /** Methods that it neither advertises nor serves, such as `Streams/BatchAppend`. */
  without: readonly string[];
  maxAppendBytes: number;
  /** False sends the events of a stream's read without their positions in `$all`, as old servers do. */
  positionsInStreams: boolean;
  /** Answers a read that it has seen before with the same bytes, at no cost. For timing clients on a store at rest. */
  replaysReads: boolean;
}

export interface ClusterNode {
  readonly id: string;
  readonly port: number;
  role: 'leader' | 'follower' | 'readOnlyReplica';
  alive: boolean;
}

/** What the nodes of a double share. */
export class Server {
  readonly store: MemoryEventStore;
  readonly behaviour: Behaviour;
  readonly nodes: ClusterNode[] = [];
  readonly mishaps = new Mishaps();
  /** Catch-up subscriptions and consumers. */
  readonly subscriptions = new Set<Call>();
  readonly replays = new Map<string, readonly Buffer[]>();
  eventsSent = 0;

  constructor(store: MemoryEventStore, behaviour: Partial<Behaviour>) {
    this.store = store;
    this.behaviour = {
      version: '26.1.0',
      without: [],
      maxAppendBytes: 2 ** 20,
      positionsInStreams: true,
      replaysReads: false,
      ...behaviour,
    };
  }

  noteSubscription(call: Call): void {
    call.signal.throwIfAborted();
    this.subscriptions.add(call);
    call.signal.addEventListener('abort', () => this.subscriptions.delete(call));
  }
}

export type Handler = (call: Call, server: Server, access: Access) => Promise<void>;
