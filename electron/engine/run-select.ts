import { RiffleError } from '../../shared/errors.ts';
import type { Select } from '../../shared/ksql/ast.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { NeedsSample } from '../../shared/ksql/check/scope.ts';
import { expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import type { SinkPlan } from '../../shared/ksql/check/sinks.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { RunReport } from '../results/run-report.ts';
import type { ResultSink } from '../results/sink.ts';
import type { ReadListener, Source, TopicRead } from '../sources/source.ts';
import type { NewRecord, TopicWriter } from '../sources/writer.ts';
import { assumptionsOf, conflictError, type UndeclaredSource } from './conflicts.ts';
import { Dataflow, type TopicInput } from './dataflow.ts';
import { TypeConflict } from './expectations.ts';
import { seekOf } from './input/seek.ts';
import { bothOutputs } from './outputs/output.ts';
import { ResultOutput } from './outputs/result-output.ts';
import { TopicOutput } from './outputs/topic-output.ts';
import { Pass } from './pass.ts';
import { Runtime } from './runtime.ts';
import { SampleRevised, type Samples } from './sample.ts';
import type { Script } from './script.ts';
import { realSourcesOf, Topics } from './topics.ts';
import { pathText } from './wording.ts';

/** Enough records to make a write worth its round trip. */
const WRITE_RECORDS = 10_000;
const WRITE_AFTER_MS = 50;

export interface RunContext {
  readonly source: Source;
  readonly sink: ResultSink;
  readonly report: RunReport;
  readonly signal: AbortSignal;
  readonly writer?: TopicWriter;
}

export interface SelectJob {
  readonly select: Select;
  readonly script: Script;
  readonly samples: Samples;
  readonly request: QueryRequest;
  /** Checks the query by what is now known of its records. With `sink`, its rows are also written to a topic. */
  check(): { readonly plan: SelectPlan; readonly sink?: SinkPlan };
}

/** For a dataflow that is only looked at. */
export const NO_SINK: ResultSink = {
  needs: { updates: 'final', origins: false },
  canRestart: () => true,
  begin() {},
  setColumns() {},
  append() {},
  change() {},
  ready: async () => {},
};

function requireTime({ input: { plan, source } }: TopicInput, read: TopicRead): void {
  const index = plan.sources.indexOf(source);
  const rowtime = expressionsOf(plan).find(
    (each) => each.kind === 'field' && each.source === index && each.place.in === 'record' && each.name === 'ROWTIME',
  );
  const isStream = source.definition.kind === 'STREAM';
  const user =
    (isStream ? (plan.select.window ?? plan.select.joins.find(({ within }) => within)) : undefined) ?? rowtime;
  if (!user || read.timestamped || source.timeField) return;
  const { text } = source.definition.topic;
  const hint = `Name one: CREATE STREAM s WITH (KAFKA_TOPIC='${text}', TIMESTAMP='ts'); then select from s.`;
  throw invalid(`The records of ${text} have no timestamps, and no time field is chosen.`, user.span, hint);
}

/** Runs one query over the connection: samples, plans, reads, and starts over where the sample misled it. */
export class SelectRun {
  private readonly job: SelectJob;
  private readonly context: RunContext;
  private readonly topics: Topics;
  private readonly range: ReadRange;
  private readonly sourceNotices = new Set<string>();
  private reads: readonly TopicRead[] | undefined;
  private pending: NewRecord[] = [];
  private writtenAt: number | undefined;

  constructor(job: SelectJob, context: RunContext) {
    const { range } = job.request;
    this.job = job;
    this.context = context;
    this.topics = new Topics(context.source, context.signal);
    // A span of time back from now is fixed once, for the source, the filter and any restart alike.
    this.range =
      range.from.kind === 'last' ? { ...range, from: { kind: 'time', time: Date.now() - range.from.millis } } : range;
  }

  /** Finds the query's topics, and samples those whose columns are inferred. */
  async prepare(): Promise<void> {
    const { select, script, samples, check } = this.job;
    const { catalog } = script;
    try {
      // What is wrong whatever the records hold is refused before anything connects.
      check();
    } catch (error) {
      if (!(error instanceof NeedsSample)) throw error;
    }
    for (const name of realSourcesOf(select, catalog)) {
      const { topic, open, kind } = catalog.source(name);
      const [spelt, sample] = [await this.topics.find(topic, catalog.sourceNames), samples.of(topic.text)];
      if (open && sample.size === 0)
        await this.topics.sample(spelt, kind === 'TABLE' ? { from: { kind: 'start' } } : this.range, sample);
    }
    catalog.forgetChecks();
  }

  /** The operators that would run, made for nothing to flow through. */
  rehearse(): { dataflow: Dataflow; runtime: Runtime } {
    const { script, samples, check } = this.job;
    const { plan } = check();
    const runtime = new Runtime(script.text, new RunReport(), false);
    return {
      runtime,
      dataflow: new Dataflow(plan, new ResultOutput(plan, NO_SINK, runtime.report), script.catalog, samples, runtime),
    };
  }

  /** A query that wrote to a topic which it reads would feed on its own rows. */
  async refuseLoop(written: string): Promise<void> {
    const { select, script } = this.job;
    for (const name of realSourcesOf(select, script.catalog)) {
      if ((await this.topics.find(script.catalog.topicOf(name))) === written)
        throw invalid(`This query reads ${written}, so it cannot write to it.`, name.span);
    }
  }

  /** Comes after `prepare`. */
  async run(): Promise<void> {
    const { report } = this.context;
    while ((await this.attempt()) === 'again') {
      this.pending = [];
      this.job.script.catalog.forgetChecks();
      report.reset();
      for (const text of this.sourceNotices) report.setNotice(text, text);
    }
  }

  private canRestart(): boolean {
    return this.writtenAt === undefined && this.context.sink.canRestart();
  }

  private async attempt(): Promise<'done' | 'again'> {
    const { script, samples, request, check } = this.job;
    const { sink, report } = this.context;
    const { plan, sink: topicSink } = check();
    const runtime = new Runtime(script.text, report, false);
    const result = new ResultOutput(plan, sink, report);
    const written =
      topicSink && new TopicOutput(plan, topicSink, runtime, 'each', (record) => this.pending.push(record));
    const output = written ? bothOutputs(result, written) : result;
    const dataflow = new Dataflow(plan, output, script.catalog, samples, runtime);
    report.plan = runtime.nodes;
    const reading = new AbortController();
    const signal = AbortSignal.any([this.context.signal, reading.signal]);
    const endsSoon =
      plan.select.limit !== undefined && !plan.where && plan.kind === 'STREAM' && runtime.nodes.length === 2;
    try {
      const reads = await this.openReads(dataflow, signal);
      const pass = new Pass({
        dataflow,
        output,
        runtime,
        reads,
        signal,
        goesLive: this.range.to.kind === 'live',
        coalesces: plan.kind === 'TABLE' && output.needs.updates !== 'each',
        askAboveBytes: endsSoon && !dataflow.isSearching ? undefined : request.askAboveBytes,
        ready: async () => {
          const isDue =
            this.pending.length >= WRITE_RECORDS || performance.now() - (this.writtenAt ?? 0) >= WRITE_AFTER_MS;
          if (topicSink && isDue) await this.write(topicSink.topic);
          await sink.ready(signal);
        },
      });
      await pass.run().catch(async (error: unknown) => {
        // What a stopped run shows has been sent.
        if (topicSink && this.context.signal.aborted) await this.write(topicSink.topic);
        throw error;
      });
      if (topicSink) await this.write(topicSink.topic);
      return 'done';
    } catch (error) {
      if (error instanceof SampleRevised && this.canRestart()) return 'again';
      if (error instanceof SampleRevised)
        throw new RiffleError('TYPE_CONFLICT', `At ${runtime.position}, the time field changes its unit.`, {
          hint: 'Declare it as a TIMESTAMP.',
        });
      if (!(error instanceof TypeConflict)) throw error;
      const { position } = runtime;
      if (this.widens(error, dataflow)) return 'again';
      if (plan.kind === 'STREAM') result.flush();
      throw conflictError(error, position, dataflow.expressions, await this.undeclaredSource(error, dataflow));
    } finally {
      reading.abort();
    }
  }

  private async write(topic: string): Promise<void> {
    if (this.pending.length === 0) return;
    this.writtenAt = performance.now();
    await this.context.writer!.write(topic, this.pending.splice(0));
  }

  private widens({ expectation, found }: TypeConflict, dataflow: Dataflow): boolean {
    expectation.args[0]?.shape?.noteConflict(found);
    this.job.script.catalog.forgetChecks();
    try {
      return (
        this.canRestart() && assumptionsOf(this.rehearse().dataflow.expressions) !== assumptionsOf(dataflow.expressions)
      );
    } catch {
      // The query makes no sense with the wider type, and the conflict says more than that error would.
      return false;
    }
  }

  private async undeclaredSource(
    { expectation }: TypeConflict,
    { topicInputs }: Dataflow,
  ): Promise<UndeclaredSource | undefined> {
    const shape = expectation.args[0]?.shape;
    const source = topicInputs
      .map(({ input }) => input.source)
      .find(({ definition }) => shape && definition.open?.holds(shape));
    if (!source?.definition.open) return undefined;
    const { definition, relation, timeField } = source;
    const { text, quoted } = relation.name;
    return {
      name: quoted ? `\`${text.replaceAll('`', '``')}\`` : text,
      kind: definition.kind,
      keys: definition.keys,
      topic: await this.topics.find(definition.topic),
      timeField: timeField && pathText(timeField),
      shape: source.definition.open,
    };
  }

  private async openReads(dataflow: Dataflow, signal: AbortSignal): Promise<readonly TopicRead[]> {
    const { currentState } = this.job.request;
    // On a tie in time, a table's row comes before the stream's record that looks it up.
    dataflow.topicInputs.sort((one, other) => Number(other.isLookup) - Number(one.isLookup));
    const opening = dataflow.topicInputs.map(async (topicInput, index) => {
      const { input, isLookup } = topicInput;
      const { definition } = input.source;
      const isFirst = isLookup && currentState === true;
      const range = definition.kind === 'TABLE' || isLookup ? this.tableRange(isFirst) : this.range;
      const seek = input.plan.sources.length === 1 && definition.kind === 'STREAM' ? seekOf(input.plan) : undefined;
      const request = { topic: await this.topics.find(definition.topic), range, seek, listener: this.listener() };
      const read = await (this.reads?.[index]?.again(signal) ?? this.context.source.read(request, signal));
      requireTime(topicInput, read);
      const merge = isFirst ? 'first' : dataflow.ordered && dataflow.mergesByEventTime ? 'event time' : 'timestamp';
      input.attach({ read, range, merge, canRestart: () => this.canRestart() });
      return read;
    });
    this.reads = await Promise.all(opening);
    return this.reads;
  }

  /** A table always loads from its start. */
  private tableRange(isCurrent: boolean): ReadRange {
    const { to } = this.range;
    return {
      from: { kind: 'start' },
      to: to.kind === 'live' || (to.kind === 'time' && !isCurrent) ? to : { kind: 'present' },
    };
  }

  private listener(): ReadListener {
    const { report } = this.context;
    return {
      waiting(reason) {
        report.phase = reason === undefined ? { kind: 'starting' } : { kind: 'waiting', reason };
        report.onChange();
      },
      notice: (text) => {
        this.sourceNotices.add(text);
        report.setNotice(text, text);
        report.onChange();
      },
    };
  }
}
