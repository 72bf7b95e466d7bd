import { hasFields } from '../../../shared/ksql/check/definitions.ts';
import { expressionsOf, type SelectPlan, type SourcePlan } from '../../../shared/ksql/check/select.ts';
import { conjunctsOf, type Field } from '../../../shared/ksql/check/typed.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { PlanNode } from '../../../shared/run.ts';
import { isNull } from '../../../shared/values/value.ts';
import { counted } from '../../../shared/wording.ts';
import { JsonScanner } from '../../serdes/json/scanner.ts';
import { OPEN_OBJECT } from '../../serdes/json/syntax.ts';
import { Undecodable } from '../../serdes/undecodable.ts';
import { ABSENT, type RecordBatch } from '../../sources/record-batch.ts';
import type { TopicRead } from '../../sources/source.ts';
import type { Evaluator } from '../compile.ts';
import type { Operator } from '../operators/rows.ts';
import type { Runtime } from '../runtime.ts';
import { type Sample, SampleRevised } from '../sample.ts';
import { Cursor, type RecordConsumer } from './cursor.ts';
import { DecodedBatch, faultIn, faultsAny } from './decoded-batch.ts';
import { MissingFields } from './missing-fields.ts';
import { Prefilter } from './prefilter.ts';
import { RecordReader } from './record-reader.ts';
import { ScanAhead } from './scan-ahead.ts';

/** Puts a record before all that are merged by their times, and keeps its order among its own kind. */
const AHEAD = 2 ** 50;

export interface Attachment {
  readonly read: TopicRead;
  readonly range: ReadRange;
  /** The merge places its records by their event time; `first` also places them before all others. */
  readonly merge: 'none' | 'timestamp' | 'event time' | 'first';
  canRestart(): boolean;
}

/** One source of one query: checks each record's syntax, counts it, and hands it to the query's operators. */
export class SourceInput implements RecordConsumer {
  readonly plan: SelectPlan;
  readonly source: SourcePlan;
  readonly reader: RecordReader;
  readonly node: PlanNode;
  readonly sample: Sample;
  /** Set once the operators have been made. */
  next!: Operator<Cursor>;
  /** The plan shows the records that are skipped by their raw bytes as rejected by this step. */
  filterNode: PlanNode | undefined = undefined;
  private readonly runtime: Runtime;
  private scans: boolean;
  /** It shows values whole, so one that cannot be decoded is shown as its bytes. */
  private readonly takesAnyBytes: boolean;
  private readonly missing: MissingFields;
  private readonly ahead: ScanAhead;
  private readonly isTable: boolean;
  private readonly needsKey: boolean;
  /** A server decodes every column, and drops the record if it cannot. */
  private readonly mustDecode: readonly Evaluator<Cursor>[];
  private readonly prefilter: Prefilter;
  private attachment: Attachment | undefined;
  /** The sample may yet turn out to have misled the plan, so each record gets a closer look. */
  private doubts = false;
  private skips = false;
  private leaps = false;
  private mergesByField = false;
  private mergeShift = 0;
  private earliest = Number.NEGATIVE_INFINITY;
  private latest = Number.POSITIVE_INFINITY;
  private keyless = 0;
  private bytesRead = 0;
  private directCursor: Cursor | undefined;

