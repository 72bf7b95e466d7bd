import type { BrowseRequest, BrowseStatus } from '../../shared/browse.ts';
import { openDecoders } from '../decoding/open.ts';
import { Changes } from '../kafka/read/waiting.ts';
import type { Registry } from '../registry/registry.ts';
import type { RunReport } from '../results/run-report.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { Source } from '../sources/source.ts';
import { BrowseResult } from './browse-result.ts';
import type { PayloadDecoders } from './record-test.ts';
import { type RecordSink, Scan } from './scan.ts';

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
  private oldestTimes: ReadonlyMap<number, { readonly time: number }> | undefined;

  /** `signal` stops the scan. Rows are decoded until `closing` aborts. */
  constructor(request: BrowseRequest, report: RunReport, signal: AbortSignal, closing: AbortSignal) {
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
    const partitions = this.scan.progress().map(({ oldest, ...progress }) => ({
      ...progress,
      oldest: oldest && { ...oldest, time: this.oldestTimes?.get(progress.partition)?.time },
    }));
    return { partitions, paused: this.paused, guessed: this.result.guessed };
  }

  async run(source: Source): Promise<void> {
    this.registry = source.registry;
    let oldestFound: Promise<unknown> | undefined;
    await this.scan.run(source, this, () => {
      // The records do not depend on it, so they neither wait for it nor fail with it.
      oldestFound = Promise.allSettled([this.findOldestTimes(source)]);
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

  async ready(signal: AbortSignal): Promise<void> {
    const { found } = this.result;
    if (found.settleTransactions()) this.result.refresh();
    await found.ready(signal);
    while (this.paused && !signal.aborted) await this.resumed.next();
  }

  private async findOldestTimes(source: Source): Promise<void> {
    const { topic, range } = this.request;
    this.oldestTimes = await (await source.timeline?.(topic, range.partitions, this.signal))?.firstAt(0);
    this.report.onChange();
  }
}
