import { setTimeout as sleep } from 'node:timers/promises';
import { assertNever } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import { choosePartitions } from '../sources/lookup.ts';
import { asBuffer, unpackRecords } from '../sources/packed-records.ts';
import { ABSENT, RecordBatch } from '../sources/record-batch.ts';
import type { Source, TopicRead } from '../sources/source.ts';
import type { WrittenTopics } from './written-store.ts';

const LIVE_TICK_MS = 100;

interface Plan {
  readonly topic: string;
  readonly start: number;
  /** As it stood when the read started. */
  readonly end: number;
  readonly live: boolean;
}

export function createWrittenSource(written: WrittenTopics): Source {
  return {
    listTopics: async () => (await written.names()).map((name) => ({ name, partitions: 1, internal: false })),
    async read({ topic, range }, signal) {
      choosePartitions(topic, [0], range.partitions);
      return read(written, await planRead(written, topic, range), signal);
    },
    async timeline(topic, partitions) {
      choosePartitions(topic, [0], partitions);
      const end = await written.offsetAt(topic);
      return {
        ends: new Map([[0, BigInt(end)]]),
        async firstAt(time) {
          const offset = await written.offsetAt(topic, time);
          if (offset >= end) return new Map();
          const { bytes, first } = await written.fetch(topic, offset);
          const found = toBatch(asBuffer(bytes), first, offset, offset + 1);
          return new Map([[0, { offset: BigInt(offset), time: found.timestamp(0) }]]);
        },
      };
    },
    close: async () => {},
  };
}

async function planRead(written: WrittenTopics, topic: string, { from, to }: ReadRange): Promise<Plan> {
  // Timestamps may go backwards, so a time ends a read early only where records are counted back from it.
  const present = await written.offsetAt(topic, from.kind === 'newest' && to.kind === 'time' ? to.time : undefined);
  const end = to.kind === 'offset' ? Math.min(present, Number(to.offset)) : present;
  async function findStart(): Promise<number> {
    switch (from.kind) {
      case 'start':
        return 0;
      case 'end':
        return present;
      case 'newest':
        return Math.max(0, end - from.count);
      case 'last':
        return written.offsetAt(topic, Date.now() - from.millis);
      case 'time':
        return written.offsetAt(topic, from.time);
      case 'offset':
        return Number(from.offset);
      default:
        return assertNever(from);
    }
  }
  return { topic, start: await findStart(), end, live: to.kind === 'live' };
}

function read(written: WrittenTopics, plan: Plan, signal: AbortSignal): TopicRead {
  const { topic, start, live } = plan;
  let next = start;
  let atEnd = false;
  return {
    partitions: [0],
    timestamped: true,
    async poll(paused) {
      if (atEnd && !live) return undefined;
      await sleep(atEnd || paused.has(0) ? LIVE_TICK_MS : 0, undefined, { signal });
      if (paused.has(0)) return [];
      const fetched = await written.fetch(topic, next);
      const end = live ? fetched.end : plan.end;
      const batch = toBatch(asBuffer(fetched.bytes), fetched.first, next, end);
      next += batch.count;
      atEnd = next >= end;
      batch.atEnd = atEnd;
      return [batch];
    },
    fraction: () => (next >= plan.end ? 1 : (next - start) / (plan.end - start)),
    states: () => [
      {
        partition: 0,
        start: BigInt(start),
        position: BigInt(next),
        end: BigInt(Math.max(start, plan.end)),
        oldest: 0n,
      },
    ],
    estimatedBytes: () => 0,
    again: async (nextSignal) => read(written, plan, nextSignal),
    describePosition: (_, offset) => `${topic}, offset ${offset}`,
  };
}

/** The records from offset `start` up to `end`, out of packed ones that begin at `first`. */
function toBatch(bytes: Buffer, first: number, start: number, end: number): RecordBatch {
  const records = unpackRecords(bytes).slice(start - first, Math.max(start, end) - first);
  const batch = new RecordBatch(0, bytes, BigInt(start), records.length, (_, index) => [
    ...(records[index]?.headers ?? []),
  ]);
  batch.namesSchemas = records.some(({ headers }) => headers?.length);
  const startOf = (field: Buffer | null): number => (field ? field.byteOffset - bytes.byteOffset : 0);
  records.forEach(({ timestamp, key, value }, index) => {
    batch.add(index, timestamp, startOf(key), key?.length ?? ABSENT, startOf(value), value?.length ?? ABSENT, index);
  });
  return batch;
}