  constructor(plan: SelectPlan, index: number, sample: Sample, runtime: Runtime, node: PlanNode) {
    const source = plan.sources[index]!;
    const { definition } = source;
    const spreads = plan.spreads.some((spread) => spread.source === index);
    const fields = expressionsOf(plan).filter((each): each is Field => each.kind === 'field' && each.source === index);
    const valueFields = fields.filter(({ place }) => place.in === 'value');
    const readsWhole = !spreads && fields.some(({ name }) => name === 'ROWVAL');
    this.plan = plan;
    this.source = source;
    this.sample = sample;
    this.runtime = runtime;
    this.node = node;
    this.isTable = definition.kind === 'TABLE';
    this.needsKey = this.isTable && definition.keys.length > 0;
    // Scanning again the records that pass WHERE costs less than noting every field of all that do not.
    const readsAll = spreads && (plan.where === undefined || plan.sources.length > 1);
    this.reader = new RecordReader(source, readsAll, sample, plan.asServer);
    this.reader.spreadsWhole =
      definition.open !== undefined && valueFields.length === 0 && !readsWhole && sample.isUnstructured;
    this.scans =
      hasFields(definition.valueFormat) && (valueFields.length > 0 || !(readsWhole || this.reader.spreadsWhole));
    this.takesAnyBytes = readsWhole && valueFields.length === 0;
    this.missing = new MissingFields(
      definition.open || !runtime.asServer ? valueFields : [],
      this.reader.fields,
      definition.open ?? sample.shape,
    );
    this.ahead = new ScanAhead(this.reader.fields);
    this.mustDecode = plan.asServer
      ? [...source.declared.map((field) => this.reader.read(field)!), (cursor) => this.reader.timestamp(cursor)]
      : [];
    const isSole = plan.sources.length === 1 && !this.isTable;
    this.prefilter = new Prefilter(isSole ? conjunctsOf(plan.where) : [], this.reader);
  }

  /** For an input that is read from the connection. Any other is given its records by `accept`. */
  attach(attachment: Attachment): void {
    const { read, range, merge } = attachment;
    this.attachment = attachment;
    this.reader.hasOrigins = true;
    this.reader.decoding = this.sample.decoding;
    this.earliest = range.from.kind === 'time' ? range.from.time : Number.NEGATIVE_INFINITY;
    this.latest = range.to.kind === 'time' ? range.to.time : Number.POSITIVE_INFINITY;
    this.mergesByField = (merge === 'event time' || merge === 'first') && this.source.timeField !== undefined;
    this.leaps = merge === 'none' && range.from.kind !== 'time' && range.to.kind !== 'time';
    this.mergeShift = merge === 'first' ? AHEAD : 0;
    this.runtime.isSearching ||= this.missing.suspect !== undefined;
    this.doubts =
      this.missing.suspect !== undefined ||
      this.reader.spreadsWhole ||
      (this.source.definition.open !== undefined && this.sample.size === 0);
    if (!read.keyless) return;
    this.reader.takeKeysFromFields();
    this.scans ||= hasFields(this.source.definition.valueFormat) && this.isTable;
  }

  accept(batch: RecordBatch): void {
    const outer = this.runtime.current;
    if (this.directCursor) this.directCursor.enqueue(batch);
    else this.directCursor = new Cursor(this, 0, batch);
    while (this.directCursor.advance()) this.consume(this.directCursor);
    this.runtime.current = outer;
  }

  describePosition(partition: number, offset: bigint): string {
    return (
      this.attachment?.read.describePosition(partition, offset) ??
      `${this.source.definition.topic.text}, record ${offset + 1n}`
    );
  }

  createScanner(): JsonScanner {
    return new JsonScanner(this.reader.fields);
  }

  expect(batch: RecordBatch): void {
    // Only a scan on this thread lists a record's members, or learns a field that has yet to be seen.
    const needsOnlyPlaces = !this.reader.fields.readsAll && this.missing.allFound;
    if (this.scans && !this.skips && needsOnlyPlaces) this.ahead.lend(batch);
  }

