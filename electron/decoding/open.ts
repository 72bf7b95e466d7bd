import type { DecoderChoice, Decoders, Side } from '../../shared/decoding.ts';
import type { Registry } from '../registry/registry.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { anySignal } from '../system/signals.ts';
import { AutoDecoder } from './auto-decoder.ts';
import type { PayloadDecoder } from './decoder.ts';
import { FileDecoder } from './file-decoder.ts';
import { Outage } from './outage.ts';
import { samplePayloads } from './payloads.ts';
import { ConnectDecoder, HexDecoder, JsonDecoder, PlainTextDecoder, PrimitiveDecoder } from './plain-decoders.ts';
import { RegistryDecoder } from './registry-decoder.ts';
import { type SchemaContext, TopicSchemas } from './topic-schemas.ts';

/** How many ids may lead nowhere before new ones are rationed. A user who chose the registry is believed for longer. */
const FREE_DOUBTS = { guessed: 8, chosen: 64 };

export interface DecoderRequest {
  readonly topic: string;
  readonly decoders?: Decoders;
  readonly registry?: Registry;
  /** Read only until the promise settles. With no payload in it, the guess waits for the first batch that has one. */
  readonly sample: readonly RecordBatch[];
  /** Also ends the lookups that later batches start, so it should last as long as the decoders do. */
  readonly signal: AbortSignal;
}

async function openDecoder(
  side: Side,
  choice: DecoderChoice,
  sample: readonly RecordBatch[],
  context: SchemaContext,
): Promise<PayloadDecoder> {
  switch (choice.kind) {
    case 'auto': {
      const decoder = new AutoDecoder(side, new TopicSchemas(context, FREE_DOUBTS.guessed));
      await decoder.learn(sample);
      return decoder;
    }
    case 'registry':
      return new RegistryDecoder(side, new TopicSchemas(context, FREE_DOUBTS.chosen));
    case 'file':
      return FileDecoder.open(side, choice, samplePayloads(sample, side));
    case 'json':
      return new JsonDecoder(side);
    case 'text':
      return new PlainTextDecoder(side);
    case 'hex':
      return new HexDecoder(side);
    case 'connect':
      return new ConnectDecoder(side);
    default:
      return new PrimitiveDecoder(side, choice.kind);
  }
}

/** Fails only for a schema file that cannot be used. A registry's failures become the faults of records. */
export async function openDecoders(request: DecoderRequest): Promise<Record<Side, PayloadDecoder>> {
  const { topic, decoders, registry, sample } = request;
  const signal = anySignal(request.signal);
  const outage = new Outage(signal);
  const open = (side: Side): Promise<PayloadDecoder> =>
    openDecoder(side, decoders?.[side] ?? { kind: 'auto' }, sample, {
      registry,
      subject: `${topic}-${side}`,
      outage,
      signal,
    });
  const [key, value] = await Promise.all([open('key'), open('value')]);
  return { key, value };
}
