import { Input } from '../endpoints.ts';
import { messageOf } from '../refusal.ts';
import type { Runtime } from '../runtime.ts';
import type { Relation } from '../sql/compiler.ts';
import { type Config, type Connector, resolved } from './config.ts';

/** Gives the texts that a transport reads, once the pipeline runs. */
type Texts = () => AsyncIterable<string>;

function urlInput({ path }: Config, signal: AbortSignal): Texts {
  const url = new URL(String(path));
  return async function* () {
    if (!['127.0.0.1', 'localhost'].includes(url.hostname))
      throw new Error(`the double does not reach ${url.hostname}`);
    const response = await fetch(url, { signal, redirect: 'error' });
    if (!response.ok) throw new Error(`HTTP GET of ${url} failed with status ${response.status}`);
    yield await response.text();
  };
}

async function start(runtime: Runtime, relation: Relation, connector: Connector): Promise<void> {
  const { behaviour, signal } = runtime.options;
  const { endpoint, transport, format } = connector;
  const config = resolved(transport.config, behaviour.env);
  if (format?.name !== 'json' && format?.name !== 'csv')
    throw new Error('the double has only the formats json and csv');
  if (relation.kind !== 'table' || transport.name !== 'url_input') throw new Error(`no transport ${transport.name}`);
  const texts = urlInput(config, signal);
  const input = new Input(endpoint, relation);
  runtime.inputs.push(input);
  input.isPaused = connector.paused;
  if (input.isPaused) return;
  const read = async (): Promise<void> => {
    await runtime.untilRunning();
    for await (const text of texts()) {
      await runtime.untilRunning();
      runtime.receive(input, text, format.name, format.config);
    }
    input.hasEnded = true;
  };
  read().catch((error: unknown) => {
    input.fatalError = messageOf(error);
  });
}

/** A connector that cannot be made fails the pipeline's start. One that fails later has a fatal error of its own. */
export async function startConnectors(runtime: Runtime): Promise<void> {
  for (const relation of runtime.options.relations) {
    for (const connector of relation.connectors) {
      await start(runtime, relation, connector).catch((error: unknown) => {
        throw new Error(`Failed to create the endpoint '${connector.endpoint}': ${messageOf(error)}`);
      });
    }
  }
}