  load(cursor: Cursor): boolean {
    const { batch, index, scanner } = cursor;
    if (index === 0) {
      cursor.ahead = this.ahead.exchange(cursor.ahead, batch);
      this.bytesRead += batch.bytes.length;
    }
    const isDecoded = batch instanceof DecodedBatch;
    if (isDecoded && index === 0 && this.sample.adoptSchemas(batch) && this.attachment!.canRestart())
      throw new SampleRevised();
    const timestamp = batch.timestamp(index);
    if (timestamp < this.earliest || timestamp >= this.latest) return false;
    const start = batch.valueStart(index);
    const length = batch.valueLength(index);
    if (this.skips && cursor.candidate < index) {
      cursor.candidates ??= this.prefilter.candidates(cursor);
      while (cursor.candidate < index) cursor.candidate = cursor.candidates.pop() ?? batch.count;
    }
    const fault = isDecoded && !this.takesAnyBytes ? batch.faults.get(index) : undefined;
    cursor.skipped = this.skips && fault === undefined && index < cursor.candidate;
    cursor.keyColumns = undefined;
    cursor.valueColumns = undefined;
    if (this.scans && length !== ABSENT && !cursor.skipped && fault === undefined) {
      cursor.fault = cursor.ahead?.take(batch, index, scanner)
        ? undefined
        : scanner.scan(batch.bytes, start, start + length);
    } else {
      scanner.clear();
      cursor.fault = fault;
    }
    cursor.mergeTime = (this.mergesByField ? this.fieldTime(cursor) : timestamp) - this.mergeShift;
    return true;
  }

  consume(cursor: Cursor): void {
    const { runtime, node } = this;
    runtime.current = cursor;
    if (this.attachment !== undefined || runtime.asServer) runtime.report.counts.read++;
    node.rowsIn++;
    if (this.doubts) this.lookCloser(cursor);
    if (runtime.isSearching) return;
    if (cursor.skipped) {
      this.passOver(cursor);
      return;
    }
    if (cursor.fault !== undefined) {
      runtime.addProblem('undecodable', cursor.fault);
      return;
    }
    try {
      for (let index = 0; index < this.mustDecode.length; index++) this.mustDecode[index]!(cursor);
      if (this.needsKey && this.reader.keyColumns(cursor).every(isNull)) {
        this.keyless++;
        return;
      }
      node.rowsOut++;
      this.next.push(cursor);
    } catch (error) {
      if (!(error instanceof Undecodable)) throw error;
      runtime.addProblem('undecodable', error.cause);
    }
  }

  /** `conclusive` once all that was there at the start has been read. */
  review(conclusive: boolean): void {
    const { report } = this.runtime;
    const { name } = this.source.definition;
    if (this.node.rowsIn > 0) this.missing.review(report, conclusive);
    if (this.keyless > 0)
      report.setNotice(
        `${name} keys`,
        `${name} leaves out ${counted(this.keyless, 'record')} with no key, as a table must.`,
      );
    // A skipped record has no time to merge by, and shows no field that has yet to be seen.
    const read = !this.mergesByField && this.missing.allFound ? this.attachment?.read : undefined;
    this.skips = read !== undefined && this.prefilter.pays(report.counts, this.bytesRead, read);
  }

  /** Counts a skipped record, and with it all up to the next candidate if nothing depends on their times or faults. */
  private passOver(cursor: Cursor): void {
    const { node } = this;
    const leaps = this.leaps && !this.doubts && !faultsAny(cursor.batch);
    const more = leaps ? cursor.candidate - 1 - cursor.index : 0;
    cursor.index += more;
    this.runtime.report.counts.read += more;
    node.rowsIn += more;
    node.rowsOut += more + 1;
    this.filterNode!.rowsIn += more + 1;
  }

  private lookCloser({ batch, index, scanner, fault }: Cursor): void {
    const { sample } = this;
    const value = faultIn(batch, index) === undefined ? batch.value(index) : null;
    const isFound = fault === undefined && this.missing.clearsSuspect(scanner);
    const isNews = sample.size === 0 || (this.reader.spreadsWhole && value?.[0] === OPEN_OBJECT);
    if (value && (isFound || (isNews && this.attachment!.canRestart()))) {
      const isFirst = sample.size === 0;
      sample.addValue(value);
      if (isFound || isFirst || !sample.isUnstructured) throw new SampleRevised();
    }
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
}
