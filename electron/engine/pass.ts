import { setImmediate as yieldToEvents } from 'node:timers/promises';
import { refuseLargeRead } from '../sources/large-read.ts';
import type { RecordBatch } from '../sources/record-batch.ts';
import type { TopicRead } from '../sources/source.ts';
import type { Dataflow } from './dataflow.ts';
import { Feed } from './input/feed.ts';
import type { Moment } from './operators/rows.ts';
import type { Output } from './outputs/output.ts';
import type { Runtime } from './runtime.ts';

/** A turn is long enough to make yielding cheap, and short enough to keep Stop and the viewport prompt. */
const MOST_PER_TURN = 1024;
const TURN_MS = 16;
/** The longer a table's flush waits, the more of its updates are coalesced. */
const TABLE_FLUSH_MS = 30;

export interface PassContext {
  readonly dataflow: Dataflow;
  readonly output: Output;
  readonly runtime: Runtime;
  /** One for each of the dataflow's topic inputs. */
  readonly reads: readonly TopicRead[];
  readonly goesLive: boolean;
  readonly coalesces: boolean;
  readonly askAboveBytes: number | undefined;
  readonly signal: AbortSignal;
  /** Resolves once the output has taken what it was given. */
  ready(): Promise<void>;
  /** Called after each poll, before its records are consumed. */
  reviewKeys(): void;
}

interface Polled {
  readonly source: number;
  readonly batches: readonly RecordBatch[] | undefined;
}

/** One reading of the range from its start. A run takes another only where its sample misled it. */
export class Pass {
  readonly feed: Feed;
  private readonly context: PassContext;
  private readonly polls = new Map<number, Promise<Polled>>();
  /** The sources that may deliver more, and of those the ones whose size has not been judged. */
  private readonly open: Set<number>;
  private readonly unjudged: Set<number>;
  private perTurn = 16;
  private flushedAt = 0;
  private isLive = false;

  constructor(context: PassContext) {
    const { dataflow, reads } = context;
    const partitions = reads.map((read) => read.partitions);
    this.context = context;
    this.open = new Set(reads.keys());
    this.unjudged = new Set(reads.keys());
    this.feed = new Feed(
      dataflow.topicInputs.map(({ input }) => input),
      partitions,
      dataflow.ordered,
    );
  }

  async run(): Promise<void> {
    const { dataflow, runtime, ready } = this.context;
    let moment: Moment;
    try {
      if (runtime.report.phase.kind !== 'waiting') runtime.report.phase = { kind: 'reading', fraction: 0 };
      moment = await this.readAll();
    } catch (error) {
      // A stopped or failed run keeps its rows, but one that may start over must leave the sink free to.
      if (error instanceof Error) dataflow.flush('stopped');
      throw error;
    }
    dataflow.flush(moment);
    dataflow.review(true);
    await ready();
  }

  private async readAll(): Promise<Moment> {
    const { output, signal } = this.context;
    while (this.open.size > 0) {
      if (output.satisfied) return 'stopped';
      const { source, batches } = await this.nextPoll();
      signal.throwIfAborted();
      this.polls.delete(source);
      if (batches?.some(({ count }) => count > 0) && this.unjudged.delete(source)) this.judgeSize();
      this.context.reviewKeys();
      for (const batch of batches ?? []) this.feed.add(source, batch);
      if (!batches) {
        this.open.delete(source);
        this.feed.finish(source);
      }
      await this.drain();
      this.reportProgress();
    }
    return output.satisfied ? 'stopped' : 'ended';
  }

  /** A source that is only ahead of the others is left alone, so that no poll of it is pending when it is needed. */
  private nextPoll(): Promise<Polled> {
    const { feed, polls } = this;
    for (const source of this.open) {
      const full = feed.full(source);
      if (polls.has(source) || (full.size > 0 && !feed.awaits(source))) continue;
      const poll = this.context.reads[source]!.poll(full).then((batches) => ({ source, batches }));
      // The pass may end before it comes to this one.
      poll.catch(() => {});
      polls.set(source, poll);
    }
    return Promise.race(polls.values());
  }

  private judgeSize(): void {
    const { reads, askAboveBytes } = this.context;
    const bytes = reads.reduce((total, read) => total + read.estimatedBytes(), 0);
    refuseLargeRead(bytes, askAboveBytes);
  }

  private async drain(): Promise<void> {
    const { dataflow, output, runtime, coalesces, signal, ready } = this.context;
    for (;;) {
      const startedAt = performance.now();
      const state = this.feed.drain(this.perTurn, output);
      if (state === 'satisfied') return;
      runtime.checkState();
      const now = performance.now();
      if (now - startedAt > TURN_MS) this.perTurn = Math.ceil(this.perTurn / 2);
      else if (state === 'more') this.perTurn = Math.min(MOST_PER_TURN, this.perTurn * 2);
      runtime.report.behindSince = this.feed.caughtUp ? undefined : (runtime.report.behindSince ?? startedAt);
      if (!coalesces || this.feed.caughtUp || now - this.flushedAt >= TABLE_FLUSH_MS) {
        dataflow.flush('paused');
        // A flush that took long is followed by as long a rest, so that reading keeps at least half the time.
        this.flushedAt = 2 * performance.now() - now;
        runtime.report.onChange();
      }
      await ready();
      await yieldToEvents();
      signal.throwIfAborted();
      if (state === 'starved') return;
    }
  }

  private reportProgress(): void {
    const { dataflow, reads, goesLive, runtime } = this.context;
    const { report } = runtime;
    const fraction = reads.reduce((total, read) => total + read.fraction(), 0) / reads.length;
    const isNowLive = !this.isLive && goesLive && fraction >= 1 && this.feed.caughtUp;
    this.isLive ||= isNowLive;
    dataflow.review(isNowLive);
    if (report.phase.kind !== 'waiting') report.phase = this.isLive ? { kind: 'live' } : { kind: 'reading', fraction };
    report.onChange();
  }
}
