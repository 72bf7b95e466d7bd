import { setImmediate as nextTurn } from 'node:timers/promises';
import type { BrowseRequest, PartitionProgress } from '../../shared/browse.ts';
import type { RunPhase } from '../../shared/run.ts';
import { describeRecord } from '../results/problem-record.ts';
import type { RunReport } from '../results/run-report.ts';
import { refuseLargeRead } from '../sources/large-read.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { reportListener } from '../sources/report-listener.ts';
import type { PartitionState, ReadListener, Source, TopicRead } from '../sources/source.ts';
import { NONE_PAUSED } from '../sources/source.ts';
import type { KeptRecord } from './kept-records.ts';
import { describeFault, type OnFault, type PayloadDecoders, prepareDecoders } from './record-test.ts';
import { SecondLook, type Verdict } from './second-look.ts';
import { Selection } from './selection.ts';
import { TimeOrder } from './time-order.ts';

/** How long the thread is held before a request to stop, or for rows, gets its turn. */
const TURN_MS = 20;

export type ScanRequest = Omit<BrowseRequest, 'columns' | 'decoders'>;

/** Where a scan puts the records that it finds. */
export interface RecordSink {
  /** It decodes records as it takes them, so the decoders must be prepared for every batch. */
  readonly decodes: boolean;
  /** It has no use for time order across partitions. */
  readonly anyOrder?: boolean;
  /** Asked once, with the first records that arrive. */
  openDecoders(sample: readonly RecordBatch[]): Promise<PayloadDecoders>;
  /** The records from index `start` up to `end`. Their bytes are overwritten afterwards. */
  take(batch: RecordBatch, start: number, end: number): void;
  /** A match that showed only once the registry was back. It may come after the scan has ended. */
  takeLate?(record: KeptRecord): void;
  /** Comes after each run of `take`, and resolves when there is room for more. */
  ready(signal: AbortSignal): Promise<void>;
}

/** One pass over a range of a topic, for the records that a search and filters let through. */
export class Scan {
  private readonly request: ScanRequest;
  private readonly report: RunReport;
  private readonly signal: AbortSignal;
  private read: TopicRead | undefined;
  private order: TimeOrder | undefined;
  private decoders: PayloadDecoders | undefined;
  private secondLook: SecondLook | undefined;
  /** As of the last batches that were looked through. */
  private states: readonly PartitionState[] = [];
  private readonly matched = new Map<number, number>();
  /** The partitions that have yet to reach their end for the first time. */
  private behind = new Set<number>();
  private waitingFor: string | undefined;
  private readonly faulty = new WeakMap<RecordBatch, Set<bigint>>();
  private turnEndsAt = 0;

  constructor(request: ScanRequest, report: RunReport, signal: AbortSignal) {
    const { range } = request;
    // A span of time back from now is fixed once, for the source and the selection alike.
    const from =
      range.from.kind === 'last' ? { kind: 'time' as const, time: Date.now() - range.from.millis } : range.from;
    this.request = { ...request, range: { ...range, from } };
    this.report = report;
    this.signal = signal;
  }

  /** Counts a record as undecodable, once however many come upon it. */
  readonly noteFault: OnFault = (batch, index, side, cause) => {
    const offset = batch.offset(index);
    this.secondLook?.note(batch, index, this.decoders![side]);
    const known = this.faulty.get(batch) ?? new Set();
    if (known.has(offset)) return;
    this.faulty.set(batch, known.add(offset));
    this.report.addProblem('undecodable', () => ({
      position: this.read!.describePosition(batch.partition, offset),
      cause: describeFault(side, cause),
      ...describeRecord(batch.key(index), batch.value(index)),
    }));
  };

  progress(): PartitionProgress[] {
    return this.states.map(({ partition, start, position, end, oldest, heldBackTo, problem }) => ({
      partition,
      start: String(start),
      position: String(this.order?.waitingAt(partition) ?? position),
      end: String(end),
      matched: this.matched.get(partition) ?? 0,
      oldest: oldest === undefined ? undefined : { offset: String(oldest) },
      heldBack: heldBackTo === undefined ? undefined : { from: String(end), to: String(heldBackTo) },
      problem,
    }));
  }

