import { counted, groupDigits } from '../../../shared/wording.ts';
import type { ReadListener } from '../../sources/source.ts';
import { KafkaRead } from './kafka-read.ts';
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
}

const NONE_PAUSED: ReadonlySet<number> = new Set();
/** A search that ends sooner says nothing. */
const PROGRESS_MILLIS = 1000;

/** The search downloads the records that it ranks, so a long one says how far it is and what it costs. */
class SearchProgress {
  private readonly listener: ReadListener | undefined;
  private readonly count: number;
  private dueAt = performance.now() + PROGRESS_MILLIS;
  private told = false;

  constructor(listener: ReadListener | undefined, count: number) {
    this.listener = listener;
    this.count = count;
  }

  update(read: KafkaRead): void {
    if (performance.now() < this.dueAt) return;
    this.dueAt = performance.now() + PROGRESS_MILLIS;
    this.told = true;
    const share = `${Math.floor(read.fraction() * 100)}% of about ${groupDigits(Math.ceil(read.estimatedBytes() / 1e6))} MB`;
    this.listener?.waiting(`Finding the newest ${counted(this.count, 'record')}: ${share}.`);
  }

  end(): void {
    if (this.told) this.listener?.waiting(undefined);
  }
}

/**
 * Narrows the spans to the `count` records that one gets by walking back from their ends, always taking the latest of
 * the partitions' last records. Offsets cannot tell: compaction, markers and aborted records leave gaps in them.
 */
export async function narrowToNewest(
  topic: TopicClient,
  spans: readonly PartitionSpan[],
  count: number,
): Promise<PartitionSpan[]> {
  if (spans.reduce((sum, { start, end }) => sum + Number(end - start), 0) <= count) return [...spans];

  const tails = spans.map((span): Tail => ({ span, scannedFrom: span.end, distances: [], ranks: [] }));
  const filled = spans.filter(({ start, end }) => start < end).length;
  // A little over an even share, so that one round is usually enough.
  let step = BigInt(Math.min(count, Math.ceil((count / filled) * 1.25) + 16));
  const progress = new SearchProgress(topic.context.listener, count);
  for (;;) {
    const taken = shareOut(tails, count);
    // A tail that was taken whole may have more to give.
    const short = tails.filter(
      (tail) => taken(tail) === tail.ranks.length && taken(tail) < count && tail.scannedFrom > tail.span.start,
    );
    if (short.length === 0) {
      progress.end();
      return tails.map((tail) => ({
        ...tail.span,
        start: tail.span.end - BigInt(tail.distances[taken(tail) - 1] ?? 0),
      }));
    }
    await extend(topic, short, step, progress);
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
async function extend(
  topic: TopicClient,
  tails: readonly Tail[],
  step: bigint,
  progress: SearchProgress,
): Promise<void> {
  const scans = tails.map((tail) => ({
    tail,
    partition: tail.span.partition,
    start: maxOffset(tail.span.start, tail.scannedFrom - step),
    end: tail.scannedFrom,
    distances: [] as number[],
    timestamps: [] as number[],
  }));
  const byPartition = new Map(scans.map((scan) => [scan.partition, scan]));
  const read = new KafkaRead(topic, { spans: scans });
  for (let batches = await read.poll(NONE_PAUSED); batches; batches = await read.poll(NONE_PAUSED)) {
    if (batches.length > 0) progress.update(read);
    for (const batch of batches) {
      const scan = byPartition.get(batch.partition);
      for (let index = 0; scan && index < batch.count; index++) {
        scan.distances.push(Number(scan.tail.span.end - batch.offset(index)));
        scan.timestamps.push(batch.timestamp(index));
      }
    }
  }

  for (const { tail, start, distances, timestamps } of scans) {
    tail.scannedFrom = start;
    for (const distance of distances.reverse()) tail.distances.push(distance);
    for (const time of timestamps.reverse()) tail.ranks.push(Math.min(time, tail.ranks.at(-1) ?? time));
  }
}
