import { setImmediate, setTimeout } from 'node:timers/promises';
import { assertNever } from '../../shared/errors.ts';
import type { ReadRange } from '../../shared/range.ts';
import { choosePartitions } from '../sources/lookup.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { ReadRequest, Timeline, TopicRead } from '../sources/source.ts';
import { generateBatch, MAX_LAG, MINUTE, offsetAt } from './timeline.ts';
import type { SandboxTopic } from './topic.ts';

export const HISTORY = 60 * MINUTE;
const LIVE_TICK_MS = 100;

interface Cursor {
  readonly partition: number;
  readonly start: number;
  /** As it stood when the read started. */
  readonly end: number;
  next: number;
  finished: boolean;
}

export function readSandboxTopic(
  topic: SandboxTopic,
  request: ReadRequest,
  clock: () => number,
  signal: AbortSignal,
  startedAt = clock(),
): TopicRead {
  const cursors = placeCursors(topic, request, startedAt);
  const live = request.range.to.kind === 'live';
  let idle = false;

  function advance(cursor: Cursor, now: number): RecordBatch {
    const end = live ? offsetAt(topic, cursor.partition, now) : cursor.end;
    const batch = generateBatch(topic, cursor.partition, cursor.next, end);
    cursor.next += batch.count;
    batch.atEnd = cursor.next >= end;
    cursor.finished = batch.atEnd && !live;
    return batch;
  }

  return {
    partitions: cursors.map((cursor) => cursor.partition),
    timestamped: true,
    valueFormat: 'JSON',
    async poll(paused) {
      const open = cursors.filter((cursor) => !cursor.finished);
      if (open.length === 0) return undefined;
      // Nothing here does I/O, so without a turn of the event loop a request to stop would never be heard.
      await (idle ? setTimeout(LIVE_TICK_MS, undefined, { signal }) : setImmediate(undefined, { signal }));
      const now = clock();
      const batches = open.filter((cursor) => !paused.has(cursor.partition)).map((cursor) => advance(cursor, now));
      idle = live ? batches.every((batch) => batch.atEnd) : batches.length === 0;
      return batches;
    },
    fraction() {
      const total = cursors.reduce((sum, { start, end }) => sum + end - start, 0);
      const delivered = cursors.reduce((sum, { start, end, next }) => sum + Math.min(next, end) - start, 0);
      return total === 0 ? 1 : delivered / total;
    },
    states: () =>
      cursors.map(({ partition, start, next, end }) => ({
        partition,
        start: BigInt(start),
        position: BigInt(next),
        end: BigInt(end),
        oldest: BigInt(offsetAt(topic, partition, oldestTimeAt(startedAt))),
      })),
    estimatedBytes: () => 0,
    again: async (nextSignal) => readSandboxTopic(topic, request, clock, nextSignal, startedAt),
    describePosition: (partition, offset) => `${topic.name}, partition ${partition}, offset ${offset}`,
  };
}

export function sandboxTimeline(topic: SandboxTopic, wanted: readonly number[] | undefined, now: number): Timeline {
  const ends = partitionsOf(topic, wanted).map((partition) => [partition, offsetAt(topic, partition, now)] as const);
  return {
    ends: new Map(ends.map(([partition, end]) => [partition, BigInt(end)])),
    async firstAt(time) {
      const from = Math.max(time, oldestTimeAt(now));
      const found = ends.flatMap(([partition, end]) => {
        const offset = offsetAt(topic, partition, Math.min(from, now));
        if (offset >= end) return [];
        // Records are found by their arrival, which a timestamp may lag.
        const stamped = generateBatch(topic, partition, offset, offset + 1).timestamp(0);
        return [[partition, { offset: BigInt(offset), time: Math.max(stamped, from) }] as const];
      });
      return new Map(found);
    },
  };
}

function oldestTimeAt(now: number): number {
  return Math.floor((now - HISTORY) / MINUTE) * MINUTE;
}

function partitionsOf(topic: SandboxTopic, wanted: readonly number[] | undefined): number[] {
  const all = Array.from({ length: topic.partitions }, (_, partition) => partition);
  return choosePartitions(topic.name, all, wanted);
}

function placeCursors(topic: SandboxTopic, { range, listener }: ReadRequest, now: number): Cursor[] {
  const oldestTime = oldestTimeAt(now);
  const latestFirst = partitionsOf(topic, range.partitions)
    .map((partition) => ({ partition, end: endOffset(topic, partition, range, now) }))
    .sort((a, b) => b.end - a.end || b.partition - a.partition);

  const { from } = range;
  function wantedStart(partition: number, end: number, rank: number): number {
    switch (from.kind) {
      case 'start':
        return 0;
      case 'end':
        return offsetAt(topic, partition, now);
      case 'newest':
        // Partitions take turns, so a remainder goes to those whose turn came last.
        return end - Math.ceil((from.count - rank) / latestFirst.length);
      case 'last':
        return offsetAt(topic, partition, Math.max(now - from.millis, oldestTime));
      case 'time':
        return offsetAt(topic, partition, Math.max(from.time, oldestTime));
      case 'offset':
        return Number(from.offset);
      default:
        return assertNever(from);
    }
  }

  const cursors = latestFirst.map(({ partition, end }, rank) => {
    const wanted = wantedStart(partition, end, rank);
    const start = Math.max(wanted, offsetAt(topic, partition, oldestTime));
    if (from.kind === 'offset' && start > wanted) {
      listener?.notice(`The Sandbox keeps an hour of ${topic.name}, which starts after offset ${from.offset}.`);
    }
    return { partition, start, end: Math.max(start, end), next: start, finished: false };
  });
  return cursors.sort((a, b) => a.partition - b.partition);
}

function endOffset(topic: SandboxTopic, partition: number, { from, to }: ReadRange, now: number): number {
  // Records that lag may still belong before a time, but most of those around them would use up a count for nothing.
  const lag = from.kind === 'newest' ? 0 : MAX_LAG;
  const end = offsetAt(topic, partition, to.kind === 'time' ? Math.min(now, to.time + lag) : now);
  return to.kind === 'offset' ? Math.min(end, Number(to.offset)) : end;
}
