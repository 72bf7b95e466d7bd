import { RiffleError } from '../../../shared/errors.ts';
import { RecordBatch } from '../../sources/record-batch.ts';
import type { PartitionState } from '../../sources/source.ts';
import type { Broker } from '../client/cluster.ts';
import { hold } from '../client/reply-buffers.ts';
import type { FetchedPartition, Isolation } from '../client/requests.ts';
import { loadCodecs } from '../records/codecs.ts';
import { Damage } from '../records/layout.ts';
import { survey } from '../records/survey.ts';
import { Walker } from '../records/walker.ts';
import { maxOffset, minOffset, type PartitionSpan, type ReadPlan } from './span.ts';

const NO_BYTES = Buffer.alloc(0);

/** Fetched bytes that wait to be decoded. */
interface Chunk {
  readonly walker: Walker;
  readonly size: number;
  /** How many of the span's offsets they cover. */
  readonly offsets: number;
  readonly release: () => void;
}

export interface Failure {
  readonly error: RiffleError;
  readonly since: number;
}

export function describePosition(topic: string, partition: number, offset: bigint): string {
  return `${topic}, partition ${partition}, offset ${offset}`;
}

/** A read's place in one partition, and the bytes fetched for it but not yet delivered. */
export class Cursor {
  readonly partition: number;
  /** The next offset to fetch. */
  position: bigint;
  /** Exclusive. */
  end: bigint;
  /** Unset until the next look at the metadata, after any failure. */
  leader: Broker | undefined;
  failure: Failure | undefined;
  queuedBytes = 0;
  largestBatch = 0;
  /** When it was last given bytes, in replies. Those that have waited longest go first. */
  servedAt = 0;
  /** All the batches fetched so far, by which to judge the size of the rest. */
  readonly fetched = { bytes: 0, offsets: 0 };

  private readonly topic: string;
  private readonly span: PartitionSpan;
  private readonly from: bigint;
  private stableEnd: bigint;
  /** Set once retention has passed the cursor. */
  private retainedFrom: bigint | undefined;
  /** Records that the plan had already fetched. They come before the chunks. */
  private readonly planned: RecordBatch[];
  private readonly chunks: Chunk[] = [];
  /** What the last batch delivered said; the reader takes it for false until told. */
  private reportedAtEnd = false;

  constructor(topic: string, span: PartitionSpan, live: ReadPlan['live']) {
    this.topic = topic;
    this.span = span;
    this.partition = span.partition;
    const fetched = span.fetched?.splice(0) ?? [];
    for (const batch of fetched)
      batch.retain((index) => batch.offset(index) >= span.start && batch.offset(index) < span.end);
    this.planned = fetched.filter(({ count }) => count > 0);
    for (const { bytes } of this.planned) this.queuedBytes += bytes.length;
    this.position = fetched.length > 0 ? span.end : span.start;
    this.from = live?.from ?? span.start;
    this.end = live?.to ?? span.end;
    this.stableEnd = span.end;
  }

  /** Nothing more is to be fetched. */
  get finished(): boolean {
    return this.position >= this.end;
  }

  /** The broker is known to hold more. */
  get behind(): boolean {
    return !this.finished && this.position < this.stableEnd;
  }

  get hasBatch(): boolean {
    return this.hasQueue || this.reportedAtEnd === this.behind;
  }

  /** Only a committed fetch says which transactions were aborted, so it is used as far as it goes. */
  get isolation(): Isolation {
    const { outcomes } = this.span;
    return outcomes && this.position >= outcomes.stableEnd ? 'uncommitted' : 'committed';
  }

  get state(): PartitionState {
    const { partition, start, end, oldest, heldBackTo } = this.span;
    const next = this.planned[0]?.offset(0) ?? this.chunks[0]?.walker.nextOffset ?? this.position;
    const position = maxOffset(start, minOffset(next, this.end));
    return {
      partition,
      start,
      position,
      end,
      oldest: this.retainedFrom ?? oldest,
      heldBackTo: position > end ? undefined : heldBackTo,
      problem: this.failure?.error.message,
    };
  }

  /** Offsets that were there at the start: in all, and delivered so far. */
  get totalOffsets(): number {
    return Number(this.span.end - this.span.start);
  }

  get deliveredOffsets(): number {
    if (this.planned[0]) return this.offsetsBefore(this.planned[0].offset(0));
    const queued = this.chunks.reduce((sum, { walker, size, offsets }) => sum + (offsets * walker.bytesLeft) / size, 0);
    return this.offsetsBefore(this.position) - queued;
  }

