import type { BrowseRequest, BrowseStatus } from '../../shared/browse.ts';
import { openDecoders } from '../decoding/open.ts';
import type { Registry } from '../registry/registry.ts';
import type { RunReport } from '../results/run-report.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { Source, Timeline } from '../sources/source.ts';
import { Changes } from '../system/changes.ts';
import { BrowseResult } from './browse-result.ts';
import type { KeptRecord } from './kept-records.ts';
import type { PayloadDecoders } from './record-test.ts';
import { type RecordSink, Scan } from './scan.ts';
import type { Conditions } from './selection.ts';

/** A topic tab's run: a scan, and the result that outlasts it. */
export class Browse implements RecordSink {
  readonly decodes = false;
  readonly result: BrowseResult;

  private readonly request: BrowseRequest;
  private readonly report: RunReport;
  private readonly signal: AbortSignal;
  private readonly scan: Scan;
  private readonly resumed = new Changes();
  private paused = false;
  private registry: Registry | undefined;
  private oldestRecords: Awaited<ReturnType<Timeline['firstAt']>> | undefined;

  /** `signal` stops the scan. Rows are decoded until `closing` aborts. */
  constructor(request: BrowseRequest & Conditions, report: RunReport, signal: AbortSignal, closing: AbortSignal) {
    this.request = request;
    this.report = report;
    this.signal = signal;
    this.scan = new Scan(request, report, signal);
    this.result = new BrowseResult(
      request,
      (decoders, sample) =>
        openDecoders({ topic: request.topic, decoders, registry: this.registry, sample, signal: closing }),
      report.onChange,
    );
    signal.addEventListener('abort', () => this.resumed.notify(), { once: true });
  }

  get status(): BrowseStatus {
    const partitions = this.scan.progress().map((progress) => {
      const { oldest, partition } = progress;
      const first = this.oldestRecords?.get(partition);
      // Retention may have moved on since.
      const isRetained = oldest && first && first.offset >= BigInt(oldest.offset);
      return isRetained ? { ...progress, oldest: { ...oldest, time: first.time } } : progress;
    });
    return { partitions, paused: this.paused, guessed: this.result.guessed };
  }

  async run(source: Source): Promise<void> {
    this.registry = source.registry;
    let oldestFound: Promise<unknown> | undefined;
    await this.scan.run(source, this, () => {
      // The records do not depend on it, so they neither wait for it nor fail with it.
      oldestFound = Promise.allSettled([this.findOldestRecords(source)]);
    });
    await oldestFound;
  }

  pause(paused: boolean): void {
    this.paused = paused;
    this.resumed.notify();
    this.report.onChange();
  }

  openDecoders(sample: readonly RecordBatch[]): Promise<PayloadDecoders> {
    return this.result.openDecoders(sample);
  }

  take(batch: RecordBatch, start: number, end: number): void {
    for (let index = start; index < end; index++) this.result.found.add(batch, index);
  }

  takeLate(record: KeptRecord): void {
    this.result.found.append(record);
  }

  async ready(signal: AbortSignal): Promise<void> {
    const { found } = this.result;
    if (found.settleTransactions()) this.result.refresh();
    await found.ready(signal);
    while (this.paused && !signal.aborted) await this.resumed.next();
  }

  private async findOldestRecords(source: Source): Promise<void> {
    const { topic, range } = this.request;
    this.oldestRecords = await (await source.timeline?.(topic, range.partitions, this.signal))?.firstAt(0);
    this.report.onChange();
  }
}
