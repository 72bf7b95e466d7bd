import type { Decoders, Side } from '../../shared/decoding.ts';
import { defaultEncoding, type Encoding } from '../../shared/produce.ts';
import type { PayloadDecoder } from '../decoding/decoder.ts';
import { openDecoders } from '../decoding/open.ts';
import { readIndexes, readSchemaId, schemaIdHeader, schemaIdSize } from '../registry/framing.ts';
import type { Registry } from '../registry/registry.ts';
import { childrenOf, openJson } from '../serdes/json/tokens.ts';
import { compileSchema } from '../serdes/schemas.ts';
import type { RecordBatch, RecordHeader } from '../sources/record-batch.ts';
import type { Source } from '../sources/source.ts';

const NEWEST = { from: { kind: 'newest', count: 20 }, to: { kind: 'present' } } as const;

interface Model {
  readonly bytes: Buffer;
  readonly headers: readonly RecordHeader[];
  readonly time: number;
}

/** How a topic's newest records are written, for a new one to start from. */
export async function topicEncodings(
  source: Source,
  topic: string,
  decoders: Decoders | undefined,
  signal: AbortSignal,
): Promise<Record<Side, Encoding>> {
  const read = await source.read({ topic, range: NEWEST }, signal);
  const sample: RecordBatch[] = [];
  for (let batches = await read.poll(new Set()); batches; batches = await read.poll(new Set())) sample.push(...batches);
  const { registry } = source;
  const opened = await openDecoders({ topic, decoders, registry, sample, signal });

  async function encodingOf(side: Side): Promise<Encoding> {
    const { kind } = opened[side];
    const plain = defaultEncoding(topic, side, kind === 'file' ? decoders?.[side] : { kind });
    const model = await newestDecoded(sample, side, opened[side]);
    if (model && plain.kind === 'connect') return { kind: 'connect', schema: envelopeSchema(model.bytes) };
    return model && registry && plain.kind === 'registry' ? framedLike(model, side, plain, registry, signal) : plain;
  }
  return { key: await encodingOf('key'), value: await encodingOf('value') };
}

async function newestDecoded(
  sample: readonly RecordBatch[],
  side: Side,
  decoder: PayloadDecoder,
): Promise<Model | undefined> {
  let newest: Model | undefined;
  for (const batch of sample) {
    await decoder.prepare(batch);
    for (let index = 0; index < batch.count; index++) {
      const [bytes, time] = [batch[side](index), batch.timestamp(index)];
      if (!bytes || time < (newest?.time ?? -Infinity)) continue;
      const { format, schemaId, fault } = decoder.decode(batch, index);
      const fits = decoder.kind === 'connect' ? format === 'connect' : schemaId !== undefined;
      if (fits && !fault) newest = { bytes, time, headers: batch.headers(index) };
    }
  }
  return newest;
}

function envelopeSchema(bytes: Buffer): string {
  const json = openJson(bytes);
  const schema = childrenOf(json, json.skipSpace(0)).find(({ name }) => name === 'schema');
  return schema ? bytes.toString('utf8', schema.start, schema.end) : '';
}

/** A subject may be named for the record and not the topic. */
async function framedLike(
  { bytes, headers }: Model,
  side: Side,
  usual: Extract<Encoding, { kind: 'registry' }>,
  registry: Registry,
  signal: AbortSignal,
): Promise<Encoding> {
  const header = schemaIdHeader(headers, side);
  const frame = header ?? bytes;
  const id = readSchemaId(frame);
  if (id === undefined) return usual;
  const subjects = typeof id === 'number' ? await registry.subjectsOf(id, usual.subject, signal) : [];
  const subject = subjects.includes(usual.subject) ? usual.subject : (subjects[0] ?? usual.subject);
  const schema = await registry.schema(id, usual.subject, signal);
  const path = schema.type === 'PROTOBUF' ? readIndexes(frame, schemaIdSize(id), frame.length).indexes.join() : '';
  const message = (await compileSchema(schema)).messages.find(({ indexes }) => indexes.join() === path)?.name;
  return { ...usual, subject, message, framing: header ? 'header' : 'prefix' };
}
