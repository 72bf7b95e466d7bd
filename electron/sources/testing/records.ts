import type { ReadRange } from '../../../shared/range.ts';
import type { RecordBatch } from '../record-batch.ts';
import type { Source, TopicRead } from '../source.ts';
import { NONE_PAUSED } from '../source.ts';

export const EVERYTHING: ReadRange = { from: { kind: 'start' }, to: { kind: 'present' } };

export function recordsIn(batches: readonly RecordBatch[] = []) {
  return batches.flatMap((batch) =>
    Array.from({ length: batch.count }, (_, index) => ({
      partition: batch.partition,
      offset: Number(batch.offset(index)),
      timestamp: batch.timestamp(index),
      key: batch.key(index)?.toString(),
      value: String(batch.value(index)),
      headers: batch.headers(index).map(([name, value]) => [name, String(value)]),
    })),
  );
}

export function startRead(source: Source, topic: string, range: Partial<ReadRange> = {}, signal?: AbortSignal) {
  return source.read({ topic, range: { ...EVERYTHING, ...range } }, signal ?? new AbortController().signal);
}

export async function readToEnd(read: TopicRead) {
  const all: RecordBatch[] = [];
  for (let batches = await read.poll(NONE_PAUSED); batches; batches = await read.poll(NONE_PAUSED)) {
    all.push(...batches);
  }
  return recordsIn(all);
}
