import { ABSENT, RecordBatch } from './record-batch.ts';
import type { NewRecord } from './writer.ts';

/** A batch of records that are already in memory. */
export function batchOf(partition: number, firstOffset: bigint, records: readonly NewRecord[]): RecordBatch {
  const size = records.reduce((total, { key, value }) => total + (key?.length ?? 0) + (value?.length ?? 0), 0);
  const bytes = Buffer.allocUnsafe(size);
  const headersOf = (_: Buffer, index: number) => [...(records[index]?.headers ?? [])];
  const batch = new RecordBatch(partition, bytes, firstOffset, records.length, headersOf);
  batch.namesSchemas = records.some(({ headers }) => headers?.length);
  let keyStart = 0;
  records.forEach(({ key, value, timestamp = ABSENT }, index) => {
    const valueStart = keyStart + (key?.length ?? 0);
    if (key) bytes.set(key, keyStart);
    if (value) bytes.set(value, valueStart);
    batch.add(index, timestamp, keyStart, key?.length ?? ABSENT, valueStart, value?.length ?? ABSENT, index);
    keyStart = valueStart + (value?.length ?? 0);
  });
  return batch;
}
