import type { Volume } from '../../shared/browse.ts';
import type { Timeline } from '../sources/source.ts';

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const HOUR = 60 * MINUTE;
const DAY = 24 * HOUR;
const ROUND_WIDTHS = [
  ...[1, 2, 5, 10, 20, 50, 100, 200, 500],
  ...[SECOND, MINUTE].flatMap((unit) => [1, 2, 5, 10, 15, 30].map((count) => count * unit)),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 7, 14, 30, 90, 365].map((count) => count * DAY),
];
/** A request can ask each partition about one time only, so this many go at once. */
const LANES = 6;

type Found = Awaited<ReturnType<Timeline['firstAt']>>;
interface Times {
  readonly from: number;
  /** Exclusive. */
  readonly to: number;
}

function timesIn(found: Found): number[] {
  return [...found.values()].map(({ time }) => time);
}

/** The edges of at most `buckets` equal buckets that cover the times, at round moments of the local day if they can. */
function roundEdges({ from, to }: Times, buckets: number): number[] {
  const shift = new Date(from).getTimezoneOffset() * MINUTE;
  const startFor = (width: number): number => Math.floor((from - shift) / width) * width + shift;
  const round = ROUND_WIDTHS.find((width) => startFor(width) + width * buckets >= to);
  const [start, width] = round ? [startFor(round), round] : [from, Math.ceil((to - from) / buckets)];
  return Array.from({ length: Math.ceil((to - start) / width) + 1 }, (_, index) => start + index * width);
}

/** Closes in on the latest timestamp, to within a bucket. Stray records from the future do not stretch the range. */
async function findTimes(timeline: Timeline, buckets: number, now: number): Promise<Times | undefined> {
  const [oldest, future] = await Promise.all([timeline.firstAt(0), timeline.firstAt(now)]);
  if (oldest.size === 0) return undefined;
  const from = Math.min(...timesIn(oldest));
  if (from < now && future.size > 0) return { from, to: now };
  let latest = Math.max(...timesIn(oldest));
  let to = from < now ? now : latest + 365 * DAY;
  while (to - latest > Math.max(1, (latest - from) / buckets)) {
    // Mostly the end lies just after the latest record known, or just before now.
    const gap = to - latest;
    const probes = [1 / 4096, 1 / 256, 1 / 16, 1 / 2, 7 / 8, 1 - 1 / (2 * buckets)].map(
      (share) => latest + Math.min(Math.ceil(gap * share), gap - 1),
    );
    for (const [index, found] of (await Promise.all(probes.map((time) => timeline.firstAt(time)))).entries()) {
      if (found.size === 0) to = Math.min(to, probes[index]!);
      latest = Math.max(latest, ...timesIn(found));
    }
  }
  return { from, to: Math.max(to, latest + 1) };
}

/** For each time, how many offsets lie from its first record to the end. */
async function offsetsAfter(timeline: Timeline, times: readonly number[]): Promise<number[]> {
  const perLane = Math.ceil(times.length / LANES);
  const lanes = Array.from({ length: LANES }, async (_, lane) => {
    const counts: number[] = [];
    let found: Found | undefined;
    for (const time of times.slice(lane * perLane, (lane + 1) * perLane)) {
      // The last answer holds for as long as none of its records is earlier.
      if (!found || timesIn(found).some((each) => each < time)) found = await timeline.firstAt(Math.max(time, 0));
      let count = 0;
      for (const [partition, { offset }] of found) count += Math.max(0, Number(timeline.ends.get(partition)! - offset));
      counts.push(count);
    }
    return counts;
  });
  return (await Promise.all(lanes)).flat();
}

/**
 * Counts offsets between the first records at or after each edge. So a record whose timestamp goes backwards counts
 * with those around it, and no count is ever negative. Without `times`, the last bucket takes all that follows.
 */
export async function findVolume(
  timeline: Timeline | undefined,
  { times, buckets }: { readonly times?: Times; readonly buckets: number },
  now = Date.now(),
): Promise<Volume> {
  const covered = timeline && (times ?? (await findTimes(timeline, buckets, now)));
  if (!covered || covered.to <= covered.from) return { edges: [], counts: [] };
  const edges = roundEdges(covered, buckets);
  const after = await offsetsAfter(timeline, times ? edges : edges.slice(0, -1));
  return { edges, counts: edges.slice(1).map((_, index) => Math.max(0, after[index]! - (after[index + 1] ?? 0))) };
}
