import type { StateMeter } from '../../shared/ksql/check/functions.ts';
import type { Typed } from '../../shared/ksql/check/typed.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import type { PlanNode, RecordProblem } from '../../shared/run.ts';
import type { ValueError } from '../../shared/values/value.ts';
import { describeRecord } from '../results/problem-record.ts';
import type { RunReport } from '../results/run-report.ts';
import { type Bindings, compile, type Evaluator } from './compile.ts';
import type { Cursor } from './input/cursor.ts';
import { MissingMembers } from './missing-members.ts';

/** Something other than a record that expressions are being evaluated for, such as a group. */
export interface Subject {
  readonly position: string;
  /** A failure has been counted for it. */
  hasFailed: boolean;
}

/** What all the operators of one pass share: its report, its plan, its memory, and where it stands. */
export class Runtime {
  readonly report: RunReport;
  readonly asServer: boolean;
  readonly missingMembers = new MissingMembers();
  readonly nodes: PlanNode[] = [];
  /** The record being consumed, or else the last one that was. */
  current: Cursor | undefined = undefined;
  subject: Subject | undefined = undefined;
  /** A field is likely misspelt. No row is made meanwhile, since rows of nulls would pass for an answer. */
  isSearching = false;
  /** The text that spans point into. */
  private readonly text: string;
  private readonly meters: (StateMeter & { readonly node: PlanNode; readonly hint: string })[] = [];
  private failedAtCount = -1;

  constructor(text: string, report: RunReport, asServer: boolean) {
    this.text = text;
    this.report = report;
    this.asServer = asServer;
  }

  get position(): string {
    return this.subject?.position ?? this.current?.position ?? 'the start';
  }

  addNode(operator: string, detail: string, ...inputs: readonly Pick<PlanNode, 'id'>[]): PlanNode {
    const node = { id: this.nodes.length, inputs: inputs.map(({ id }) => id), operator, detail, rowsIn: 0, rowsOut: 0 };
    this.nodes.push(node);
    return node;
  }

  /** `hint` says how to make the operator keep less. */
  meterFor(node: PlanNode, hint: string): StateMeter {
    const meter = { bytes: 0, node, hint };
    this.meters.push(meter);
    return meter;
  }

  checkState(): void {
    if (this.meters.reduce((total, { bytes }) => total + bytes, 0) <= LIMITS.operatorState.max) return;
    const { node, hint } = this.meters.reduce((one, other) => (other.bytes > one.bytes ? other : one));
    throw limitError('operatorState', `${node.operator} (${node.detail})`, { hint });
  }

  compile<Input>(expression: Typed, read: Bindings<Input>['read']): Evaluator<Input> {
    const readOrWatch = (each: Typed): Evaluator<Input> | undefined =>
      read(each) ??
      (each.kind === 'member' && !each.shape?.kinds
        ? this.missingMembers.watch(each, this.compile(each.args[0]!, read))
        : undefined);
    return compile(expression, { read: readOrWatch, onFailure: (error, failed) => this.onFailure(error, failed) });
  }

  addProblem(kind: RecordProblem['kind'], cause: string): void {
    this.report.addProblem(kind, () => {
      const record = this.subject ? undefined : this.current;
      const [key, value] = [record?.batch.key(record.index) ?? null, record?.batch.value(record.index) ?? null];
      return { position: this.position, cause, ...describeRecord(key, value) };
    });
  }

  private onFailure({ message }: ValueError, { span }: Typed): void {
    const { subject } = this;
    const { read } = this.report.counts;
    if (subject ? subject.hasFailed : read === this.failedAtCount) return;
    if (subject) subject.hasFailed = true;
    else this.failedAtCount = read;
    this.addProblem('failed', `${message}, in ${this.text.slice(span.start, span.end)}.`);
  }
}
