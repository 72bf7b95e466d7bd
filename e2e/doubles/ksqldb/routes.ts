import type { IncomingHttpHeaders } from 'node:http';
import { text } from 'node:stream/consumers';
import type { Connection, Request, Response } from '../listener.ts';
import { JSON_HEADERS, Reply } from '../reply.ts';
import { type Body, parseBody } from './bodies.ts';
import { PLAIN_JSON, WRAPPED } from './framings.ts';
import { streamInserts } from './inserts.ts';
import { Mishaps } from './mishaps.ts';
import { closeQuery, type Exchange, negotiate, query, queryStream, requireHttp2 } from './query-routes.ts';
import { asRefusal, Refusal, SERVER_ERROR } from './refusal.ts';
import { SERVICE_ID, type Server } from './server.ts';
import { Session } from './session.ts';
import { runStatements } from './statements.ts';

export interface SeenRequest {
  readonly method: string;
  readonly path: string;
  readonly http: 1 | 2;
  readonly headers: IncomingHttpHeaders;
  /** Empty where there is none, or it is not JSON. */
  readonly body: Body;
}

interface Route {
  readonly method: 'GET' | 'POST';
  answer(exchange: Exchange): Promise<void>;
  /** Its own errors have a Content-Type. */
  readonly typesErrors?: boolean;
}

function jsonRoute(method: Route['method'], result: (exchange: Exchange) => object | Promise<object>): Route {
  return {
    method,
    typesErrors: true,
    async answer(exchange) {
      if (negotiate(exchange.request, [WRAPPED, PLAIN_JSON]))
        await exchange.reply.send(200, await result(exchange), JSON_HEADERS);
      else await exchange.reply.send(406);
    },
  };
}

function info({ server: { behaviour } }: Exchange): object {
  const version = behaviour.old ? '7.0.1' : '7.6.0';
  const serverStatus = behaviour.state === 'degraded' ? 'DEGRADED' : 'RUNNING';
  return { KsqlServerInfo: { version, kafkaClusterId: 'double', ksqlServiceId: SERVICE_ID, serverStatus } };
}

function health({ server: { behaviour } }: Exchange): object {
  const { state } = behaviour;
  const details = {
    metastore: { isHealthy: state !== 'starting' },
    kafka: { isHealthy: state !== 'unhealthy' },
    commandRunner: { isHealthy: state !== 'degraded' },
  };
  return { isHealthy: state === 'ready', details, serverState: state === 'starting' ? 'INITIALIZING' : 'READY' };
}

function status({ server: { commands }, request: { url = '' } }: Exchange): object {
  const commandId = decodeURIComponent(url.slice('/status/'.length));
  return commandId ? commands.poll(commandId) : { commandStatuses: commands.statuses };
}

function ksql({ server, body }: Exchange): Promise<object> {
  server.commands.requireApplied(body.commandSequenceNumber);
  const session = new Session(body.streamsProperties, body.sessionVariables, SERVER_ERROR);
  return runStatements(server, body.ksql ?? '', session);
}

function inserts({ server, request, reply }: Exchange): Promise<void> {
  requireHttp2(request);
  return streamInserts(server, request, reply);
}

const ROUTES = new Map<string, Route>([
  ['/', { method: 'GET', answer: ({ reply }) => reply.send(307, '', { location: '/info' }) }],
  ['/info', jsonRoute('GET', info)],
  ['/healthcheck', jsonRoute('GET', health)],
  ['/status', jsonRoute('GET', status)],
  ['/ksql', jsonRoute('POST', ksql)],
  ['/query', { method: 'POST', answer: query, typesErrors: true }],
  ['/query-stream', { method: 'POST', answer: queryStream }],
  ['/close-query', { method: 'POST', answer: closeQuery }],
  ['/inserts-stream', { method: 'POST', answer: inserts }],
]);

/** Takes each request past the mishaps, the credentials and the server's state, to its endpoint. */
export class Routes {
  readonly requests: SeenRequest[] = [];
  readonly mishaps = new Mishaps();
  private readonly server: Server;
  private readonly authorization: string | undefined;

  constructor(server: Server, authorization: string | undefined) {
    this.server = server;
    this.authorization = authorization;
  }

  async answer(request: Request, response: Response, connection: Connection): Promise<void> {
    const { server, mishaps } = this;
    const { method = 'GET', url: path = '/', headers } = request;
    const reply = new Reply(response, connection, server.behaviour.chunkBytes);
    let errorHeaders: Record<string, string> | undefined;
    try {
      const hasBody = method === 'POST' && path !== '/inserts-stream';
      const body = hasBody ? await text(request).then(parseBody).catch(asRefusal) : {};
      const http = request.httpVersionMajor === 2 ? 2 : 1;
      this.requests.push({ method, path, http, headers, body: body instanceof Refusal ? {} : body });
      const canned = await mishaps.replyFor(path);
      if (canned) return await reply.send(canned.status, canned.body, canned.headers);
      if (path !== '/healthcheck') this.admit(request);
      const route = ROUTES.get(path.replace(/^\/status\/.*/, '/status'));
      if (!route) return await reply.send(404, 'Not Found');
      if (route.method !== method) return await reply.send(405);
      if (body instanceof Refusal) throw body;
      errorHeaders = route.typesErrors ? JSON_HEADERS : undefined;
      await route.answer({ server, mishaps, request, body, reply });
    } catch (error) {
      const refusal = asRefusal(error);
      await (reply.hasBegun ? reply.end() : reply.send(refusal.status, refusal, errorHeaders));
    }
  }

  private admit({ headers }: Request): void {
    if (this.authorization && headers.authorization !== this.authorization) throw new Refusal(40100, 'Unauthorized');
    if (this.server.behaviour.state === 'starting')
      throw new Refusal(50302, 'KSQL is not yet ready to serve requests.');
  }
}
