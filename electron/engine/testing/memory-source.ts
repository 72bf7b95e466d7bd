import { ABSENT, RecordBatch } from '../../sources/record-batch.ts';
import type { ReadRequest, Source, TopicRead } from '../../sources/source.ts';

export interface TestRecord {
  value: string | Buffer | null;
  key?: string | Buffer;
  timestamp?: number;
  partition?: number;
}

export interface Delivery {
  /** Records per batch. The engine samples the first poll only, so 1 makes the first record the whole sample. */
  batchSize?: number;
  /** Which of the partitions that have more goes next. */
  pick?: (count: number) => number;
}

function batchOf(partition: number, firstOffset: number, records: TestRecord[]) {
  const parts = records.flatMap(({ key, value }) =>
    [key, value].map((part) => (part == null ? null : Buffer.from(part))),
  );
  const batch = new RecordBatch(partition, Buffer.concat(parts.filter((part) => part !== null)), BigInt(firstOffset));
  let at = 0;
  records.forEach(({ timestamp = 0 }, index) => {
    const [key, value] = [parts[index * 2], parts[index * 2 + 1]];
    batch.add(index, timestamp, at, key?.length ?? ABSENT, at + (key?.length ?? 0), value?.length ?? ABSENT);
    at += (key?.length ?? 0) + (value?.length ?? 0);
  });
  return batch;
}

/** A double of a source: one topic, `t`, delivered one batch per poll. It notes each request. */
export function memorySource(records: TestRecord[], { batchSize = 1000, pick = () => 0 }: Delivery = {}) {
  const requests: ReadRequest[] = [];
  const partitions = [...new Set([0, ...records.map(({ partition = 0 }) => partition)])].sort();
  const open = (): TopicRead => {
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
        const batch = batchOf(queue.id, queue.next, queue.all.slice(queue.next, queue.next + batchSize));
        queue.next += batch.count;
        batch.atEnd = queue.next === queue.all.length;
        if (batch.atEnd) queues = queues.filter((other) => other !== queue);
        return [batch];
      },
      fraction: () => (queues.length > 0 ? 0 : 1),
      estimatedBytes: () => records.length * 1000,
      again: async () => open(),
      describePosition: (partition, offset) => `t, partition ${partition}, offset ${offset}`,
    };
  };
  const source: Source = {
    listTopics: async () => [{ name: 't', partitions: partitions.length, internal: false }],
    async read(request) {
      requests.push(request);
      return open();
    },
    close: async () => {},
  };
  return { source, requests };
}
