import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { RiffleError } from '../../shared/errors.ts';
import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import { TypeConflict } from './expectations.ts';
import { Feed } from './feed.ts';
import { Pipeline, type PipelineContext } from './pipeline.ts';
import { SampleRevised } from './sample.ts';

/** Few enough to keep Stop and the viewport prompt, and enough to make yielding cheap. */
const RECORDS_PER_TURN = 1024;
const TABLE_FLUSH_MS = 30;

export interface Conflict {
  readonly conflict: TypeConflict;
  readonly plan: SelectPlan;
  readonly position: string;
  /** For a run that ends here: passes on the rows that came before the record. */
  keepRows(): void;
}

interface PassContext extends PipelineContext {
  readonly signal: AbortSignal;
  readonly askAboveBytes?: number;
}

interface Stage {
  readonly plan: SelectPlan;
  readonly pipeline: Pipeline;
  readonly feed: Feed;
}

/** One reading of the range from its start. A run takes another only where its sample misled it. */
export class Pass {
  private readonly check: () => SelectPlan;
  private readonly context: PassContext;
  private stage: Stage | undefined;
  /** The latest batch of each partition while none has had a record, for a plan that is made later. */
  private readonly emptyBatches = new Map<number, RecordBatch>();
  private hasRecords = false;
  private isLive = false;
  private flushedAt = 0;

  constructor(check: () => SelectPlan, context: PassContext) {
    this.check = check;
    this.context = context;
  }

  async run(): Promise<'done' | 'revised' | Conflict> {
    try {
      await this.readAll().catch((error: unknown) => {
        // A stopped or failed run keeps its rows, but one that may start over must leave the sink free to.
        if (error instanceof Error) this.stage?.pipeline.flush(true);
        throw error;
      });
      this.stage?.pipeline.flush(true);
      this.stage?.pipeline.reviewFields(true);
      return 'done';
    } catch (error) {
      if (error instanceof SampleRevised) return 'revised';
      if (!(error instanceof TypeConflict) || !this.stage) throw error;
      const { plan, pipeline } = this.stage;
      const keepRows = (): void => (plan.grouping ? undefined : pipeline.flush(true));
      return { conflict: error, plan, position: pipeline.position, keepRows };
    }
  }

  private async readAll(): Promise<void> {
    const { read, report, signal } = this.context;
    if (report.phase.kind !== 'waiting') report.phase = { kind: 'reading', fraction: 0 };
    for (;;) {
      const batches = await read.poll(this.stage?.feed.full ?? new Set());
      signal.throwIfAborted();
      const stage = this.stageFor(batches);
      if (!stage) continue;
      if (stage.pipeline.satisfied) return;
      for (const batch of batches ?? []) stage.feed.add(batch);
      if (!batches) stage.feed.finish();
      if ((await this.drain(stage)) === 'satisfied' || !batches) return;
      this.reportProgress(stage);
    }
  }

  /** The first records are the sample. A live read that has none yet starts without, and plans again when they come. */
  private stageFor(batches: readonly RecordBatch[] | undefined): Stage | undefined {
    if (this.hasRecords) return this.stage;
    const { read, sample, sink } = this.context;
    this.hasRecords = batches?.some(({ count }) => count > 0) ?? false;
    if (this.hasRecords && sample.size === 0) sample.add(batches ?? []);
    if (!this.hasRecords) for (const batch of batches ?? []) this.emptyBatches.set(batch.partition, batch);
    const isEmpty = !batches || read.partitions.every((partition) => this.emptyBatches.get(partition)?.atEnd);
    const plansNow = this.stage ? this.hasRecords && sink.canRestart() : this.hasRecords || isEmpty;
    if (plansNow) {
      const plan = this.check();
      this.refuseLargeRead(plan);
      const pipeline = new Pipeline(plan, this.context);
      this.stage = { plan, pipeline, feed: new Feed(pipeline, read.partitions) };
      for (const batch of this.emptyBatches.values()) this.stage.feed.add(batch);
    }
    return this.stage;
  }

  private refuseLargeRead(plan: SelectPlan): void {
    const { read, askAboveBytes } = this.context;
    const endsSoon = plan.limit !== undefined && !plan.where && !plan.grouping;
    if (askAboveBytes === undefined || endsSoon || read.estimatedBytes() <= askAboveBytes) return;
    throw new RiffleError('LARGE_READ', `This range holds about ${(read.estimatedBytes() / 1e9).toFixed(1)} GB.`, {
      hint: 'Narrow the range, or read it anyway.',
    });
  }

  private async drain(stage: Stage): Promise<'starved' | 'satisfied'> {
    const { sink, signal } = this.context;
    for (;;) {
      const state = stage.feed.drain(RECORDS_PER_TURN);
      if (state === 'satisfied') return state;
      // The longer a table's flush waits, the more of its updates are coalesced.
      const coalesces = stage.plan.grouping && sink.needs.updates !== 'each' && state === 'more';
      if (!coalesces || performance.now() - this.flushedAt >= TABLE_FLUSH_MS) {
        stage.pipeline.flush(false);
        this.flushedAt = performance.now();
        this.context.report.onChange();
      }
      await sink.ready(signal);
      await yieldToEvents();
      signal.throwIfAborted();
      if (state === 'starved') return state;
    }
  }

  private reportProgress({ pipeline, feed }: Stage): void {
    const { read, range, report } = this.context;
    const fraction = read.fraction();
    const goesLive = !this.isLive && range.to.kind === 'live' && fraction >= 1 && feed.caughtUp;
    this.isLive ||= goesLive;
    pipeline.reviewFields(goesLive);
    if (report.phase.kind !== 'waiting') report.phase = this.isLive ? { kind: 'live' } : { kind: 'reading', fraction };
    report.onChange();
  }
}
