import { JSON_HEADERS, type Reply } from '../reply.ts';
import { Egress } from './egress.ts';
import { Refusal } from './refusal.ts';
import type { Runtime } from './runtime.ts';

export type Query = Readonly<Record<string, string | undefined>>;

const MAX_LISTED_ERRORS = 1000;

function formatOf({ format = 'csv' }: Query, direction: 'Input' | 'Output'): string {
  if (format === 'csv' || format === 'json') return format;
  throw new Refusal(
    400,
    `ConfigError.Unknown${direction}Format`,
    `Unknown ${direction.toLowerCase()} format '${format}'`,
  );
}

async function untilResumed(runtime: Runtime): Promise<void> {
  const { behaviour, signal } = runtime.options;
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), behaviour.ingressTimeoutMs);
  try {
    await runtime.untilRunning(AbortSignal.any([signal, patience.signal]));
  } catch {
    throw new Refusal(503, 'PipelineInteractionUnreachable', 'Error sending HTTP request to pipeline: timeout');
  } finally {
    clearTimeout(timer);
  }
}

export async function ingress(runtime: Runtime, name: string, query: Query, body: string): Promise<object> {
  const table = runtime.relation(name, 'Input');
  const format = formatOf(query, 'Input');
  if (runtime.isPaused && query.force !== 'true') await untilResumed(runtime);
  const config = { ...query, array: query.array === 'true', headers: query.headers === 'true' };
  const errors = runtime.receive(runtime.httpInput(table), body, format, config);
  if (errors.length === 0) return { token: runtime.token() };
  const message = `Errors parsing input data (${errors.length} errors):\n    ${errors[0]?.description}`;
  throw new Refusal(400, 'ParseErrors', message, {
    num_errors: errors.length,
    errors: errors.slice(0, MAX_LISTED_ERRORS),
  });
}

export async function egress(runtime: Runtime, name: string, query: Query, reply: Reply): Promise<void> {
  const relation = runtime.relation(name, 'Output');
  const options = { format: formatOf(query, 'Output'), backpressure: query.backpressure === 'true' };
  const wantsSnapshot = query.send_snapshot === 'true';
  if (query.update_format === 'raw') {
    throw new Refusal(400, 'ConfigError.InvalidEncoderConfig', "The 'raw' update format cannot express deletes");
  }
  if (wantsSnapshot && !relation.materialized) {
    const message = `'send_snapshot' needs a materialized view, and '${relation.name}' is not one`;
    throw new Refusal(400, 'ConfigError.InvalidTransportConfig', message);
  }
  const { circuit, outputs } = runtime;
  // Between two steps, so that the changes begin where the snapshot ends.
  await circuit.engine.inTurn(async () => {
    const present = wantsSnapshot ? await circuit.snapshot(relation) : [];
    const ends = [reply.connection.closed, runtime.options.signal];
    reply.begin(200, JSON_HEADERS);
    if (ends.some(({ aborted }) => aborted)) return reply.end();
    const listener = new Egress(relation, reply, options, runtime.options.behaviour);
    outputs.add(listener);
    for (const signal of ends) signal.addEventListener('abort', () => outputs.delete(listener) && listener.close());
    void listener.send(present, true);
  });
}
