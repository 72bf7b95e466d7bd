import { groupBy, type Some } from '../../system/collections.ts';
import type { Broker } from '../client/cluster.ts';
import { NO_ERROR, partitionFailure, TransientError } from '../client/failures.ts';
import { type FetchedPartition, fetchRequest, type Isolation } from '../client/requests.ts';
import { minOffset } from '../read/span.ts';
import { loadCodecs } from '../records/codecs.ts';
import { Damage } from '../records/layout.ts';
import { survey } from '../records/survey.ts';
import { Walker } from '../records/walker.ts';
import type { AdminContext } from './context.ts';
import { asProblem } from './failures.ts';
import { inLanes } from './lanes.ts';
import type { Log } from './logs.ts';

/** A gap of up to this many offsets is counted record by record. A longer one is searched for its first record. */
export const SMALL_GAP = 1000n;
const BYTES_PER_LOOK = 2 * 1024 * 1024;
const FETCHES_PER_LOOK = 200;
const FIRST_FETCH_BYTES = 16 * 1024;
const SLICE_BYTES = 1024 * 1024;
/** Compaction may thin out what was counted. */
const KEEP_MILLIS = 10 * 60_000;
const MAX_KEPT = 100_000;

/** The offsets from a group's position up to the end of its partition. */
export interface Gap {
  readonly log: Log;
  readonly from: bigint;
  readonly to: bigint;
  readonly isolation: Isolation;
}

/** What has been seen of a gap, from its start up to `scannedTo`. */
export interface Scan {
  scannedTo: bigint;
  records: number;
  firstRecord?: bigint;
}

interface KeptScan extends Scan {
  readonly startedAt: number;
  fetchBytes: number;
  /** Set where asking again would not help, as without the right to read. */
  abandoned?: true;
}

interface Job {
  readonly gap: Gap;
  readonly scan: KeptScan;
}

/**
 * Counts the records in gaps, as markers, aborted records and compaction take offsets too. Each look fetches a bounded
 * amount, and the next goes on where it stopped.
 */
export class GapScanner {
  private readonly bytesPerLook: number;
  /** The oldest first. */
  private readonly kept = new Map<string, KeptScan>();
  /** Two looks at once would count the same records twice. */
  private turn: Promise<unknown> = Promise.resolve();

  constructor(maxBytesPerSecond = BYTES_PER_LOOK) {
    this.bytesPerLook = Math.min(BYTES_PER_LOOK, maxBytesPerSecond);
  }

  scan(context: AdminContext, clusterId: string | null, gaps: readonly Gap[]): Promise<Map<Gap, Scan>> {
    const scans = this.turn.then(async () => {
      const now = Date.now();
      this.forgetOld(now);
      const jobs = gaps.map((gap) => ({ gap, scan: this.scanOf(clusterId, gap, now) }));
      await this.advance(context, [...new Map(jobs.map((job) => [job.scan, job])).values()]);
      return new Map(jobs.map(({ gap, scan }) => [gap, { ...scan }]));
    });
    this.turn = scans.catch(() => {});
    return scans;
  }

  private forgetOld(now: number): void {
    for (const [key, { startedAt }] of this.kept) {
      if (this.kept.size <= MAX_KEPT && now - startedAt < KEEP_MILLIS) return;
      this.kept.delete(key);
    }
  }

  private scanOf(clusterId: string | null, { log, from, to, isolation }: Gap, now: number): KeptScan {
    const key = `${clusterId} ${log.topic} ${log.partition} ${from} ${isolation}`;
    const earlier = this.kept.get(key);
    // A log that has become shorter is another log.
    if (earlier && earlier.scannedTo <= to) return earlier;
    const scan: KeptScan = { scannedTo: from, records: 0, startedAt: now, fetchBytes: FIRST_FETCH_BYTES };
    this.kept.delete(key);
    if (from < to) this.kept.set(key, scan);
    return scan;
  }

