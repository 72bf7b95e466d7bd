import { EventEmitter } from 'node:events';
import type { NewRecord } from '../../../electron/sources/writer.ts';
import { CommandLog } from './command-log.ts';
import { readingsOf } from './consumer.ts';
import { Metastore } from './metastore.ts';
import { type Behaviour, USUAL_BEHAVIOUR } from './mishaps.ts';
import { PersistentQuery } from './persistent-query.ts';
import { badStatement } from './refusal.ts';
import { Topics } from './topics.ts';

/** A query that lasts only as long as its response. */
export interface Transient {
  readonly id: string;
  readonly text: string;
  /** SHOW QUERIES leaves out a PRINT. */
  readonly kind: 'push' | 'print';
  /** `/close-query` does not know those of the legacy route. */
  readonly isLegacy: boolean;
  close(): void;
}

export interface Connector {
  readonly type: string;
  readonly config: Readonly<Record<string, string>>;
}

export const SERVICE_ID = 'default_';

/** All that the server holds. */
export class Server {
  readonly behaviour: Behaviour;
  readonly topics = new Topics();
  readonly metastore: Metastore;
  readonly commands = new CommandLog();
  readonly queries = new Map<string, PersistentQuery>();
  readonly transients = new Map<string, Transient>();
  readonly connectors = new Map<string, Connector>();
  /** Emits `records` when any topic has gained some. */
  readonly events = new EventEmitter().setMaxListeners(0);
  rowsSent = 0;

  constructor(behaviour: Partial<Behaviour>, metastore = new Metastore()) {
    const given = Object.entries(behaviour).filter(([, value]) => value !== undefined);
    this.behaviour = { ...USUAL_BEHAVIOUR, ...Object.fromEntries(given) };
    this.metastore = metastore;
  }

  /** A copy without records, on which statements can be tried. */
  sandbox(): Server {
    const copy = new Server({ ...this.behaviour, queued: undefined }, new Metastore(this.metastore));
    copy.commands.next = this.commands.next;
    for (const { name, endOffsets } of this.topics.byName.values()) copy.topics.ensure(name, endOffsets.length);
    for (const [id, { definition, consumer }] of this.queries) {
      for (const { topic } of consumer.readings) copy.topics.ensure(topic.name, 1);
      const readings = readingsOf(definition.plan, copy.topics, 'latest');
      copy.queries.set(id, new PersistentQuery(definition, readings, copy.topics));
    }
    for (const [id, transient] of this.transients) copy.transients.set(id, { ...transient, close() {} });
    for (const [name, connector] of this.connectors) copy.connectors.set(name, connector);
    return copy;
  }

  persistentQuery(id: string): PersistentQuery {
    const query = this.queries.get(id);
    if (!query) throw badStatement(`Unknown queryId: ${id}`);
    return query;
  }

  append(topic: string, records: readonly NewRecord[]): void {
    for (const record of records) this.topics.append(topic, record);
    this.settle();
  }

  /** Lets the persistent queries catch up, and then wakes the others. */
  settle(): void {
    while ([...this.queries.values()].some((query) => query.catchUp()));
    this.events.emit('records');
  }
}
