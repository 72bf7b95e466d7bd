import { counted } from '../../../shared/wording.ts';
import { refuseLargeRead } from '../../sources/large-read.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import { readAhead } from './read-ahead.ts';
import { maxOffset, type PartitionSpan } from './span.ts';
import type { TopicClient } from './topic-client.ts';

/** What is known of the end of one partition, newest record first. */
interface Tail {
  readonly span: PartitionSpan;
  /** Every record from here to the span's end is listed. */
  scannedFrom: bigint;
  /** How far each record lies before the span's end. */
  readonly distances: number[];
  /** The earliest timestamp among each record and those after it. It never rises, even where timestamps do. */
  readonly ranks: number[];
  /** The records themselves, oldest first. */
  batches: RecordBatch[];
}

/** The records that are ranked are kept for the read, unless they outgrow this and have to be fetched again. */
const MAX_KEPT_BYTES = 256 * 1024 * 1024;

interface Search {
  readonly topic: TopicClient;
  readonly count: number;
  readonly askAboveBytes: number | undefined;
  fetchedBytes: number;
}

/**
 * Narrows the spans to the `count` records that one gets by walking back from their ends, always taking the latest of
 * the partitions' last records. Offsets cannot tell: compaction, markers and aborted records leave gaps in them.
 */
export async function narrowToNewest(
  topic: TopicClient,
  spans: readonly PartitionSpan[],
  count: number,
  askAboveBytes: number | undefined,
): Promise<PartitionSpan[]> {
  if (spans.reduce((sum, { start, end }) => sum + Number(end - start), 0) <= count) return [...spans];

  const tails = spans.map((span): Tail => ({ span, scannedFrom: span.end, distances: [], ranks: [], batches: [] }));
  const filled = spans.filter(({ start, end }) => start < end).length;
  // A little over an even share, so that one round is usually enough.
  let step = BigInt(Math.min(count, Math.ceil((count / filled) * 1.25) + 16));
  const search: Search = { topic, count, askAboveBytes, fetchedBytes: 0 };
  for (;;) {
    const taken = shareOut(tails, count);
    // A tail that was taken whole may have more to give.
    const short = tails.filter(
      (tail) => taken(tail) === tail.ranks.length && taken(tail) < count && tail.scannedFrom > tail.span.start,
    );
    if (short.length === 0) {
      return tails.map((tail) => ({
        ...tail.span,
        start: tail.span.end - BigInt(tail.distances[taken(tail) - 1] ?? 0),
        fetched: search.fetchedBytes <= MAX_KEPT_BYTES ? tail.batches : undefined,
      }));
    }
    await extend(search, short, step);
    step *= 2n;
  }
}

/** How many records of each tail are among the newest `count` of them all. Later partitions win ties. */
function shareOut(tails: readonly Tail[], count: number): (tail: Tail) => number {
  const ranks = Float64Array.from(tails.flatMap((tail) => tail.ranks)).sort();
  const threshold = ranks[ranks.length - count] ?? Number.NEGATIVE_INFINITY;
  let ties = count - (ranks.length - ranks.lastIndexOf(threshold) - 1);
  const taken = new Map<Tail, number>();
  for (const tail of tails.toReversed()) {
    const newer = tail.ranks.findLastIndex((rank) => rank > threshold) + 1;
    const tied = Math.min(ties, tail.ranks.findLastIndex((rank) => rank >= threshold) + 1 - newer);
    ties -= tied;
    taken.set(tail, newer + tied);
  }
  return (tail) => taken.get(tail) ?? 0;
}

/** Lists the records of `step` more offsets in each tail. */
async function extend(search: Search, tails: readonly Tail[], step: bigint): Promise<void> {
  const scans = tails.map((tail) => ({
    ...tail.span,
    tail,
    start: maxOffset(tail.span.start, tail.scannedFrom - step),
    end: tail.scannedFrom,
    distances: [] as number[],
    timestamps: [] as number[],
    batches: [] as RecordBatch[],
  }));
  const byPartition = new Map(scans.map((scan) => [scan.partition, scan]));
  let judged = false;
  await readAhead(search.topic, scans, `Finding the newest ${counted(search.count, 'record')}`, (batch, read) => {
    const scan = byPartition.get(batch.partition);
    if (!scan || batch.count === 0) return;
    if (!judged) refuseLargeRead(search.fetchedBytes + read.estimatedBytes(), search.askAboveBytes);
    judged = true;
    for (let index = 0; index < batch.count; index++) {
      scan.distances.push(Number(scan.tail.span.end - batch.offset(index)));
      scan.timestamps.push(batch.timestamp(index));
    }
    search.fetchedBytes += batch.bytes.length;
    if (search.fetchedBytes <= MAX_KEPT_BYTES) scan.batches.push(batch);
    else batch.release?.();
  });

  for (const { tail, start, distances, timestamps, batches } of scans) {
    tail.scannedFrom = start;
    tail.batches = [...batches, ...tail.batches];
    for (const distance of distances.reverse()) tail.distances.push(distance);
    for (const time of timestamps.reverse()) tail.ranks.push(Math.min(time, tail.ranks.at(-1) ?? time));
  }
}
