import type { RiffleError } from '../../../shared/errors.ts';
import { MAX_OFFSET, type ReadRange } from '../../../shared/range.ts';
import { choosePartitions } from '../../sources/lookup.ts';
import type { ReadRequest } from '../../sources/source.ts';
import type { Isolation } from '../client/requests.ts';
import { Outcomes } from '../records/outcomes.ts';
import { narrowToNewest } from './newest.ts';
import { readAhead } from './read-ahead.ts';
import { describeSpans, maxOffset, minOffset, type PartitionSpan, type ReadPlan } from './span.ts';
import { EARLIEST, LATEST, type TopicClient } from './topic-client.ts';

/** All that a read may see of a partition, and the end of its log, which an open transaction puts further on. */
interface Extent extends PartitionSpan {
  readonly highWatermark: bigint;
}

interface Extents {
  readonly extents: readonly Extent[];
  readonly problems: ReadonlyMap<number, RiffleError>;
}

/** Turns a range, and what a query rules out within it, into offsets. */
export async function planRead(topic: TopicClient, request: ReadRequest): Promise<ReadPlan> {
  const { range } = request;
  const inRange = choosePartitions(topic.context.name, topic.partitions, range.partitions);
  // Which records are the newest depends on the range alone: a query's conditions only filter them.
  const partitions = range.from.kind === 'newest' ? inRange : inRange.filter(soughtBy(request));
  return planWithin(topic, request, await topic.persist(() => findExtents(topic, request, partitions)));
}

function soughtBy({ seek }: ReadRequest): (partition: number) => boolean {
  const sought = seek?.partitions && new Set(seek.partitions);
  return (partition) => sought?.has(partition) ?? true;
}

async function planWithin(topic: TopicClient, request: ReadRequest, { extents, problems }: Extents): Promise<ReadPlan> {
  const { range, seek = {} } = request;
  const { from, to } = range;
  const isSought = soughtBy(request);
  const rangeFrom = from.kind === 'offset' ? BigInt(from.offset) : 0n;
  const rangeTo = to.kind === 'offset' ? BigInt(to.offset) : MAX_OFFSET;
  let spans = extents.map((extent) => clip(extent, from.kind === 'end' ? MAX_OFFSET : 0n, rangeTo));
  if (from.kind === 'newest') {
    if (to.kind === 'time') spans = await cutAtTime(topic, spans, to.time, 'end');
    spans = await narrowToNewest(topic, spans, from.count, request.askAboveBytes);
  }

  const fromOffset = maxOffset(rangeFrom, seek.fromOffset ?? 0n);
  const toOffset = minOffset(rangeTo, seek.toOffset ?? MAX_OFFSET);
  spans = spans
    .filter(({ partition }) => isSought(partition))
    .map((span) => clip(span, maxOffset(fromOffset, seek.fromOffsets?.get(span.partition) ?? 0n), toOffset));
  const fromTime = Math.max(startTime(from), seek.fromTime ?? 0);
  // Records without a timestamp, or with one before 1970, are found only by reading from the start.
  if (fromTime > 0) spans = await cutAtTime(topic, spans, fromTime, 'start');

  const read = extents.filter(({ partition }) => isSought(partition));
  if (from.kind === 'offset') noticeDeleted(topic, read, fromOffset, toOffset);
  const held = findHeldBack(topic, read, toOffset, to.kind === 'live');
  spans = spans.map((span) => ({ ...span, heldBackTo: held.get(span.partition) }));
  await learnOutcomes(topic, spans, read);

  const plan = async (late: readonly number[]): Promise<ReadPlan> =>
    planWithin(topic, request, await findExtents(topic, request, late));
  const unreached = problems.size > 0 ? { problems, plan } : undefined;
  if (to.kind !== 'live') return { spans, unreached };
  const spanOf = (partition: number): PartitionSpan | undefined =>
    range.partitions || !isSought(partition)
      ? undefined
      : { partition, start: 0n, end: 0n, outcomes: request.uncommitted ? new Outcomes(0n) : undefined };
  return { spans, unreached, live: { from: fromOffset, to: toOffset, spanOf } };
}

async function findExtents(topic: TopicClient, request: ReadRequest, partitions: readonly number[]): Promise<Extents> {
  const problems = new Map<number, RiffleError>();
  const lookUp = (time: number, isolation: Isolation): Promise<(partition: number) => bigint> =>
    topic.offsets(partitions, time, isolation, topic.context.signal, request.partial ? problems : undefined);
  // In this order, so that records which arrive meanwhile do not look like an open transaction.
  const earliest = await lookUp(EARLIEST, 'committed');
  const highWatermark = await lookUp(LATEST, 'uncommitted');
  const stable = await lookUp(LATEST, 'committed');
  const extents = partitions
    .filter((partition) => !problems.has(partition))
    .map((partition): Extent => {
      const start = earliest(partition);
      const end = maxOffset(start, stable(partition));
      const extent = { partition, start, end, oldest: start, highWatermark: highWatermark(partition) };
      return request.uncommitted
        ? { ...extent, end: maxOffset(end, extent.highWatermark), outcomes: new Outcomes(end) }
        : extent;
    });
  return { extents, problems };
}

/** Reads ahead what lies past an open transaction, since a record's marker may come long after it. */
async function learnOutcomes(
  topic: TopicClient,
  spans: readonly PartitionSpan[],
  extents: readonly Extent[],
): Promise<void> {
  const ends = new Map(extents.map(({ partition, end }) => [partition, end]));
  const ahead = spans.flatMap(({ partition, start, end, outcomes, fetched }) => {
    const unstable = outcomes && maxOffset(start, outcomes.stableEnd);
    if (unstable === undefined || unstable >= end) return [];
    return { partition, start: fetched ? end : unstable, end: ends.get(partition) ?? end, outcomes };
  });
  await readAhead(topic, ahead, 'Finding how transactions ended', (batch) => batch.release?.());
}

function clip(span: PartitionSpan, from: bigint, to: bigint): PartitionSpan {
  const end = minOffset(span.end, to);
  return { ...span, start: minOffset(maxOffset(span.start, from), end), end };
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
  const isolation = spans[0]?.outcomes ? 'uncommitted' : 'committed';
  const offsetOf = await topic.persist(() => topic.offsets(partitions, target, isolation, topic.context.signal));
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

/** Tells of the offsets that open transactions keep from the read, and gives where they end in each partition. */
function findHeldBack(topic: TopicClient, extents: readonly Extent[], to: bigint, live: boolean): Map<number, bigint> {
  const held = extents.map(({ partition, end, highWatermark }) => ({
    partition,
    start: end,
    end: minOffset(highWatermark, to),
  }));
  const outcome = live ? 'They will be read once it ends.' : 'They are not in this result.';
  const { name } = topic.context;
  notice(topic, held, (where) => `An open transaction holds back records of "${name}": ${where}. ${outcome}`);
  return new Map(held.filter(({ start, end }) => start < end).map(({ partition, end }) => [partition, end]));
}

/** Gives one notice for all the spans that are not empty. */
function notice(topic: TopicClient, spans: readonly PartitionSpan[], sentence: (where: string) => string): void {
  const affected = spans.filter(({ start, end }) => start < end);
  if (affected.length > 0) topic.context.listener?.notice(sentence(describeSpans(affected)));
}
