import type { ZodType } from 'zod';
import { RiffleError } from '../../../shared/errors.ts';
import type { PipelineAction } from '../../../shared/feldera.ts';
import type { FelderaAccess } from '../../../shared/feldera-settings.ts';
import { STREAM_PATIENCE_MILLIS } from '../../network/http-streams.ts';
import type { FelderaServer, RelationName } from '../server.ts';
import { type Call, Endpoint } from './endpoint.ts';
import * as replies from './replies.ts';
import { chunksIn, ROWS_MAY_BE_MISSING, rowsIn } from './streams.ts';

const ACTIONS: Readonly<Record<PipelineAction, Call>> = {
  start: { method: 'POST', path: '/start', query: { initial: 'running' } },
  startPaused: { method: 'POST', path: '/start', query: { initial: 'paused' } },
  pause: { method: 'POST', path: '/pause' },
  resume: { method: 'POST', path: '/resume' },
  stop: { method: 'POST', path: '/stop', query: { force: 'true' } },
  clear: { method: 'POST', path: '/clear' },
  delete: { method: 'DELETE', path: '' },
};

const ONLY_STATUS = { selector: 'status' };
/** The server has this, though its description leaves it out. */
const WITH_ERRORS = { include_connector_errors: 'true' };
const MAY_HAVE_RUN = 'The server may have done it all the same. Look at the pipeline before you try again.';
const MAY_HAVE_ARRIVED = 'Some of the rows may have arrived, and sending them again would double them.';

/** No escape keeps a name such as ".." from changing the path. */
function pathTo(pipeline: string): string {
  if (/^[\w-]+$/.test(pipeline)) return `/pipelines/${pipeline}`;
  throw new RiffleError('UNKNOWN_PIPELINE', `"${pipeline}" cannot be the name of a pipeline.`, {
    hint: 'Use the letters A to Z, digits, "-" and "_".',
  });
}

function segmentOf({ name, caseSensitive }: RelationName): string {
  return encodeURIComponent(caseSensitive ? `"${name}"` : name);
}

/** Contacts nothing, and holds no connection between calls. A bad address fails the calls. */
export function openFeldera(access: FelderaAccess): FelderaServer {
  const endpoint = new Endpoint(access);
  const read = async <Reply>(call: Omit<Call, 'method'>, shape: ZodType<Reply>, signal: AbortSignal): Promise<Reply> =>
    endpoint.expect(await endpoint.askPatiently({ method: 'GET', ...call }, signal), shape);
  const write = async <Reply>(call: Call, shape: ZodType<Reply>, signal: AbortSignal): Promise<Reply> =>
    endpoint.expect(await endpoint.ask({ ...call, ifLost: MAY_HAVE_RUN }, signal), shape);

  return {
    pipelines: (signal) => read({ path: '/pipelines', query: ONLY_STATUS }, replies.statuses, signal),

    status: async (name, signal) => read({ path: pathTo(name), query: ONLY_STATUS }, replies.status, signal),

    pipeline: async (name, signal) => read({ path: pathTo(name) }, replies.pipeline, signal),

    stats: async (name, signal) => read({ path: `${pathTo(name)}/stats`, query: WITH_ERRORS }, replies.stats, signal),

    create(name, code, description, signal) {
      const body = JSON.stringify({ name, description, program_code: code });
      return write({ method: 'POST', path: '/pipelines', body }, replies.pipeline, signal);
    },

    async update(name, code, signal) {
      // PUT would reset the settings and functions that it was not given.
      const body = JSON.stringify({ program_code: code });
      return write({ method: 'PATCH', path: pathTo(name), body }, replies.pipeline, signal);
    },

    async act(name, action, signal) {
      const call = ACTIONS[action];
      await write({ ...call, path: pathTo(name) + call.path }, replies.anything, signal);
    },

    async push(name, table, lines, form, signal) {
      const path = `${pathTo(name)}/ingress/${segmentOf(table)}`;
      const query = { format: 'json', update_format: form, array: 'false', force: 'true' };
      const body = Buffer.from(lines.buffer, lines.byteOffset, lines.byteLength);
      const answer = await endpoint.ask({ method: 'POST', path, query, body, ifLost: MAY_HAVE_ARRIVED }, signal);
      return replies.partlyAccepted.safeParse(answer.reply).data ?? endpoint.expect(answer, replies.accepted);
    },

    isComplete: async (name, token, signal) =>
      read({ path: `${pathTo(name)}/completion_status`, query: { token } }, replies.isComplete, signal),

    async listen(name, relation, { snapshot, waiting }, signal) {
      const path = `${pathTo(name)}/egress/${segmentOf(relation)}`;
      // Without backpressure, the server drops what a slow reader has not taken.
      const query = { format: 'json', backpressure: 'true', ...(snapshot && { send_snapshot: 'true' }) };
      // An idle stream has a heartbeat every three seconds.
      const patience = { millis: STREAM_PATIENCE_MILLIS, waiting };
      return chunksIn(
        await endpoint.stream({ method: 'POST', path, query, patience, ifLost: ROWS_MAY_BE_MISSING }, signal),
      );
    },

    async *query(name, sql, signal, waiting) {
      // Never repeated, as it may be an INSERT.
      const call = { path: `${pathTo(name)}/query`, query: { sql, format: 'json' }, ifLost: ROWS_MAY_BE_MISSING };
      const patience = { millis: STREAM_PATIENCE_MILLIS, waiting };
      yield* rowsIn(await endpoint.stream({ method: 'GET', ...call, patience, isQuiet: true }, signal));
    },
  };
}
