import { MAX_OFFSET, type ReadRange } from '../../../shared/range.ts';
import { choosePartitions } from '../../sources/lookup.ts';
import type { ReadRequest } from '../../sources/source.ts';
import { narrowToNewest } from './newest.ts';
import { describeOffsets, maxOffset, minOffset, type PartitionSpan, type ReadPlan } from './span.ts';
import { EARLIEST, LATEST, type TopicClient } from './topic-client.ts';

const MAX_LISTED_PARTITIONS = 5;

/** A partition's committed records, and the end of its log, which an open transaction puts further on. */
interface Extent extends PartitionSpan {
  readonly highWatermark: bigint;
}

/** Turns a range, and what a query rules out within it, into offsets. */
export async function planRead(topic: TopicClient, { range, seek = {} }: ReadRequest): Promise<ReadPlan> {
  const { from, to } = range;
  const sought = seek.partitions && new Set(seek.partitions);
  const isSought = (partition: number): boolean => sought?.has(partition) ?? true;
  const existing = [...topic.leaders.keys()].sort((a, b) => a - b);
  const inRange = choosePartitions(topic.context.name, existing, range.partitions);
  // Which records are the newest depends on the range alone: a query's conditions only filter them.
  const extents = await findExtents(topic, from.kind === 'newest' ? inRange : inRange.filter(isSought));

  const rangeFrom = from.kind === 'offset' ? BigInt(from.offset) : 0n;
  const rangeTo = to.kind === 'offset' ? BigInt(to.offset) : MAX_OFFSET;
  let spans = extents.map((extent) => clip(extent, from.kind === 'end' ? MAX_OFFSET : 0n, rangeTo));
  if (from.kind === 'newest') {
    if (to.kind === 'time') spans = await cutAtTime(topic, spans, to.time, 'end');
    spans = await narrowToNewest(topic, spans, from.count);
  }

  const fromOffset = maxOffset(rangeFrom, seek.fromOffset ?? 0n);
  const toOffset = minOffset(rangeTo, seek.toOffset ?? MAX_OFFSET);
  spans = spans.filter(({ partition }) => isSought(partition)).map((span) => clip(span, fromOffset, toOffset));
  const fromTime = Math.max(startTime(from), seek.fromTime ?? 0);
  // Records without a timestamp, or with one before 1970, are found only by reading from the start.
  if (fromTime > 0) spans = await cutAtTime(topic, spans, fromTime, 'start');

  const read = extents.filter(({ partition }) => isSought(partition));
  if (from.kind === 'offset') noticeDeleted(topic, read, fromOffset, toOffset);
  noticeOpenTransactions(topic, read, toOffset, to.kind === 'live');

  if (to.kind !== 'live') return { spans };
  const includes = (partition: number): boolean => !range.partitions && isSought(partition);
  return { spans, live: { from: fromOffset, to: toOffset, includes } };
}

function findExtents(topic: TopicClient, partitions: readonly number[]): Promise<Extent[]> {
  const { signal } = topic.context;
  return topic.persist(async () => {
    // In this order, so that records which arrive meanwhile do not look like an open transaction.
    const earliest = await topic.offsets(partitions, EARLIEST, 'committed', signal);
    const highWatermark = await topic.offsets(partitions, LATEST, 'uncommitted', signal);
    const stable = await topic.offsets(partitions, LATEST, 'committed', signal);
    return partitions.map((partition) => ({
      partition,
      start: earliest(partition),
      end: maxOffset(earliest(partition), stable(partition)),
      highWatermark: highWatermark(partition),
    }));
  });
}

function clip({ partition, start, end }: PartitionSpan, from: bigint, to: bigint): PartitionSpan {
  const clippedEnd = minOffset(end, to);
  return { partition, start: minOffset(maxOffset(start, from), clippedEnd), end: clippedEnd };
}

function startTime(from: ReadRange['from']): number {
  if (from.kind === 'last') return Date.now() - from.millis;
  return from.kind === 'time' ? from.time : 0;
}

/** Moves one edge of each span to its first record at or after `time`. */
async function cutAtTime(
  topic: TopicClient,
  spans: readonly PartitionSpan[],
  time: number,
  edge: 'start' | 'end',
): Promise<PartitionSpan[]> {
  const partitions = spans.filter(({ start, end }) => start < end).map(({ partition }) => partition);
  const target = Math.min(Math.max(Math.floor(time), 0), Number.MAX_SAFE_INTEGER);
  const offsetOf = await topic.persist(() => topic.offsets(partitions, target, 'committed', topic.context.signal));
  return spans.map((span) => {
    const found = offsetOf(span.partition);
    const cut = found < 0n ? MAX_OFFSET : found;
    return edge === 'start' ? clip(span, cut, MAX_OFFSET) : clip(span, 0n, cut);
  });
}

function noticeDeleted(topic: TopicClient, extents: readonly Extent[], from: bigint, to: bigint): void {
  const deleted = extents.map(({ partition, start }) => ({ partition, start: from, end: minOffset(start, to) }));
  notice(topic, deleted, (where) => `Part of the range is no longer in "${topic.context.name}": ${where}.`);
}

function noticeOpenTransactions(topic: TopicClient, extents: readonly Extent[], to: bigint, live: boolean): void {
  const held = extents.map(({ partition, end, highWatermark }) => ({
    partition,
    start: end,
    end: minOffset(highWatermark, to),
  }));
  const outcome = live ? 'They will be read once it ends.' : 'They are not in this result.';
  const { name } = topic.context;
  notice(topic, held, (where) => `An open transaction holds back records of "${name}": ${where}. ${outcome}`);
}

/** Gives one notice for all the spans that are not empty. */
function notice(topic: TopicClient, spans: readonly PartitionSpan[], sentence: (where: string) => string): void {
  const affected = spans.filter(({ start, end }) => start < end);
  if (affected.length === 0) return;
  const places = affected
    .slice(0, MAX_LISTED_PARTITIONS)
    .map(({ partition, start, end }) => `partition ${partition}, ${describeOffsets(start, end)}`);
  if (affected.length > places.length) places.push(`and ${affected.length - places.length} more`);
  topic.context.listener?.notice(sentence(places.join('; ')));
}
