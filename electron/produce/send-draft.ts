import { randomInt } from 'node:crypto';
import type { Side } from '../../shared/decoding.ts';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import {
  type Encoding,
  type HeaderDraft,
  type PayloadDraft,
  type Position,
  type RecordDraft,
  SIDE_LABELS,
  SIDES,
} from '../../shared/produce.ts';
import { sizeAlone } from '../kafka/write/batch.ts';
import { partitionOf } from '../kafka/write/partitioner.ts';
import { PRIMITIVES } from '../serdes/primitives.ts';
import { asBuffer } from '../sources/packed-records.ts';
import type { RecordHeader } from '../sources/record-batch.ts';
import { missingPartitions, type StampedRecord } from '../sources/writing.ts';
import { scoped } from '../system/signals.ts';
import type { Clusters } from './clusters.ts';
import { type Encoder, encoderLike, faultIn, openEncoder, withFraming } from './encoders.ts';
import { checkSchemaIds } from './schema-check.ts';
import { SchemaIds } from './schema-ids.ts';

/** Sends one record as the user has drafted it, and says where it is stored. */
export async function sendDraft(clusters: Clusters, draft: RecordDraft): Promise<Position> {
  return scoped([clusters.permit(draft.connectionId)], async (signal) => {
    const record = await buildRecord(clusters, draft, signal);
    if (sizeAlone(record) > LIMITS.recordSize.max) throw limitError('recordSize', 'The record');
    const destination = await clusters.open(draft, signal);
    const partition = draft.partition ?? partitionOf(record.key, destination.partitions, randomInt(2 ** 31));
    const missing = missingPartitions(draft.topic, destination.partitions, [partition]);
    if (missing) throw missing;
    await checkCarriedIds(clusters, draft, record, signal);

    const producer = await destination.producer();
    await producer.write([{ ...record, partition }]);
    return { partition, offset: String(BigInt(producer.lanes[0]?.floor ?? 0) - 1n) };
  });
}

async function buildRecord(clusters: Clusters, draft: RecordDraft, signal: AbortSignal): Promise<StampedRecord> {
  const payloads: Record<Side, Buffer | null> = { key: null, value: null };
  let headers: readonly RecordHeader[] = draft.headers.map(encodeHeader);
  for (const side of SIDES) {
    const payload = draft[side];
    if (payload.kind === 'bytes') {
      payloads[side] = payload.bytes && asBuffer(payload.bytes);
      continue;
    }
    try {
      const encoder = await encoderFor(clusters, draft, side, payload, signal);
      payloads[side] = encoder.encode(payload.kind === 'typed' ? asJson(payload.text, payload.encoding) : payload.text);
      headers = withFraming(headers, side, encoder);
    } catch (error) {
      throw faultIn(SIDE_LABELS[side], error);
    }
  }
  return { ...payloads, headers, timestamp: draft.timestamp ?? Date.now() };
}

function encoderFor(
  clusters: Clusters,
  draft: RecordDraft,
  side: Side,
  payload: Exclude<PayloadDraft, { kind: 'bytes' }>,
  signal: AbortSignal,
): Promise<Encoder> {
  if (payload.kind === 'typed') return openEncoder(payload.encoding, clusters.registry(draft.connectionId), signal);
  const { connectionId, topic } = draft.origin ?? draft;
  const headers = payload.headers.map(([name, content]): RecordHeader => [name, content && asBuffer(content)]);
  const original = { side, topic, headers, bytes: asBuffer(payload.bytes), file: payload.file, bare: payload.bare };
  return encoderLike(original, clusters.registry(connectionId), signal);
}

/** People type text and numbers bare, where a codec takes JSON. */
function asJson(text: string, { kind }: Encoding): string {
  const trimmed = text.trim();
  if (kind === 'text') return JSON.stringify(text);
  if (kind === 'hex' || kind === 'uuid' || kind === 'uuidBytes') return JSON.stringify(trimmed);
  if (kind === 'int32' || kind === 'int64' || kind === 'float' || kind === 'double') {
    return /^-?(0|[1-9]\d*)(\.\d+)?(e[+-]?\d+)?$/i.test(trimmed) ? trimmed : JSON.stringify(trimmed);
  }
  if (trimmed === '') {
    throw new RiffleError('INVALID_RECORD', 'There is no JSON.', { hint: 'Type some, or choose Null or Text.' });
  }
  return text;
}

function encodeHeader({ name, format, text }: HeaderDraft, index: number): RecordHeader {
  try {
    return [name, format === 'null' ? null : PRIMITIVES[format].encode(JSON.stringify(text))];
  } catch (error) {
    throw faultIn(`Header ${index + 1} (${name})`, error);
  }
}

async function checkCarriedIds(
  clusters: Clusters,
  draft: RecordDraft,
  record: StampedRecord,
  signal: AbortSignal,
): Promise<void> {
  const { origin } = draft;
  if (!origin) return;
  for (const side of SIDES) {
    const payload = draft[side];
    // Its id is the destination's own.
    if (payload.kind === 'typed' && payload.encoding.kind === 'registry') continue;
    const ids = new SchemaIds(side);
    ids.add(record[side], record.headers ?? []);
    await checkSchemaIds(clusters, ids, { origin, to: draft }, signal);
  }
}
