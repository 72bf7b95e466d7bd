import { ABSENT, type RecordBatch, type RecordHeader } from '../sources/record-batch.ts';

/** A record that a browse has found, exactly as it lies in its topic. */
export interface KeptRecord {
  readonly partition: number;
  readonly offset: bigint;
  /** `ABSENT` if it has none. */
  readonly timestamp: number;
  readonly key: Buffer | null;
  readonly value: Buffer | null;
  readonly headers: readonly RecordHeader[];
  readonly aborted: boolean;
}

// Where the fixed fields of a packed record lie. Its key, value and headers follow, each behind its length.
const PARTITION = 4;
const OFFSET = 8;
const TIMESTAMP = 16;
const ABORTED = 24;
const FIELDS = 25;
const LENGTH_SIZE = 4;

/** Its bytes are views of the batch. */
export function recordAt(batch: RecordBatch, index: number): KeptRecord {
  return {
    partition: batch.partition,
    offset: batch.offset(index),
    timestamp: batch.timestamp(index),
    key: batch.key(index),
    value: batch.value(index),
    headers: batch.headers(index),
    aborted: batch.transaction(index)?.() === 'aborted',
  };
}

/** A copy in one run of bytes, which opens with its own size. Such runs may be joined. */
export function packKept({ partition, offset, timestamp, key, value, headers, aborted }: KeptRecord): Buffer {
  const fields = [key, value];
  for (const [name, content] of headers) fields.push(Buffer.from(name), content);
  let size = FIELDS;
  for (const field of fields) size += LENGTH_SIZE + (field?.length ?? 0);
  const bytes = Buffer.allocUnsafe(size);
  bytes.writeInt32LE(size);
  bytes.writeInt32LE(partition, PARTITION);
  bytes.writeBigInt64LE(offset, OFFSET);
  bytes.writeDoubleLE(timestamp, TIMESTAMP);
  bytes[ABORTED] = Number(aborted);
  let at = FIELDS;
  for (const field of fields) {
    at = bytes.writeInt32LE(field?.length ?? ABSENT, at);
    if (field) bytes.set(field, at);
    at += field?.length ?? 0;
  }
  return bytes;
}

/** The packed records that were joined in `bytes`. */
export function splitKept(bytes: Buffer): Buffer[] {
  const records: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += bytes.readInt32LE(at)) {
    records.push(bytes.subarray(at, at + bytes.readInt32LE(at)));
  }
  return records;
}

/** The records are views of `bytes`. */
export function unpackKept(bytes: Buffer): KeptRecord[] {
  return splitKept(bytes).map((packed) => {
    let at = FIELDS;
    function field(): Buffer | null {
      const length = packed.readInt32LE(at);
      at += LENGTH_SIZE + Math.max(length, 0);
      return length === ABSENT ? null : packed.subarray(at - length, at);
    }
    const [key, value] = [field(), field()];
    const headers: RecordHeader[] = [];
    while (at < packed.length) headers.push([String(field()), field()]);
    return {
      partition: packed.readInt32LE(PARTITION),
      offset: packed.readBigInt64LE(OFFSET),
      timestamp: packed.readDoubleLE(TIMESTAMP),
      key,
      value,
      headers,
      aborted: packed[ABORTED] === 1,
    };
  });
}