  /** Queues a reply's whole batches and moves past them. False if it had none. */
  async accept({ records, aborted, highWatermark, lastStableOffset }: FetchedPartition): Promise<boolean> {
    const { partition, position } = this;
    const keepsAborted = this.span.outcomes !== undefined;
    const outcomes = this.isolation === 'uncommitted' ? this.span.outcomes : undefined;
    const found = this.locatingErrors(
      () => survey(records, { from: position, highWatermark }),
      () => position,
    );
    const advances = found !== undefined && found.nextOffset > position;
    if (advances) {
      const { entries, nextOffset } = found;
      await loadCodecs(found.codecs);
      if (this.finished) return false;
      const from = maxOffset(position, this.from);
      const walker = new Walker({ partition, entries, aborted, from, to: this.end, keepsAborted, outcomes });
      const offsets = this.offsetsBefore(nextOffset) - this.offsetsBefore(position);
      this.chunks.push({ walker, size: entries.length, offsets, release: hold(entries) });
      this.queuedBytes += entries.length;
      this.largestBatch = Math.max(this.largestBatch, found.largestEntry);
      this.fetched.bytes += entries.length;
      this.fetched.offsets += Number(nextOffset - minOffset(position, walker.currentOffset));
      this.position = nextOffset;
    }
    // A new leader may lag, but a bounded read's end was stable once and stays its end.
    this.stableEnd = maxOffset(
      keepsAborted ? highWatermark : lastStableOffset,
      minOffset(this.stableEnd, this.span.end),
    );
    return advances;
  }

  /** Retention has taken all before `oldest`. Gives the wanted offsets among them. */
  skipTo(oldest: bigint): PartitionSpan {
    const skipped = this.wantedBefore(oldest);
    this.position = oldest;
    this.retainedFrom = oldest;
    return skipped;
  }

  /** Nothing more can be fetched. Gives the wanted offsets that the broker was known to hold. */
  abandon(): PartitionSpan {
    const unread = this.wantedBefore(this.stableEnd);
    this.end = minOffset(this.end, this.position);
    this.failure = undefined;
    return unread;
  }

  /** The log has been cut back to `end`. */
  rewind(end: bigint): void {
    if (this.end <= this.span.end) this.end = end;
    this.position = end;
    this.stableEnd = end;
  }

  /** The next records, or an empty batch if only `atEnd` has changed. Call it when `hasBatch`. */
  take(budget: number): RecordBatch {
    const walker = this.chunks[0]?.walker;
    const planned = this.planned.shift();
    let batch = planned ?? new RecordBatch(this.partition, NO_BYTES, this.position);
    if (planned) {
      this.queuedBytes -= planned.bytes.length;
    } else if (walker) {
      const before = walker.bytesLeft;
      batch = this.locatingErrors(
        () => walker.next(budget),
        () => walker.currentOffset,
      );
      this.queuedBytes -= before - walker.bytesLeft;
      const releaseBytes = hold(batch.bytes);
      batch.release = () => {
        releaseBytes();
        batch.recycle();
      };
      if (walker.bytesLeft === 0) this.chunks.shift()?.release();
    }
    batch.atEnd = !this.hasQueue && !this.behind;
    this.reportedAtEnd = batch.atEnd;
    return batch;
  }

  private get hasQueue(): boolean {
    return this.planned.length > 0 || this.chunks.length > 0;
  }

  private wantedBefore(offset: bigint): PartitionSpan {
    return { partition: this.partition, start: maxOffset(this.position, this.from), end: minOffset(offset, this.end) };
  }

  private offsetsBefore(offset: bigint): number {
    return Math.max(0, Number(minOffset(offset, this.span.end) - this.span.start));
  }

  private locatingErrors<Result>(decode: () => Result, offset: () => bigint): Result {
    try {
      return decode();
    } catch (error) {
      const where = describePosition(this.topic, this.partition, offset());
      const details = { hint: 'To get past it, read this partition from a later offset.', cause: error };
      if (error instanceof RiffleError) throw new RiffleError(error.code, `${where}: ${error.message}`, details);
      if (!(error instanceof Damage)) throw error;
      throw new RiffleError('CORRUPT_DATA', `The log is damaged at ${where} or soon after: ${error.message}.`, details);
    }
  }
}
