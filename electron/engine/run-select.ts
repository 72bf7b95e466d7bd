import { RiffleError } from '../../shared/errors.ts';
import type { Select } from '../../shared/ksql/ast.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { NeedsSample } from '../../shared/ksql/check/scope.ts';
import type { SelectPlan } from '../../shared/ksql/check/select.ts';
import type { SinkPlan } from '../../shared/ksql/check/sinks.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { QueryRequest } from '../../shared/run.ts';
import { RunReport } from '../results/run-report.ts';
import type { ResultSink } from '../results/sink.ts';
import type { Source } from '../sources/source.ts';
import type { TopicWriter } from '../sources/writer.ts';
import { changesPlan, conflictError, type UndeclaredSource } from './conflicts.ts';
import { Dataflow } from './dataflow.ts';
import { TypeConflict } from './expectations.ts';
import { TopicReads } from './input/topic-reads.ts';
import { watchKeys } from './late-keys.ts';
import { bothOutputs } from './outputs/output.ts';
import { ResultOutput } from './outputs/result-output.ts';
import { TopicOutput } from './outputs/topic-output.ts';
import { TopicSender } from './outputs/topic-sender.ts';
import { Pass } from './pass.ts';
import { Runtime } from './runtime.ts';
import { SampleRevised, type Samples } from './sample.ts';
import type { Script } from './script.ts';
import { realSourcesOf, Topics } from './topics.ts';
import { pathText } from './wording.ts';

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

/** Runs one query over the connection: samples, plans, reads, and starts over where the sample misled it. */
export class SelectRun {
  private readonly job: SelectJob;
  private readonly context: RunContext;
  private readonly topics: Topics;
  private readonly range: ReadRange;
  private readonly reads: TopicReads;

  constructor(job: SelectJob, context: RunContext) {
    const { range } = job.request;
    this.job = job;
    this.context = context;
    this.topics = new Topics(context.source, context.signal, job.request.decoders);
    // A span of time back from now is fixed once, for the source, the filter and any restart alike.
    this.range =
      range.from.kind === 'last' ? { ...range, from: { kind: 'time', time: Date.now() - range.from.millis } } : range;
    this.reads = new TopicReads({
      ...context,
      topics: this.topics,
      range: this.range,
      askAboveBytes: job.request.askAboveBytes,
      currentState: job.request.currentState === true,
    });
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
    const { report } = this.context;
    const onProgress = (fraction: number): void => {
      report.phase = { kind: 'reading', fraction };
      report.onChange();
    };
    for (const name of realSourcesOf(select, catalog)) {
      const definition = catalog.source(name);
      const { topic, open, kind } = definition;
      const unwritten = catalog.mayCreateTopic(name) ? 'The first INSERT makes it.' : undefined;
      const others = catalog.declarationOf(name) ? [] : catalog.sourceNames;
      const [spelt, sample] = [await this.topics.find(topic, others, unwritten), samples.of(topic.text)];
      if (open && sample.size === 0)
        await this.topics.sample(
          spelt,
          definition,
          kind === 'TABLE' ? { from: { kind: 'start' } } : this.range,
          sample,
          { onProgress },
        );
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
      if (await this.topics.leadsTo(await this.topics.find(script.catalog.topicOf(name)), written))
        throw invalid(`This query reads ${written}, so it cannot write to it.`, name.span);
    }
  }

  /** Comes after `prepare`. */
  async run(): Promise<void> {
    while ((await this.attempt()) === 'again') {
      this.job.script.catalog.forgetChecks();
      this.context.report.reset();
    }
  }

  private async attempt(): Promise<'done' | 'again'> {
    const { script, samples, request, check } = this.job;
    const { sink, report, writer } = this.context;
    const { plan, sink: topicSink } = check();
    const runtime = new Runtime(script.text, report, false);
    const sender = topicSink && new TopicSender(writer!, topicSink.topic);
    const result = new ResultOutput(plan, sink, report);
    const output = sender
      ? bothOutputs(result, new TopicOutput(plan, topicSink, runtime, 'each', (record) => sender.add(record)))
      : result;
    const dataflow = new Dataflow(plan, output, script.catalog, samples, runtime);
    report.plan = runtime.nodes;
    const reading = new AbortController();
    const signal = AbortSignal.any([this.context.signal, reading.signal]);
    const canRestart = (): boolean => !sender?.hasSent && sink.canRestart();
    const reviewKeys = watchKeys(dataflow, sender ? undefined : plan, canRestart);
    const endsSoon = plan.select.limit !== undefined && plan.kind === 'STREAM' && runtime.nodes.length === 2;
    try {
      const reads = await this.reads.open(dataflow, canRestart, signal);
      const pass = new Pass({
        dataflow,
        output,
        runtime,
        reads,
        signal,
        goesLive: this.range.to.kind === 'live',
        coalesces: plan.kind === 'TABLE' && output.needs.updates !== 'each',
        askAboveBytes: endsSoon && !runtime.isSearching ? undefined : request.askAboveBytes,
        reviewKeys,
        async ready() {
          await sender?.sendIfDue();
          await sink.ready(signal);
        },
      });
      const first = dataflow.topicInputs.find(({ input }) => input.source === plan.sources[0])?.input;
      report.reading = { plan, range: this.range, offsets: () => first && pass.feed.consumedBy(first) };
      await pass.run();
    } catch (error) {
      const { position } = runtime;
      const isSettled = error instanceof TypeConflict ? this.widens(error, dataflow) : error instanceof SampleRevised;
      if (isSettled && canRestart()) return 'again';
      // However a run ends, the rows that it shows are those that it has sent.
      result.flush();
      await sender?.send();
      if (error instanceof TypeConflict) {
        throw conflictError(error, position, dataflow.expressions, await this.undeclaredSource(error, dataflow));
      }
      if (!(error instanceof SampleRevised)) throw error;
      throw new RiffleError('TYPE_CONFLICT', `At ${position}, the time field changes its unit.`, {
        hint: 'Declare it as a TIMESTAMP.',
      });
    } finally {
      reading.abort();
    }
    await sender?.send();
    return 'done';
  }

  private widens(conflict: TypeConflict, dataflow: Dataflow): boolean {
    return changesPlan(conflict, dataflow.expressions, () => {
      this.job.script.catalog.forgetChecks();
      return this.rehearse().dataflow.expressions;
    });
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
}
