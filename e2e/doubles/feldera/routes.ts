import { text } from 'node:stream/consumers';
import { z } from 'zod';
import type { Connection, Request, Response } from '../listener.ts';
import { JSON_HEADERS, Reply } from '../reply.ts';
import { adHocQuery } from './ad-hoc.ts';
import { CONFIG_BODY, pipelineBody, statsBody } from './bodies.ts';
import type { Catalog } from './catalog.ts';
import { egress, ingress, type Query } from './data-routes.ts';
import { Mishaps } from './mishaps.ts';
import { messageOf, Refusal } from './refusal.ts';

export interface SeenRequest {
  readonly method: string;
  /** As it was sent, without the query. */
  readonly path: string;
  readonly query: Query;
  readonly headers: Request['headers'];
  readonly body: string;
}

/** A route that streams has written its reply itself, and gives none. */
type Answer = readonly [status: number, body?: object] | undefined;

const ACCEPTED = [202] as const;
const fields = {
  name: z.string(),
  description: z.string(),
  program_code: z.string(),
  runtime_config: z.record(z.string(), z.unknown()),
};
const patchSchema = z.object(fields).partial();
const definitionSchema = patchSchema
  .required({ name: true, program_code: true })
  .transform((given) => ({ description: '', runtime_config: {}, ...given }));

/** A null member is one that was left out. */
function bodyOf<Body>(schema: z.ZodType<Body>, body: string): Body {
  try {
    return schema.parse(JSON.parse(body, (_, value) => value ?? undefined));
  } catch (error) {
    throw new Refusal(400, 'InvalidJson', `Json deserialize error: ${messageOf(error)}`);
  }
}

export class Routes {
  readonly requests: SeenRequest[] = [];
  readonly mishaps = new Mishaps();
  private readonly catalog: Catalog;
  private readonly authorization: string | undefined;

  constructor(catalog: Catalog, authorization: string | undefined) {
    this.catalog = catalog;
    this.authorization = authorization;
  }

  async answer(request: Request, response: Response, connection: Connection): Promise<void> {
    const reply = new Reply(response, connection, this.catalog.behaviour.chunkBytes);
    const { method = '', headers } = request;
    const { pathname: path, searchParams } = new URL(request.url ?? '', 'http://double');
    const body = await text(request).catch(() => undefined);
    if (body === undefined) return;
    const seen = { method, path, query: Object.fromEntries(searchParams), headers, body };
    this.requests.push(seen);
    const mishap = await this.mishaps.befalling(path);
    if (mishap && 'status' in mishap) return reply.send(mishap.status, mishap.body, mishap.headers);
    if (mishap?.fault === 'cut') return connection.cut();
    const answer = await this.route(seen, reply).catch((error: unknown): Answer => {
      const refusal = error instanceof Refusal ? error : new Refusal(500, 'InternalError', messageOf(error));
      return [refusal.status, refusal.body];
    });
    if (mishap) connection.cut();
    else if (answer) await reply.send(answer[0], answer[1], answer[1] && JSON_HEADERS);
  }

  private async route(request: SeenRequest, reply: Reply): Promise<Answer> {
    const { catalog, authorization } = this;
    const { method, path, query, headers, body } = request;
    if (!path.startsWith('/v0/')) return [404];
    if (authorization && headers.authorization !== authorization) {
      return [401, { message: 'Unauthorized API key', error_code: 'AuthenticationFailed' }];
    }
    if (method === 'GET' && path === '/v0/config') return [200, CONFIG_BODY];
    if (path === '/v0/pipelines') {
      if (method === 'POST') return [201, pipelineBody(catalog.create(bodyOf(definitionSchema, body)))];
      return [200, [...catalog.pipelines].map((pipeline) => pipelineBody(pipeline, query.selector))];
    }
    const [, , collection, name, action, relation = ''] = path.split('/').map(decodeURIComponent);
    if (collection !== 'pipelines' || !name) return [404];
    if (action === undefined) return this.manage(name, request);
    const pipeline = catalog.get(name);
    switch (`${method} ${action}`) {
      case 'POST start':
        pipeline.start(query.initial === 'paused' ? 'Paused' : 'Running', query.dismiss_error !== 'false');
        return ACCEPTED;
      case 'POST pause':
      case 'POST resume':
        pipeline.switchTo(action === 'pause' ? 'Paused' : 'Running');
        return ACCEPTED;
      case 'POST stop':
        if (query.force !== 'true') {
          throw new Refusal(
            501,
            'EnterpriseFeature',
            'Stopping with a checkpoint is only available in the Enterprise edition.',
          );
        }
        pipeline.stop();
        return ACCEPTED;
      case 'POST clear':
        pipeline.clear();
        return ACCEPTED;
      case 'GET stats':
        return [200, statsBody(pipeline.runtime, query.include_connector_errors === 'true')];
      case 'GET completion_status':
        return [200, { status: pipeline.runtime.hasCompleted(query.token ?? '') ? 'complete' : 'inprogress' }];
      case 'POST ingress':
        return [200, await ingress(pipeline.runtime, relation, query, body)];
      case 'POST egress':
        return void (await egress(pipeline.runtime, relation, query, reply));
      case 'GET query':
        return void (await adHocQuery(pipeline.runtime, query, reply));
      default:
        return [404];
    }
  }

  private manage(name: string, { method, query, body }: SeenRequest): Answer {
    const { catalog } = this;
    switch (method) {
      case 'GET':
        return [200, pipelineBody(catalog.get(name), query.selector)];
      case 'PUT': {
        const definition = bodyOf(definitionSchema, body);
        if (catalog.find(name)) return [200, pipelineBody(catalog.edit(name, definition))];
        return [201, pipelineBody(catalog.create(definition))];
      }
      case 'PATCH':
        return [200, pipelineBody(catalog.edit(name, bodyOf(patchSchema, body)))];
      case 'DELETE':
        catalog.delete(name);
        return [200];
      default:
        return [405];
    }
  }
}
