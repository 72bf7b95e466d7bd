import type { Catalog } from '../../shared/ksql/check/catalog.ts';
import { invalid } from '../../shared/ksql/check/definitions.ts';
import { expressionsOf, type SelectPlan, type SourcePlan } from '../../shared/ksql/check/select.ts';
import type { Typed } from '../../shared/ksql/check/typed.ts';
import type { PlanNode } from '../../shared/run.ts';
import { batchOf } from '../sources/batch-of.ts';
import type { SourceInput } from './input/source-input.ts';
import type { Moment } from './operators/rows.ts';
import type { Output } from './outputs/output.ts';
import { TopicOutput } from './outputs/topic-output.ts';
import { Query } from './query.ts';
import type { Runtime } from './runtime.ts';
import type { Samples } from './sample.ts';

/** An input that is read from the connection. */
interface TopicInput {
  readonly input: SourceInput;
  /** It makes a table that a stream is joined with. */
  readonly isLookup: boolean;
}

/** A topic that queries make, and that exists only in this run. */
interface DerivedTopic {
  readonly writers: PlanNode[];
  readonly readers: SourceInput[];
}

/** Whether the order of records across partitions and sources can change what the output gets. */
function orderMatters({ kind, grouping, from, select }: SelectPlan, { needs, makesRecords }: Output): boolean {
  if (makesRecords || from.joins.some((join) => join.kind.startsWith('stream'))) return true;
  if (grouping && from.joins.length > 0) return true;
  if (kind === 'STREAM') return needs.origins || select.limit !== undefined;
  return (
    needs.updates === 'each' ||
    Number.isFinite(grouping?.window?.graceMs) ||
    (grouping?.aggregates.some(({ ordered }) => ordered) ?? false)
  );
}

/**
 * A query with all the queries that it rests on. Each of those writes records to a topic in memory, just as it would on
 * a server, and they pass straight to its readers.
 */
export class Dataflow {
  readonly topicInputs: TopicInput[] = [];
  readonly ordered: boolean;
  /** A record's event time decides its place in the merge. */
  readonly mergesByEventTime: boolean;
  /** Each after those that it reads. */
  private readonly queries: Query[] = [];
  private readonly plans: SelectPlan[] = [];
  private readonly derived = new Map<string, DerivedTopic | 'being made'>();
  private readonly catalog: Catalog;
  private readonly samples: Samples;
  private readonly runtime: Runtime;

  constructor(plan: SelectPlan, output: Output, catalog: Catalog, samples: Samples, runtime: Runtime) {
    this.catalog = catalog;
    this.samples = samples;
    this.runtime = runtime;
    this.add(plan, output, false);
    // On a tie in time, a table's row comes before the stream's record that looks it up.
    this.topicInputs.sort((one, other) => Number(other.isLookup) - Number(one.isLookup));
    this.ordered = this.queries.length > 1 || orderMatters(plan, output);
    this.mergesByEventTime = this.queries.length > 1 || plan.sources.length > 1 || plan.grouping?.window !== undefined;
  }

  get expressions(): Typed[] {
    return this.plans.flatMap(expressionsOf);
  }

  flush(moment: Moment): void {
    if (this.runtime.isSearching) return;
    for (const query of this.queries) query.flush(moment);
    this.runtime.report.counts.matched = this.queries.at(-1)!.matched;
  }

  review(conclusive: boolean): void {
    for (const { inputs } of this.queries) for (const input of inputs) input.review(conclusive);
    this.runtime.missingMembers.review(this.runtime.report, conclusive);
  }

  private add(plan: SelectPlan, output: Output, isLookup: boolean): Query {
    const lookups = plan.sources.map((_, index) => isLookup || plan.from.joins[index - 1]?.kind === 'stream-table');
    // A table that only makes another need not pass on each update. A group must see each, since it outlives its rows.
    const coalesces = plan.from.kind === 'TABLE' && !plan.grouping && output.needs.updates !== 'each';
    const topics = plan.sources.map((source, index) => this.topicFor(source, coalesces, lookups[index]!));
    const upstream = plan.sources.map(({ definition }, index) => ({
      sample: this.samples.of(definition.topic.text),
      writers: topics[index]?.writers ?? [],
    }));
    const query = new Query(plan, upstream, output, this.runtime);
    for (const [index, input] of query.inputs.entries()) {
      if (topics[index]) topics[index].readers.push(input);
      else this.topicInputs.push({ input, isLookup: lookups[index]! });
    }
    this.queries.push(query);
    this.plans.push(plan);
    return query;
  }

  private topicFor(
    { definition, relation }: SourcePlan,
    coalesces: boolean,
    isLookup: boolean,
  ): DerivedTopic | undefined {
    const writers = this.catalog.writersOf(relation.name);
    if (writers.length === 0) return undefined;
    const id = `${coalesces} ${isLookup} ${definition.topic.text}`;
    const known = this.derived.get(id);
    if (known === 'being made') throw invalid(`The topic ${definition.topic.text} is made from itself.`, relation.span);
    if (known) return known;
    this.derived.set(id, 'being made');
    const topic: DerivedTopic = { writers: [], readers: [] };
    let offset = 0n;
    for (const writer of writers) {
      const { plan, sink } = this.catalog.query(writer);
      const output = new TopicOutput(plan, sink, this.runtime, coalesces ? 'coalesced' : 'each', (record) => {
        const batch = batchOf(0, offset++, [record]);
        for (const reader of topic.readers) reader.accept(batch);
      });
      topic.writers.push(this.add(plan, output, isLookup).last);
    }
    this.derived.set(id, topic);
    return topic;
  }
}
