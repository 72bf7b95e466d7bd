import type { Side } from '../../shared/decoding.ts';
import { isEnvelope } from '../serdes/connect/envelope.ts';
import { childrenOf, openJson } from '../serdes/json/tokens.ts';
import type { Source } from '../sources/source.ts';

/** A few, as the very newest may be tombstones. */
const NEWEST = { from: { kind: 'newest', count: 10 }, to: { kind: 'present' } } as const;

/** The schema in the newest Connect envelope of a topic, for a new record to start from. */
export async function newestEnvelopeSchema(
  source: Source,
  topic: string,
  side: Side,
  signal: AbortSignal,
): Promise<string | undefined> {
  const read = await source.read({ topic, range: NEWEST }, signal);
  let newest: { time: number; schema: string } | undefined;
  for (let batches = await read.poll(new Set()); batches; batches = await read.poll(new Set())) {
    for (const batch of batches) {
      for (let index = 0; index < batch.count; index++) {
        const [bytes, time] = [batch[side](index), batch.timestamp(index)];
        if (!bytes || time < (newest?.time ?? -Infinity) || !isEnvelope(bytes, 0, bytes.length)) continue;
        const json = openJson(bytes);
        const schema = childrenOf(json, json.skipSpace(0)).find(({ name }) => name === 'schema');
        if (schema) newest = { time, schema: bytes.toString('utf8', schema.start, schema.end) };
      }
    }
  }
  return newest?.schema;
}
