import { batchOf } from '../../sources/batch-of.ts';
import type { ReadRequest, Source, TopicRead } from '../../sources/source.ts';

export interface TestRecord {
  value: string | Buffer | null;
  key?: string | Buffer;
  timestamp?: number;
  partition?: number;
  topic?: string;
}

export interface Delivery {
  /** Records per batch. The engine samples the first poll only, so 1 makes the first record the whole sample. */
  batchSize?: number;
  /** Which of the partitions that have more goes next. */
  pick?: (count: number) => number;
}

function toBatch(partition: number, firstOffset: number, records: TestRecord[]) {
  const bytes = (part) => (part == null ? null : Buffer.from(part));
  const written = records.map(({ key, value, timestamp = 0 }) => ({ key: bytes(key), value: bytes(value), timestamp }));
  return batchOf(partition, BigInt(firstOffset), written);
}

/** A double of a source that delivers one batch per poll, and notes each request. Records are of the topic `t` unless they name another. */
export function memorySource(everything: TestRecord[], { batchSize = 1000, pick = () => 0 }: Delivery = {}) {
  const requests: ReadRequest[] = [];
  const names = [...new Set(['t', ...everything.map(({ topic = 't' }) => topic)])];
  const open = (name: string): TopicRead => {
    const records = everything.filter(({ topic = 't' }) => topic === name);
    const partitions = [...new Set([0, ...records.map(({ partition = 0 }) => partition)])].sort();
    let queues = partitions.map((id) => ({
      id,
      next: 0,
      all: records.filter(({ partition = 0 }) => partition === id),
    }));
    return {
      partitions,
      timestamped: true,
      async poll() {
        const queue = queues[pick(queues.length)];
        if (!queue) return undefined;
        const batch = toBatch(queue.id, queue.next, queue.all.slice(queue.next, queue.next + batchSize));
        // Kafka's source reuses the memory, so whatever the engine keeps must be a copy.
        batch.release = () => {
          batch.bytes.fill(0xff);
          batch.recycle();
        };
        queue.next += batch.count;
        batch.atEnd = queue.next === queue.all.length;
        if (batch.atEnd) queues = queues.filter((other) => other !== queue);
        return [batch];
      },
      fraction: () => (queues.length > 0 ? 0 : 1),
      estimatedBytes: () => records.length * 1000,
      again: async () => open(name),
      describePosition: (partition, offset) => `${name}, partition ${partition}, offset ${offset}`,
    };
  };
  const source: Source = {
    listTopics: async () => names.map((name) => ({ name, partitions: 1, internal: false })),
    async read(request) {
      requests.push(request);
      return open(request.topic);
    },
    close: async () => {},
  };
  return { source, requests };
}
