import type { TlsOptions } from 'node:tls';
import { authorizationOf, type Credentials } from './authorization.ts';
import type { Entity } from './ksqldb/entities.ts';
import { type InsertedRow, recordOfRow } from './ksqldb/inserts.ts';
import type { Behaviour, Mishap } from './ksqldb/mishaps.ts';
import { Routes, type SeenRequest } from './ksqldb/routes.ts';
import { Server } from './ksqldb/server.ts';
import { Session } from './ksqldb/session.ts';
import { runStatements } from './ksqldb/statements.ts';
import { listen } from './listener.ts';

export interface KsqlDbDoubleOptions extends Partial<Behaviour> {
  /** By default a free one. */
  readonly port?: number;
  readonly auth?: Credentials;
  readonly tls?: TlsOptions;
  /** False speaks HTTP/1.1 alone and offers no ALPN, as some proxies do. */
  readonly http2?: boolean;
}

/** Text and bytes go as they are, and any other value as its JSON. */
type Payload = string | Buffer | object | null;

export interface RawRecord {
  readonly key?: Payload;
  readonly value: Payload;
  readonly timestamp?: number;
  readonly headers?: Readonly<Record<string, string>>;
}

export interface KsqlDbDouble {
  readonly url: string;
  /** Every request so far. */
  readonly requests: SeenRequest[];
  /** The ids of the push queries and PRINTs that it has not released. */
  readonly openQueries: string[];
  /** How many rows its sockets have taken, which stops growing while a reader stalls. */
  readonly rowsSent: number;
  /** As `/ksql` does, with no request. Persistent queries made here read from the earliest offset. */
  execute(statements: string): Promise<Entity[]>;
  /** Adds rows to a stream or table in its own formats. Names are upper-cased unless backquoted; ROWTIME may be one. */
  insert(source: string, rows: readonly InsertedRow[]): void;
  /** Adds a tombstone for each of these rows' keys. */
  delete(table: string, keys: readonly InsertedRow[]): void;
  /** Adds records to a topic, which is made if there is none. */
  produce(topic: string, records: readonly RawRecord[]): void;
  /** A query that reads this topic from its start sends the rows of what it holds `times` times, encoded only once. */
  repeat(topic: string, times: number): void;
  /** Puts a persistent query into the ERROR state. */
  failQuery(id: string, message: string): void;
  configure(behaviour: Partial<Behaviour>): void;
  /** For the next `times` requests that it applies to, or until `recover`. */
  misbehave(mishap: Mishap, times?: number): void;
  /** Also answers the requests that hang. */
  recover(): void;
  /** Drops its connections and keeps its data. Stopping twice is harmless. */
  stop(): Promise<void>;
  /** On the same port. */
  restart(): Promise<void>;
}

function bytesOf(payload: Payload = null): Buffer | null {
  if (payload === null || Buffer.isBuffer(payload)) return payload;
  return Buffer.from(typeof payload === 'string' ? payload : JSON.stringify(payload));
}

/** A double of a ksqlDB server on 127.0.0.1, which answers with the embedded engine. */
export async function startKsqlDbDouble(options: KsqlDbDoubleOptions = {}): Promise<KsqlDbDouble> {
  const server = new Server(options);
  const routes = new Routes(server, authorizationOf(options.auth));
  const listener = await listen(options, (request, response, connection) =>
    routes.answer(request, response, connection),
  );
  const add = (name: string, rows: readonly InsertedRow[], more?: { value: null }): void => {
    const source = server.metastore.sourceCalled(name);
    server.append(
      source.topic.text,
      rows.map((row) => ({ ...recordOfRow(source, row), ...more })),
    );
  };

  return {
    url: listener.url,
    requests: routes.requests,
    get openQueries() {
      return [...server.transients.keys()];
    },
    get rowsSent() {
      return server.rowsSent;
    },
    execute: (statements) => runStatements(server, statements, new Session({ 'auto.offset.reset': 'earliest' })),
    insert: (source, rows) => add(source, rows),
    delete: (table, keys) => add(table, keys, { value: null }),
    produce(topic, records) {
      server.topics.ensure(topic, 1);
      server.append(
        topic,
        records.map(({ key, value, timestamp, headers = {} }) => ({
          key: bytesOf(key),
          value: bytesOf(value),
          timestamp,
          headers: Object.entries(headers).map(([name, text]) => [name, Buffer.from(text)]),
        })),
      );
    },
    repeat(topic, times) {
      server.topics.get(topic).repeats = times;
    },
    failQuery: (id, message) => server.persistentQuery(id).fail(message),
    configure: (behaviour) => void Object.assign(server.behaviour, behaviour),
    misbehave: (mishap, times = Infinity) => routes.mishaps.plan(mishap, times),
    recover: () => routes.mishaps.clear(),
    stop: listener.stop,
    restart: listener.restart,
  };
}
