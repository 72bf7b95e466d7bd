import { Input } from '../endpoints.ts';
import { messageOf } from '../refusal.ts';
import type { Runtime } from '../runtime.ts';
import type { Relation } from '../sql/compiler.ts';
import { type Connector, resolved } from './config.ts';
import type { Texts } from './transport.ts';
import { urlInput } from './url.ts';

async function read(
  runtime: Runtime,
  input: Input,
  texts: Texts,
  format: NonNullable<Connector['format']>,
): Promise<void> {
  try {
    await runtime.untilRunning();
    for await (const text of texts()) {
      await runtime.untilRunning();
      runtime.receive(input, text, format.name, format.config);
    }
    input.hasEnded = true;
  } catch (error) {
    input.transportErrors.add(messageOf(error));
  }
}

async function start(runtime: Runtime, relation: Relation, connector: Connector): Promise<void> {
  const { behaviour, signal } = runtime.options;
  const { endpoint, transport, format, paused } = connector;
  const config = resolved(transport.config, behaviour.env);
  if (format?.name !== 'json' && format?.name !== 'csv')
    throw new Error('the double has only the formats json and csv');
  const addInput = (texts: Texts): void => {
    const input = new Input(endpoint, relation);
    input.isPaused = paused;
    runtime.inputs.push(input);
    if (!paused) void read(runtime, input, texts, format);
  };
  switch (`${relation.kind} ${transport.name}`) {
    case 'table url_input':
      return addInput(urlInput(config, signal));
    // Most tests have no use for the Kafka client, which is slow to load.
    case 'table kafka_input':
      return addInput(await (await import('./kafka.ts')).kafkaInput(config, signal));
    case 'view kafka_output': {
      const { KafkaOutput } = await import('./kafka.ts');
      const output = new KafkaOutput(relation, connector, config, signal);
      await output.connect();
      return void runtime.outputs.add(output);
    }
    default:
      throw new Error(`the double has no transport '${transport.name}' for a ${relation.kind}`);
  }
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
