import { pseudoColumn } from '../../shared/ksql/check/scope.ts';
import { expressionsOf, type SelectPlan } from '../../shared/ksql/check/select.ts';
import type { Field, Typed } from '../../shared/ksql/check/typed.ts';
import type { ReadRange } from '../../shared/range.ts';
import type { RecordProblem } from '../../shared/run.ts';
import type { ValueError } from '../../shared/values/value.ts';
import type { RunReport } from '../results/run-report.ts';
import type { ResultSink, SinkNeeds } from '../results/sink.ts';
import { JsonScanner } from '../serdes/json/scanner.ts';
import { OPEN_OBJECT } from '../serdes/json/syntax.ts';
import { Undecodable } from '../serdes/undecodable.ts';
import { ABSENT } from '../sources/record-batch.ts';
import type { TopicRead } from '../sources/source.ts';
import { compile, type Evaluator } from './compile.ts';
import type { Cursor } from './cursor.ts';
import type { RecordConsumer } from './feed.ts';
import { MissingFields } from './missing-fields.ts';
import { Aggregate } from './operators/aggregate.ts';
import type { Operator, OperatorContext } from './operators/operator.ts';
import { Project } from './operators/project.ts';
import { Prefilter, skippingPays, textToSearchFor } from './prefilter.ts';
import { describeProblem } from './problems.ts';
import { RecordReader } from './record-reader.ts';
import { type Sample, SampleRevised } from './sample.ts';

export interface PipelineContext {
  /** The text that the plan's spans point into. */
  readonly text: string;
  readonly range: ReadRange;
  readonly read: TopicRead;
  readonly sample: Sample;
  readonly sink: ResultSink;
  readonly report: RunReport;
}

/** Whether the order of records across partitions can change what the user gets. */
function orderMatters(plan: SelectPlan, needs: SinkNeeds): boolean {
  const { grouping } = plan;
  if (!grouping) return needs.origins || plan.limit !== undefined;
  const rounds = ({ kind, args }: Typed): boolean => kind === 'aggregate' && args[0]?.type.kind === 'DOUBLE';
  return needs.updates === 'each' || Number.isFinite(grouping.window?.graceMs) || expressionsOf(plan).some(rounds);
}

/** `*` over values that have no fields shows them whole. */
function withWholeValue(plan: SelectPlan): SelectPlan {
  const { discoverAt, columns } = plan;
  const whole = { name: 'ROWVAL', expression: pseudoColumn('ROWVAL', plan.stream.topic.span) };
  const isWanted = discoverAt !== undefined && !columns.some(({ name }) => name === whole.name);
  return { ...plan, discoverAt: undefined, columns: isWanted ? columns.toSpliced(discoverAt, 0, whole) : columns };
}

/** The way of a record from its bytes to the result: scan, WHERE, then one operator. */
export class Pipeline implements RecordConsumer {
  readonly ordered: boolean;
  private readonly context: PipelineContext;
  private readonly reader: RecordReader;
  private readonly scans: boolean;
  /** The sample held no JSON object, so values are shown whole until one comes. */
  private readonly guessedWhole: boolean;
  private readonly mergesByField: boolean;
  private readonly where: Evaluator<Cursor> | undefined;
  private readonly operator: Operator;
  private readonly missing: MissingFields;
  private readonly earliest: number;
  private readonly latest: number;
  /** The record being consumed, or else the last one that was. */
  private current: Cursor | undefined;
  private readonly requiredText: string | undefined;
  private skips = false;
  private failedAtCount = -1;

  constructor(checked: SelectPlan, context: PipelineContext) {
    const { range, read, sample, sink, report } = context;
    const fields = expressionsOf(checked).filter((each): each is Field => each.kind === 'field');
    const valueFields = fields.filter(({ place }) => place.in === 'value');
    const readsWhole = checked.discoverAt === undefined && fields.some(({ name }) => name === 'ROWVAL');
    this.guessedWhole = valueFields.length === 0 && !readsWhole && sample.isUnstructured && !read.valueFormat;
    this.scans = valueFields.length > 0 || !(readsWhole || this.guessedWhole);
    const plan = this.scans ? checked : withWholeValue(checked);
    const reader = new RecordReader(plan, sample);
    this.context = context;
    this.reader = reader;
    this.ordered = read.partitions.length > 1 && orderMatters(plan, sink.needs);
    this.mergesByField = this.ordered && plan.grouping?.window !== undefined && plan.timeField !== undefined;
    this.earliest = range.from.kind === 'time' ? range.from.time : Number.NEGATIVE_INFINITY;
    this.latest = range.to.kind === 'time' ? range.to.time : Number.POSITIVE_INFINITY;
    const onFailure = (error: ValueError, expression: Typed): void => this.onFailure(error, expression);
    const operatorContext: OperatorContext = {
      sink,
      report,
      onFailure,
      compile: (expression) => compile(expression, { read: (each) => reader.read(each), onFailure }),
      eventTime: (cursor) =>
        this.mergesByField && cursor.mergeTime >= 0 ? cursor.mergeTime : reader.requireEventTime(cursor),
    };
    this.requiredText = textToSearchFor(plan.where);
    this.where = plan.where && operatorContext.compile(plan.where);
    this.operator = plan.grouping
      ? new Aggregate(plan, plan.grouping, operatorContext)
      : new Project(plan, reader.fields, sample.shape, operatorContext);
    this.missing = new MissingFields(valueFields, reader.fields, sample.shape);
  }

