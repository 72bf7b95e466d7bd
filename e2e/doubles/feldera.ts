import { randomBytes } from 'node:crypto';
import type { TlsOptions } from 'node:tls';
import { authorizationOf } from './authorization.ts';
import { type Behaviour, USUAL_BEHAVIOUR } from './feldera/behaviour.ts';
import { Catalog } from './feldera/catalog.ts';
import { ingress } from './feldera/data-routes.ts';
import { Egress } from './feldera/egress.ts';
import { rowJson } from './feldera/formats/encode.ts';
import type { Mishap } from './feldera/mishaps.ts';
import type { Activity } from './feldera/pipeline.ts';
import { Routes, type SeenRequest } from './feldera/routes.ts';
import { listen } from './listener.ts';

export interface FelderaDoubleOptions extends Partial<Behaviour> {
  /** By default a free one. */
  readonly port?: number;
  /** By default a random one. False asks for none. */
  readonly apiKey?: string | false;
  readonly tls?: TlsOptions;
}

/** Text goes as it is, which keeps long numbers whole, and an object as its JSON. */
type Json = string | object;

/** Tables and views are named as in SQL. None of these calls counts as a request. */
export interface FelderaDouble {
  readonly url: string;
  /** With its `apikey:` prefix. Empty if it asks for none. */
  readonly apiKey: string;
  /** Every request so far. */
  readonly requests: SeenRequest[];
  /** The names of those that exist. */
  readonly pipelines: string[];
  /** Creates a pipeline, or replaces its program, and waits for the compiler. With a state, it also starts it. */
  define(pipeline: string, program: string, state?: Activity): Promise<void>;
  /** Resolves once the rows have been processed, and their changes sent. */
  insert(pipeline: string, table: string, rows: readonly Json[]): Promise<void>;
  /** The same, for events such as `{ delete: { id: 1 } }`, all in one step. */
  change(pipeline: string, table: string, events: readonly Json[]): Promise<void>;
  /** The rows of any table or view, materialized or not, as sorted JSON, once all input has been processed. */
  rows(pipeline: string, relation: string): Promise<string[]>;
  /** How many egress streams are open. */
  listeners(pipeline: string): number;
  /** Sends its present listeners these events `times` times, as fast as they read, and changes no table or view. */
  replay(pipeline: string, events: readonly Json[], times?: number): Promise<void>;
  /** Its present listeners lose their next chunks of changes, which leaves a gap in the numbers. */
  dropChunks(pipeline: string, count?: number): void;
  /** Cuts its listeners' sockets in the middle of a chunk. */
  cutListeners(pipeline: string): void;
  /** It ends as Stopped, with this message in `deployment_error`. */
  crash(pipeline: string, message: string): void;
  configure(behaviour: Partial<Behaviour>): void;
  /** For the next `times` requests that it applies to, or until `recover`. */
  misbehave(mishap: Mishap, times?: number): void;
  /** Also answers the requests that hang. */
  recover(): void;
  /** Drops its connections and stops its pipelines. Stopping twice is harmless. */
  stop(): Promise<void>;
}

function textOf(json: Json): string {
  return typeof json === 'string' ? json : JSON.stringify(json);
}

/** A double of an open-source Feldera server on 127.0.0.1, which computes its views with DuckDB. */
export async function startFelderaDouble(options: FelderaDoubleOptions = {}): Promise<FelderaDouble> {
  const { port, tls, apiKey = `apikey:${randomBytes(16).toString('hex')}`, ...given } = options;
  const catalog = new Catalog({ ...USUAL_BEHAVIOUR, ...given });
  const routes = new Routes(catalog, authorizationOf(apiKey ? { token: apiKey } : undefined));
  const listener = await listen({ port, tls, http2: false }, (...exchange) => routes.answer(...exchange));
  const listenersOf = (name: string): Egress[] => {
    const pipeline = catalog.get(name);
    return pipeline.isProvisioned ? [...pipeline.runtime.outputs].filter((output) => output instanceof Egress) : [];
  };
  const push = async (name: string, table: string, values: readonly Json[], update_format: string): Promise<void> => {
    const { runtime } = catalog.get(name);
    await ingress(runtime, table, { format: 'json', update_format, force: 'true' }, values.map(textOf).join('\n'));
    await runtime.settled();
  };

  return {
    url: listener.url,
    apiKey: apiKey || '',
    requests: routes.requests,
    get pipelines() {
      return [...catalog.pipelines].map(({ definition }) => definition.name);
    },
    async define(name, program_code, state) {
      const pipeline = catalog.find(name)
        ? catalog.edit(name, { program_code })
        : catalog.create({ name, program_code, description: '', runtime_config: {} });
      if (!state) return pipeline.program.compiled;
      pipeline.start(state);
      await pipeline.started;
      const [fault] = pipeline.program.compilation?.errors ?? [];
      if (fault) throw fault;
      if (pipeline.error) throw new Error(pipeline.error.message);
      await pipeline.runtime.settled();
    },
    insert: (name, table, rows) => push(name, table, rows, 'raw'),
    change: (name, table, events) => push(name, table, events, 'insert_delete'),
    async rows(name, written) {
      const { runtime } = catalog.get(name);
      const relation = runtime.relation(written, 'Output');
      await runtime.settled();
      const present = await runtime.circuit.engine.inTurn(() => runtime.circuit.snapshot(relation));
      return present.map(({ row }) => rowJson(row, relation.fields, { omitNulls: false }));
    },
    listeners: (name) => listenersOf(name).length,
    async replay(name, events, times = 1) {
      await Promise.all(listenersOf(name).map((each) => each.replay(events.map(textOf), times)));
    },
    dropChunks(name, count = 1) {
      for (const each of listenersOf(name)) each.chunksToDrop = count;
    },
    cutListeners(name) {
      for (const each of listenersOf(name)) each.cut();
    },
    crash: (name, message) => catalog.get(name).crash(message),
    configure: (behaviour) => void Object.assign(catalog.behaviour, behaviour),
    misbehave: (mishap, times = Infinity) => routes.mishaps.plan(mishap, times),
    recover: () => routes.mishaps.clear(),
    async stop() {
      await listener.stop();
      for (const pipeline of catalog.pipelines) {
        pipeline.program.abandon();
        pipeline.stop();
      }
    },
  };
}
