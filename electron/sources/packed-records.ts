import { ABSENT, type RecordHeader } from './record-batch.ts';
import type { StampedRecord } from './writing.ts';

const LENGTH_SIZE = 4;
const TIMESTAMP_SIZE = 8;

function fieldsOf({ key, value, headers = [] }: StampedRecord): (Buffer | null)[] {
  return [key, value, ...headers.flatMap(([name, content]) => [Buffer.from(name), content])];
}

/**
 * Records as one run of bytes, to keep or to send to another process. Each is its timestamp, its number of headers, and
 * then its key, value and headers behind their lengths. Two runs that are joined make another.
 */
export function packRecords(records: readonly StampedRecord[]): Buffer {
  const laidOut = records.map((record) => ({ record, fields: fieldsOf(record) }));
  let size = records.length * (TIMESTAMP_SIZE + LENGTH_SIZE);
  for (const { fields } of laidOut) for (const field of fields) size += LENGTH_SIZE + (field?.length ?? 0);
  const bytes = Buffer.alloc(size);
  let at = 0;
  for (const { record, fields } of laidOut) {
    at = bytes.writeInt32LE(record.headers?.length ?? 0, bytes.writeDoubleLE(record.timestamp, at));
    for (const field of fields) {
      at = bytes.writeInt32LE(field?.length ?? ABSENT, at);
      at += field?.copy(bytes, at) ?? 0;
    }
  }
  return bytes;
}

/** The records are views of `bytes`. */
export function unpackRecords(bytes: Buffer): StampedRecord[] {
  let at = 0;
  function field(): Buffer | null {
    const length = bytes.readInt32LE(at);
    at += LENGTH_SIZE + Math.max(length, 0);
    return length === ABSENT ? null : bytes.subarray(at - length, at);
  }
  const records: StampedRecord[] = [];
  while (at < bytes.length) {
    const timestamp = bytes.readDoubleLE(at);
    const headerCount = bytes.readInt32LE(at + TIMESTAMP_SIZE);
    at += TIMESTAMP_SIZE + LENGTH_SIZE;
    const headers: RecordHeader[] = [];
    records.push({ timestamp, key: field(), value: field(), headers });
    while (headers.length < headerCount) headers.push([String(field()), field()]);
  }
  return records;
}

/** A Buffer arrives in another process as a plain array of bytes. */
export function asBuffer({ buffer, byteOffset, byteLength }: Uint8Array): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}