  private async advance({ cluster, signal }: AdminContext, jobs: Job[]): Promise<void> {
    let bytesLeft = this.bytesPerLook;
    let fetchesLeft = FETCHES_PER_LOOK;
    const failed = new Set<Job | Broker | undefined>();
    const canFetch = (): boolean => bytesLeft > 0 && fetchesLeft > 0;

    async function fetchFor(batch: Some<Job>): Promise<void> {
      const { log, isolation } = batch[0].gap;
      const { leader } = log;
      if (!leader) return void failed.add(leader);
      if (!canFetch() || failed.has(leader)) return;
      fetchesLeft--;
      const partitions = batch.map(({ gap, scan }) => ({
        partition: gap.log.partition,
        fetchOffset: scan.scannedTo,
        maxBytes: scan.fetchBytes,
      }));
      const request = fetchRequest({ topic: log.topic, partitions, maxBytes: bytesLeft, maxWaitTime: 0, isolation });
      const reply = await cluster.send(leader, request, signal).catch((error: unknown) => void asProblem(error));
      // A throttled reply has no partitions.
      if (!reply?.partitions.length) return void failed.add(leader);
      bytesLeft -= reply.size;
      const fetched = new Map(reply.partitions.map((each) => [each.partition, each]));
      for (const job of batch) {
        const answer = fetched.get(job.gap.log.partition);
        if (!answer || !(await count(job, answer, job === batch[0]))) failed.add(job);
      }
    }

    let open = jobs.filter(isOpen).sort(byUrgency);
    while (open.length > 0 && canFetch()) {
      // A fetch is for one topic and leader, and names a partition once.
      const nearest = [...groupBy(open, ({ gap }) => gap.log).values()].map(([job]) => job);
      const batches = groupBy(
        nearest,
        ({ gap: { log, isolation } }) => `${log.topic} ${log.leader?.nodeId} ${isolation}`,
      );
      await inLanes([...batches.values()], fetchFor);
      open = open.filter((job) => isOpen(job) && !failed.has(job) && !failed.has(job.gap.log.leader));
    }
  }
}

/** A position that was there at an earlier look may be stuck, and a small gap may hold no record at all. */
function byUrgency(a: Job, b: Job): number {
  return a.scan.startedAt - b.scan.startedAt || Number(a.gap.to - a.gap.from - (b.gap.to - b.gap.from));
}

function isOpen({ gap, scan }: Job): boolean {
  if (scan.abandoned || scan.scannedTo >= gap.to) return false;
  return gap.to - gap.from <= SMALL_GAP || scan.firstRecord === undefined;
}

/** False if the job should rest for this look. Only the `leading` partition of a fetch is sure to get a whole batch. */
async function count({ gap, scan }: Job, fetched: FetchedPartition, leading: boolean): Promise<boolean> {
  const { topic, partition } = gap.log;
  try {
    if (fetched.errorCode !== NO_ERROR) throw partitionFailure(fetched.errorCode, topic, partition);
    scan.fetchBytes = Math.min(scan.fetchBytes * 4, BYTES_PER_LOOK);
    const surveyed = survey(fetched.records);
    if (!surveyed) return !leading;
    await loadCodecs(surveyed.codecs);
    const { entries, nextOffset } = surveyed;
    const walker = new Walker({ partition, entries, aborted: fetched.aborted, from: scan.scannedTo, to: gap.to });
    let { records, firstRecord } = scan;
    while (walker.bytesLeft > 0) {
      const batch = walker.next(SLICE_BYTES);
      if (batch.count > 0) firstRecord ??= batch.offset(0);
      records += batch.count;
    }
    if (nextOffset <= scan.scannedTo) return false;
    Object.assign(scan, { records, firstRecord, scannedTo: minOffset(nextOffset, gap.to) });
    return true;
  } catch (error) {
    if (error instanceof Damage || !(asProblem(error) instanceof TransientError)) scan.abandoned = true;
    return false;
  }
}
