import { ABSENT } from '../../sources/record-batch.ts';
import type { StampedRecord } from '../../sources/writing.ts';
import type { ProducerId } from '../client/write-requests.ts';
import { crc32c } from '../records/crc.ts';
import * as layout from '../records/layout.ts';

/** Zigzag, by arithmetic: bit operations would cut a difference of timestamps to 32 bits. */
function writeVarint(bytes: Buffer, start: number, value: number): number {
  const magnitude = value < 0 ? -value - 1 : value;
  let at = start;
  let group = (magnitude % 64) * 2 + (value < 0 ? 1 : 0);
  for (let rest = Math.floor(magnitude / 64); rest > 0; rest = Math.floor(rest / 128)) {
    bytes[at++] = group | 0x80;
    group = rest % 128;
  }
  bytes[at] = group;
  return at + 1;
}

const scratch = Buffer.alloc(10);

function varintSize(value: number): number {
  return writeVarint(scratch, 0, value);
}

function writeField(bytes: Buffer, start: number, field: Buffer | null): number {
  const at = writeVarint(bytes, start, field?.length ?? ABSENT);
  return at + (field?.copy(bytes, at) ?? 0);
}

function fieldSize(field: Buffer | null): number {
  return field ? varintSize(field.length) + field.length : 1;
}

function bodySize({ key, value, timestamp, headers = [] }: StampedRecord, index: number, baseTime: number): number {
  let size = 1 + varintSize(timestamp - baseTime) + varintSize(index) + fieldSize(key) + fieldSize(value);
  for (const [name, content] of headers) size += fieldSize(Buffer.from(name)) + fieldSize(content);
  return size + varintSize(headers.length);
}

function recordSize(record: StampedRecord, index: number, baseTime: number): number {
  const body = bodySize(record, index, baseTime);
  return varintSize(body) + body;
}

/** What a broker holds against its limit, for a record that has a batch to itself. */
export function sizeAlone(record: StampedRecord): number {
  return layout.RECORDS + recordSize(record, 0, record.timestamp);
}

/** How many records from `start` on fit in a batch of `maxBytes`: at least one. */
export function countFitting(records: readonly StampedRecord[], start: number, maxBytes: number): number {
  const baseTime = records[start]?.timestamp ?? 0;
  let size = layout.RECORDS;
  let count = 0;
  for (let record = records[start]; record; record = records[start + ++count]) {
    size += recordSize(record, count, baseTime);
    if (size > maxBytes && count > 0) break;
  }
  return count;
}

/**
 * kafkajs's own encoder takes a timestamp of 0 for the present, finds a batch's latest time by sorting text, and
 * reorders headers.
 */
export function encodeBatch(records: readonly StampedRecord[], producer: ProducerId, sequence: number): Buffer {
  const baseTime = records[0]?.timestamp ?? 0;
  const taken = records.map((record, index) => ({ record, body: bodySize(record, index, baseTime) }));
  const size = taken.reduce((total, { body }) => total + varintSize(body) + body, layout.RECORDS);
  const bytes = Buffer.alloc(size);
  let at = layout.RECORDS;
  let maxTime = baseTime;
  taken.forEach(({ record, body }, index) => {
    const { key, value, timestamp, headers = [] } = record;
    const attributesAt = writeVarint(bytes, at, body);
    at = writeVarint(bytes, writeVarint(bytes, attributesAt + 1, timestamp - baseTime), index);
    at = writeVarint(bytes, writeField(bytes, writeField(bytes, at, key), value), headers.length);
    for (const [name, content] of headers) at = writeField(bytes, writeField(bytes, at, Buffer.from(name)), content);
    maxTime = Math.max(maxTime, timestamp);
  });

  const count = taken.length;
  bytes.writeInt32BE(size - layout.ENTRY_OVERHEAD, layout.LENGTH);
  bytes.writeInt32BE(ABSENT, layout.LEADER_EPOCH);
  bytes.writeInt8(layout.BATCH_MAGIC, layout.MAGIC);
  bytes.writeInt32BE(count - 1, layout.LAST_OFFSET_DELTA);
  bytes.writeBigInt64BE(BigInt(baseTime), layout.BASE_TIMESTAMP);
  bytes.writeBigInt64BE(BigInt(maxTime), layout.MAX_TIMESTAMP);
  bytes.writeBigInt64BE(producer.id, layout.PRODUCER_ID);
  bytes.writeInt16BE(producer.epoch, layout.PRODUCER_EPOCH);
  bytes.writeInt32BE(sequence, layout.BASE_SEQUENCE);
  bytes.writeInt32BE(count, layout.RECORD_COUNT);
  bytes.writeUInt32BE(crc32c(bytes.subarray(layout.ATTRIBUTES)), layout.CRC);
  return bytes;
}