  /** `onOpened` is called once the read's positions are fixed. */
  async run(source: Pick<Source, 'read'>, sink: RecordSink, onOpened?: () => void): Promise<void> {
    const { request, signal } = this;
    const selection = await Selection.of(request, this.noteFault);
    const read = await source.read({ ...request, partial: true, listener: this.listener() }, signal);
    this.read = read;
    this.behind = new Set(read.partitions);
    // A search shows its matches as they are found. The newest records are all at hand, so their order costs no wait.
    const inTimeOrder = !sink.anyOrder && (!selection.isSearch || request.range.from.kind === 'newest');
    if (read.partitions.length > 1 && inTimeOrder)
      this.order = new TimeOrder(read, (batch, index) => this.deliver(sink, batch, index, index + 1));
    onOpened?.();

    for (;;) {
      this.noteProgress(read);
      await this.settle(sink);
      const batches = await read.poll(this.order?.full ?? NONE_PAUSED).catch(async (error: unknown) => {
        // What has arrived is shown, though a partition that fails may have had earlier records.
        if (!signal.aborted) await this.finish(read, sink);
        throw error;
      });
      if (!batches) return this.finish(read, sink);
      if (!this.decoders && batches.some(({ count }) => count > 0)) {
        refuseLargeRead(read.estimatedBytes(), request.askAboveBytes);
        this.decoders = await sink.openDecoders(batches.filter(({ count }) => count > 0));
        if (sink.takeLate)
          this.secondLook = new SecondLook(request, this.decoders, signal, (verdicts) => this.revise(sink, verdicts));
      }
      for (const batch of batches) await this.accept(batch, selection, sink);
    }
  }

  private async accept(batch: RecordBatch, selection: Selection, sink: RecordSink): Promise<void> {
    const { decoders, order } = this;
    selection.keepInRange(batch);
    if (decoders && (selection.isSearch || sink.decodes)) await prepareDecoders(decoders, batch);
    await this.shareThread();
    this.report.counts.read += batch.count;
    if (decoders) selection.keepMatches(batch, decoders);
    this.secondLook?.keepRejected(batch);
    if (batch.atEnd) this.behind.delete(batch.partition);
    if (order) order.add(batch);
    else this.deliver(sink, batch, 0, batch.count);
    if (!order || batch.count === 0) batch.release?.();
  }

  private deliver(sink: RecordSink, batch: RecordBatch, start: number, end: number): void {
    if (start === end) return;
    sink.take(batch, start, end);
    this.countMatches(batch.partition, end - start);
  }

  private countMatches(partition: number, count: number): void {
    this.report.counts.matched += count;
    this.matched.set(partition, (this.matched.get(partition) ?? 0) + count);
  }

  private revise(sink: RecordSink, verdicts: readonly Verdict[]): void {
    const decoded = new Set<string>();
    for (const { record, matches, decodes } of verdicts) {
      if (decodes) decoded.add(this.read!.describePosition(record.partition, record.offset));
      if (!matches) continue;
      sink.takeLate?.(record);
      this.countMatches(record.partition, 1);
    }
    this.report.withdrawUndecodable(decoded);
    this.report.onChange();
  }

  /** Hands the sink all that is due, and waits until it wants more. */
  private async settle(sink: RecordSink): Promise<void> {
    for (let more = true; more; ) {
      more = this.order?.drain() ?? false;
      this.report.onChange();
      await sink.ready(this.signal);
      await this.shareThread();
    }
  }

  private finish(read: TopicRead, sink: RecordSink): Promise<void> {
    this.order?.finish();
    this.noteProgress(read);
    return this.settle(sink);
  }

  private async shareThread(): Promise<void> {
    if (performance.now() > this.turnEndsAt) {
      await nextTurn();
      this.turnEndsAt = performance.now() + TURN_MS;
    }
    this.signal.throwIfAborted();
  }

  private noteProgress(read: TopicRead): void {
    this.states = read.states?.() ?? [];
    for (const { partition, problem } of this.states) if (problem !== undefined) this.order?.goOnWithout(partition);
    this.report.phase = this.phase();
  }

  private phase(): RunPhase {
    if (this.waitingFor !== undefined) return { kind: 'waiting', reason: this.waitingFor };
    if (!this.read) return { kind: 'starting' };
    const isLive = this.request.range.to.kind === 'live' && this.behind.size === 0;
    return isLive ? { kind: 'live' } : { kind: 'reading', fraction: this.read.fraction() };
  }

  private listener(): ReadListener {
    return {
      ...reportListener(this.report),
      waiting: (reason) => {
        this.waitingFor = reason;
        this.report.setWaiting(reason, this.phase());
      },
    };
  }
}
