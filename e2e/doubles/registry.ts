import { once } from 'node:events';
import { createServer, type IncomingMessage, type ServerResponse } from 'node:http';
import { createServer as createTlsServer, type ServerOptions } from 'node:https';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { authorizationOf, type Credentials } from './authorization.ts';
import { RegistryRoutes } from './registry-routes.ts';
import { type NewSchema, qualified, Refusal, SchemaStore, type StoredVersion } from './schema-store.ts';

export interface RegistryDoubleOptions {
  /** By default a free one. */
  readonly port?: number;
  /** 7 has no GUIDs and leaves out Avro's `schemaType`. By default 8. */
  readonly major?: 7 | 8;
  /** The id that each context starts from. By default 101, so that an id is never mistaken for a version. */
  readonly firstId?: number;
  readonly auth?: Credentials;
  readonly tls?: ServerOptions;
}

/** What to do in place of answering. A `body` that is a string goes out as HTML. */
export type Mishap =
  'hang' | { readonly status: number; readonly headers?: Record<string, string>; readonly body?: string | object };

export interface RegistryDouble {
  readonly url: string;
  /** Every request so far, as in `GET /subjects`. */
  readonly requests: string[];
  /** As a POST does, but with no check of compatibility. An object stands for its JSON. `id` imports it under that id. */
  register(subject: string, schema: string | object, more?: Omit<NewSchema, 'schema'> & { id?: number }): StoredVersion;
  /** Soft, unless it is `permanent`. */
  delete(subject: string, options?: { version?: string; permanent?: boolean }): void;
  /** For the next `times` requests, or until `recover`. */
  misbehave(mishap: Mishap, times?: number): void;
  /** Also answers the requests that hang. */
  recover(): void;
  /** Drops its connections and keeps its schemas. Stopping twice is harmless. */
  stop(): Promise<void>;
  /** On the same port. */
  restart(): Promise<void>;
}

function send(response: ServerResponse, status: number, body: unknown, headers?: Record<string, string>): void {
  const isPage = typeof body === 'string';
  const type = isPage ? 'text/html' : 'application/vnd.schemaregistry.v1+json';
  response.writeHead(status, { 'content-type': type, ...headers }).end(isPage ? body : JSON.stringify(body));
}

/** A double of Confluent's Schema Registry on 127.0.0.1. */
export async function startRegistryDouble(options: RegistryDoubleOptions = {}): Promise<RegistryDouble> {
  const store = new SchemaStore(options.firstId ?? 101);
  const routes = new RegistryRoutes(store, options.major ?? 8);
  const authorization = authorizationOf(options.auth);
  const requests: string[] = [];
  const hanging: (() => void)[] = [];
  let trouble: { mishap: Mishap; left: number } | undefined;

  async function answer(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { method = 'GET', url = '/' } = request;
    requests.push(`${method} ${url}`);
    const mishap = trouble && trouble.left-- > 0 ? trouble.mishap : undefined;
    if (mishap === 'hang') await new Promise<void>((resume) => hanging.push(resume));
    else if (mishap) return send(response, mishap.status, mishap.body ?? '', mishap.headers);
    try {
      if (authorization && request.headers.authorization !== authorization) throw new Refusal(401, 'Unauthorized');
      send(response, 200, routes.answer(method, new URL(`http://double${url}`), await text(request)));
    } catch (error) {
      const code = error instanceof Refusal ? error.code : 500;
      send(response, Number(String(code).slice(0, 3)), { error_code: code, message: (error as Error).message });
    }
  }

  const server = options.tls ? createTlsServer(options.tls, answer) : createServer(answer);
  const listen = (port: number): Promise<unknown> => once(server.listen(port, '127.0.0.1'), 'listening');
  await listen(options.port ?? 0);
  const { port } = server.address() as AddressInfo;

  return {
    url: `${options.tls ? 'https' : 'http'}://127.0.0.1:${port}`,
    requests,
    register: (subject, schema, { id, ...more } = {}) =>
      store.register(
        qualified(subject),
        { schema: typeof schema === 'string' ? schema : JSON.stringify(schema), ...more },
        id,
      ),
    delete(subject, { version, permanent } = {}) {
      store.delete(qualified(subject), { version });
      if (permanent) store.delete(qualified(subject), { version, permanent });
    },
    misbehave(mishap, times = Infinity) {
      trouble = { mishap, left: times };
    },
    recover() {
      trouble = undefined;
      for (const resume of hanging.splice(0)) resume();
    },
    async stop() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
    async restart() {
      if (!server.listening) await listen(port);
    },
  };
}
