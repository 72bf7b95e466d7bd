import type { Decoders } from '../../shared/decoding.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { PayloadDecoder } from '../decoding/decoder.ts';
import { openDecoders } from '../decoding/open.ts';
import { JsonOutput } from '../serdes/json/output.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { NONE_PAUSED, type Source } from '../sources/source.ts';
import { type SampledPayload, TopicProfile } from './profile.ts';

const RECORDS_PER_END = 500;
const BYTES_PER_END = 4 << 20;

function payloadAt(decoder: PayloadDecoder, batch: RecordBatch, index: number): SampledPayload {
  const decoded = decoder.decode(batch, index);
  if (decoded.fault !== undefined) return decoded;
  return { ...decoded, type: decoder.transcode(batch, index, new JsonOutput(0)) };
}

/** A server reads from the start and goes on for good, so both the oldest and the newest records must fit its columns. */
export async function profileTopic(
  topic: string,
  source: Source,
  signal: AbortSignal,
  decoders?: Decoders,
): Promise<TopicProfile> {
  const profile = new TopicProfile(topic);
  const seen = new Set<string>();
  const ends: ReadRange['from'][] = [{ kind: 'newest', count: RECORDS_PER_END }, { kind: 'start' }];
  let opened: Awaited<ReturnType<typeof openDecoders>> | undefined;
  for (const from of ends) {
    const reading = new AbortController();
    try {
      const range = { from, to: { kind: 'present' } } as const;
      const read = await source.read({ topic, range }, AbortSignal.any([signal, reading.signal]));
      let [records, bytes] = [0, 0];
      const wantsMore = (): boolean => records < RECORDS_PER_END && bytes < BYTES_PER_END;
      while (wantsMore()) {
        const batches = await read.poll(NONE_PAUSED);
        if (!batches) break;
        for (const batch of batches.filter(({ count }) => count > 0)) {
          opened ??= await openDecoders({ topic, decoders, registry: source.registry, sample: batches, signal });
          await Promise.all([opened.key.prepare(batch), opened.value.prepare(batch)]);
          for (let index = 0; index < batch.count && wantsMore(); index++, records++) {
            const place = `${batch.partition} ${batch.offset(index)}`;
            bytes += batch.value(index)?.length ?? 0;
            if (!seen.has(place))
              profile.add(payloadAt(opened.key, batch, index), payloadAt(opened.value, batch, index));
            seen.add(place);
          }
        }
      }
    } finally {
      reading.abort();
    }
  }
  return profile;
}
