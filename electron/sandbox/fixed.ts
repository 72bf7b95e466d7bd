import { setTimeout } from 'node:timers/promises';
import { assertNever } from '../../shared/errors.ts';
import { MOVIES_RECORDS } from '../../shared/movies-example.ts';
import type { ReadRange } from '../../shared/range.ts';
import { batchOf } from '../sources/batch-of.ts';
import { choosePartitions } from '../sources/lookup.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { ReadRequest, TopicRead } from '../sources/source.ts';

const IDLE_MS = 500;

/** One partition, in order of time, to which nothing is ever added. */
interface FixedTopic {
  readonly name: string;
  readonly partitions: 1;
  readonly records: readonly { readonly key: string; readonly value: object; readonly timestamp: number }[];
}

export const FIXED_TOPICS: readonly FixedTopic[] = [...new Set(MOVIES_RECORDS.map(({ topic }) => topic))].map(
  (name) => ({
    name,
    partitions: 1,
    records: MOVIES_RECORDS.filter(({ topic }) => topic === name),
  }),
);

function offsetsOf({ records }: FixedTopic, { from, to }: ReadRange, now: number): [start: number, end: number] {
  const offsetAt = (time: number): number => records.filter(({ timestamp }) => timestamp < time).length;
  const end =
    to.kind === 'time'
      ? offsetAt(to.time)
      : to.kind === 'offset'
        ? Math.min(Number(to.offset), records.length)
        : records.length;
  switch (from.kind) {
    case 'start':
      return [0, end];
    case 'end':
      return [end, end];
    case 'newest':
      return [Math.max(0, end - from.count), end];
    case 'last':
      return [offsetAt(now - from.millis), end];
    case 'time':
      return [offsetAt(from.time), end];
    case 'offset':
      return [Number(from.offset), end];
    default:
      return assertNever(from);
  }
}

function batchIn({ records }: FixedTopic, start: number, end: number): RecordBatch {
  const chosen = records
    .slice(start, end)
    .map(({ key, value, timestamp }) => ({
      key: Buffer.from(key),
      value: Buffer.from(JSON.stringify(value)),
      timestamp,
    }));
  return Object.assign(batchOf(0, BigInt(start), chosen), { atEnd: true });
}

export function readFixedTopic(topic: FixedTopic, request: ReadRequest, now: number, signal: AbortSignal): TopicRead {
  const { range } = request;
  const partitions = choosePartitions(topic.name, [0], range.partitions);
  let delivered = partitions.length === 0;
  return {
    partitions,
    timestamped: true,
    valueFormat: 'JSON',
    async poll() {
      signal.throwIfAborted();
      if (delivered) return range.to.kind === 'live' ? setTimeout(IDLE_MS, [], { signal }) : undefined;
      delivered = true;
      return [batchIn(topic, ...offsetsOf(topic, range, now))];
    },
    fraction: () => (delivered ? 1 : 0),
    estimatedBytes: () => 0,
    again: async (nextSignal) => readFixedTopic(topic, request, now, nextSignal),
    describePosition: (partition, offset) => `${topic.name}, partition ${partition}, offset ${offset}`,
  };
}
