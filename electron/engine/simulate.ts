import type { Statement } from '../../shared/ksql/ast.ts';
import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import { type SourceDefinition, storedValues } from '../../shared/ksql/check/definitions.ts';
import { checkInsertValues } from '../../shared/ksql/check/insert-values.ts';
import { checkSelect, expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import { type SinkPlan, sinkFor } from '../../shared/ksql/check/sinks.ts';
import type { Typed } from '../../shared/ksql/check/typed.ts';
import type { RecordProblem } from '../../shared/run.ts';
import { RunReport } from '../results/run-report.ts';
import { batchOf } from '../sources/batch-of.ts';
import type { NewRecord } from '../sources/writer.ts';
import { type BenchRecord, decodeBenchRecord, encodeBenchRecord, type TopicLayout } from './bench-records.ts';
import { changesPlan, conflictError } from './conflicts.ts';
import { TypeConflict } from './expectations.ts';
import { recordOf } from './insert-values.ts';
import { TopicOutput } from './outputs/topic-output.ts';
import { Query } from './query.ts';
import { Runtime } from './runtime.ts';
import { SampleRevised, Samples } from './sample.ts';
import { prepareScript, Script } from './script.ts';

export type { BenchRecord };

export interface Simulation {
  readonly outputs: BenchRecord[];
  readonly problems: RecordProblem[];
}

interface Job {
  readonly plan: SelectPlan;
  readonly sink: SinkPlan;
}

interface Written {
  readonly topic: string;
  readonly record: NewRecord;
}

const RESULT_TOPIC = 'RESULT';

export function layoutOfSource(definition: SourceDefinition): TopicLayout {
  const { keyFormat, valueFormat, keys, window } = definition;
  return { keyFormat, valueFormat, window, keyType: keys[0]?.type, valueType: storedValues(definition)[0]?.type };
}

function layoutOfJob({ plan, sink }: Job): TopicLayout {
  const value = plan.columns.find((_, index) => !sink.keyColumns.includes(index));
  return { ...sink, window: plan.keyWindow, keyType: plan.key[0]?.expression.type, valueType: value?.expression.type };
}

function jobOf(statement: Statement, catalog: Catalog): Job | undefined {
  if (statement.kind === 'select') {
    const plan = checkSelect(statement, catalog);
    return { plan, sink: sinkFor(plan, RESULT_TOPIC) };
  }
  const isWriter = statement.kind === 'createAs' || statement.kind === 'insertSelect';
  return isWriter && catalog.declarations.includes(statement) ? catalog.query(statement) : undefined;
}

export function isTopicOf({ topic }: SourceDefinition, name: string): boolean {
  return topic.text === name || (!topic.quoted && topic.text.toUpperCase() === name.toUpperCase());
}

/** One try at a test: its statements checked by what is known of the inputs, and then run. */
class Trial {
  readonly jobs: Job[] = [];
  readonly runtime: Runtime;
  private readonly samples: Samples;
  private readonly inserted: Written[] = [];
  private readonly derived: Written[] = [];
  private readonly outputs: BenchRecord[] = [];

  constructor(text: string, samples: Samples) {
    const script = new Script({ text }, samples.environment(true));
    this.samples = samples;
    this.runtime = new Runtime(text, new RunReport(), true);
    for (const statement of script.statements) {
      script.declare(statement);
      const job = jobOf(statement, script.catalog);
      if (job) this.jobs.push(job);
      if (statement.kind !== 'insertValues') continue;
      const plan = checkInsertValues(statement, script.catalog);
      const record = recordOf(plan);
      const written = { topic: plan.target.topic.text, record: { ...record, timestamp: record.timestamp ?? 0 } };
      this.inserted.push(written);
      this.outputs.push(decodeBenchRecord(written.topic, written.record, layoutOfSource(plan.target)));
    }
  }

  get expressions(): Typed[] {
    return this.jobs.flatMap(({ plan }) => expressionsOf(plan));
  }

  /** Each query takes all of its input before the next one starts, in the order in which it was written. */
  run(inputs: readonly BenchRecord[]): Simulation {
    const { runtime, samples } = this;
    for (const job of this.jobs) {
      const { plan, sink } = job;
      const earlier = [...this.derived];
      const output = new TopicOutput(plan, sink, runtime, 'each', (record) => {
        this.derived.push({ topic: sink.topic, record });
        this.outputs.push(decodeBenchRecord(sink.topic, record, layoutOfJob(job)));
      });
      const upstream = plan.sources.map(({ definition }) => ({
        sample: samples.of(definition.topic.text),
        writers: [],
      }));
      const query = new Query(plan, upstream, output, runtime);
      for (const each of [...this.inserted, ...inputs, ...earlier]) {
        for (const input of query.inputs.filter(({ source }) => isTopicOf(source.definition, each.topic))) {
          const record =
            'record' in each ? each.record : encodeBenchRecord(each, layoutOfSource(input.source.definition));
          input.accept(batchOf(0, BigInt(input.node.rowsIn), [record]));
        }
        runtime.checkState();
      }
      query.flush('ended');
      for (const input of query.inputs) input.review(true);
    }
    return { outputs: this.outputs, problems: runtime.report.problems };
  }
}

/** What a ksqlDB server would write, given these statements and then these records. */
export async function simulate(statements: readonly string[], inputs: readonly BenchRecord[]): Promise<Simulation> {
  const text = statements.join('\n');
  await prepareScript({ text });
  const samples = new Samples((topic, sample) => {
    const values = inputs.filter(
      (input) => input.topic.toUpperCase() === topic.toUpperCase() && input.value !== 'null',
    );
    for (const { value } of values) sample.addValue(Buffer.from(value));
  });
  for (;;) {
    const trial = new Trial(text, samples);
    try {
      return trial.run(inputs);
    } catch (error) {
      if (error instanceof SampleRevised) continue;
      if (!(error instanceof TypeConflict)) throw error;
      const { expressions, runtime } = trial;
      if (changesPlan(error, expressions, () => new Trial(text, samples).expressions)) continue;
      throw conflictError(error, runtime.position, expressions, undefined);
    }
  }
}