  get satisfied(): boolean {
    return this.operator.satisfied;
  }

  get position(): string {
    const { current, context } = this;
    return current
      ? context.read.describePosition(current.batch.partition, current.batch.offset(current.index))
      : 'the start';
  }

  createScanner(): JsonScanner {
    return new JsonScanner(this.reader.fields);
  }

  load(cursor: Cursor): boolean {
    const { batch, index, scanner } = cursor;
    const timestamp = batch.timestamp(index);
    if (timestamp < this.earliest || timestamp >= this.latest) return false;
    const length = batch.valueLength(index);
    const start = batch.valueStart(index);
    if (this.skips) cursor.prefilter ??= new Prefilter(this.requiredText!, batch.bytes);
    cursor.skipped = this.skips && !cursor.prefilter!.mayMatch(batch.bytes, start, start + length);
    if (this.scans && length !== ABSENT && !cursor.skipped) {
      cursor.fault = scanner.scan(batch.bytes, start, start + length);
    } else {
      scanner.clear();
      cursor.fault = undefined;
    }
    cursor.mergeTime = this.mergesByField ? this.fieldTime(cursor) : timestamp;
    return true;
  }

  consume(cursor: Cursor): boolean {
    const { counts } = this.context.report;
    this.current = cursor;
    counts.read++;
    if (cursor.skipped) return true;
    if (cursor.fault !== undefined) {
      this.addProblem('undecodable', cursor.fault);
      return true;
    }
    if (this.guessedWhole) this.watchForObject(cursor);
    if (this.missing.suspect !== undefined) return this.searchForSuspect(cursor);
    try {
      if (this.where !== undefined && this.where(cursor) !== true) return true;
      this.operator.push(cursor);
      counts.matched++;
    } catch (error) {
      if (!(error instanceof Undecodable)) throw error;
      this.addProblem('undecodable', error.cause);
    }
    return !this.operator.satisfied;
  }

  flush(final: boolean): void {
    // A skipped record has no time to merge by, and shows no field that has yet to be seen.
    const maySkip = this.requiredText !== undefined && !this.mergesByField && this.missing.allFound;
    this.skips = maySkip && skippingPays(this.context.report.counts);
    if (this.missing.suspect === undefined) this.operator.flush(final);
  }

  reviewFields(conclusive: boolean): void {
    const { report } = this.context;
    if (report.counts.read > 0) this.missing.review(report, conclusive);
  }

  /** No row is made while a field is likely misspelt, since rows of nulls would pass for an answer. */
  private searchForSuspect({ batch, index, scanner }: Cursor): boolean {
    if (!this.missing.clearsSuspect(scanner)) return true;
    this.context.sample.addValue(batch.value(index)!);
    throw new SampleRevised();
  }

  private watchForObject({ batch, index }: Cursor): void {
    const { sample, sink } = this.context;
    const mayBeObject = batch.valueLength(index) > 0 && batch.bytes[batch.valueStart(index)] === OPEN_OBJECT;
    if (!mayBeObject || !sink.canRestart()) return;
    sample.addValue(batch.value(index)!);
    if (!sample.isUnstructured) throw new SampleRevised();
  }

  /** A record without a time goes first, so that it holds nothing up; WHERE may yet reject it. */
  private fieldTime(cursor: Cursor): number {
    try {
      const time = cursor.fault === undefined ? this.reader.eventTime(cursor) : Number.NaN;
      if (!Number.isNaN(time)) return time;
    } catch (error) {
      if (!(error instanceof Undecodable)) throw error;
    }
    return Number.NEGATIVE_INFINITY;
  }

  private onFailure({ message }: ValueError, { span }: Typed): void {
    const { read } = this.context.report.counts;
    if (read === this.failedAtCount) return;
    this.failedAtCount = read;
    this.addProblem('failed', `${message}, in ${this.context.text.slice(span.start, span.end)}.`);
  }

  private addProblem(kind: RecordProblem['kind'], cause: string): void {
    this.context.report.addProblem(kind, () => describeProblem(this.current, this.position, cause));
  }
}
