import type { Grouping } from '../../../shared/ksql/check/grouping.ts';
import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { PlanNode } from '../../../shared/run.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import { counted } from '../../../shared/wording.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import type { Evaluator } from '../compile.ts';
import type { Output } from '../outputs/output.ts';
import type { Runtime } from '../runtime.ts';
import { type Group, type GroupStore, Groups } from './groups/groups.ts';
import { PlainGroups } from './groups/plain.ts';
import { Sessions } from './groups/sessions.ts';
import { TimeWindows } from './groups/time-windows.ts';
import type { Moment, Operator, Rows } from './rows.ts';

/** GROUP BY. Its result is a table with a row for each group. */
export class Aggregate<Input> implements Operator<Input> {
  private readonly rows: Rows<Input>;
  private readonly node: PlanNode;
  private readonly groups: Groups;
  private readonly store: GroupStore;
  private readonly overTable: boolean;
  private readonly timeOf: (input: Input) => number;
  private readonly readKeys: readonly Evaluator<Input>[];
  private readonly readArguments: readonly Evaluator<Input>[];
  /** Reused for every record. */
  private readonly key: Value[] = [];
  private readonly values: Value[] = [];
  private tombstones = 0;
  private nullKeys = 0;

  constructor(
    plan: SelectPlan,
    grouping: Grouping,
    rows: Rows<Input>,
    output: Output,
    runtime: Runtime,
    node: PlanNode,
  ) {
    const { window } = grouping;
    const compile = (expression: Typed): Evaluator<Input> => runtime.compile(expression, (each) => rows.read(each));
    this.rows = rows;
    this.node = node;
    this.overTable = plan.from.kind === 'TABLE';
    this.readKeys = grouping.keys.map(compile);
    this.readArguments = grouping.aggregates.map(({ args: [arg] }) => (arg ? compile(arg) : () => true));
    this.timeOf = window
      ? (input) => rows.time(input)
      : output.makesRecords
        ? (input) => rows.timestamp(input)
        : () => ABSENT;
    this.groups = new Groups(plan, grouping, output, runtime, node);
    if (!window) this.store = new PlainGroups(this.groups);
    else
      this.store = window.kind === 'session' ? new Sessions(this.groups, window) : new TimeWindows(this.groups, window);
  }

  push(input: Input, before?: Input): void {
    this.node.rowsIn++;
    if (this.overTable) this.change(input, before);
    else if (this.rows.isDeleted(input)) this.tombstones++;
    else if (this.read(input)) this.store.add(this.key, this.values, this.timeOf(input));
    else this.nullKeys++;
  }

  flush(moment: Moment): void {
    const { groups } = this;
    groups.flush();
    const open = moment === 'paused' ? [] : [...this.store.open()].filter(({ dirty }) => dirty);
    if (groups.when === 'final') for (const group of open) groups.emit(group);
    const leftOut = (subject: string, count: number, what: string): void =>
      groups.runtime.report.setNotice(
        `${this.node.id} ${subject}`,
        count === 0 ? undefined : `The result leaves out ${counted(count, subject)}${what}`,
      );
    leftOut('tombstone', this.tombstones, ', as ksqlDB does.');
    leftOut(
      'record',
      this.nullKeys,
      ' whose GROUP BY value is null or missing, as ksqlDB does. Group by COALESCE(…) to keep them.',
    );
    leftOut('row', groups.when === 'closed' ? open.length : 0, ' of windows that have not closed, as EMIT FINAL asks.');
  }

  /** All is read before anything changes, since reading may find the record undecodable. False for a NULL key. */
  private read(input: Input): boolean {
    const { key, values, readKeys, readArguments } = this;
    for (let index = 0; index < readKeys.length; index++) {
      key[index] = readKeys[index]!(input);
      if (isNull(key[index])) return false;
    }
    for (let index = 0; index < readArguments.length; index++) values[index] = readArguments[index]!(input);
    return true;
  }

  /** A row that stays in its group is one update of it. One that moves is two. */
  private change(after: Input, before: Input | undefined): void {
    const { groups, key, values } = this;
    const store = this.store as PlainGroups;
    const time = this.timeOf(after);
    let left: Group | undefined;
    if (before !== undefined && this.read(before)) {
      left = store.find(key);
      for (const [index, accumulator] of left.accumulators.entries()) accumulator.remove!(values[index]);
      left.time = Math.max(left.time, time);
    }
    const isPresent = !this.rows.isDeleted(after);
    const joined = isPresent && this.read(after) ? store.find(key) : undefined;
    if (isPresent && !joined) this.nullKeys++;
    if (left && left !== joined) groups.changed(left);
    joined?.add(values, time);
    if (joined) groups.changed(joined);
  }
}
