import type { Accumulator, StateMeter } from '../../../../shared/ksql/check/functions.ts';
import type { Grouping } from '../../../../shared/ksql/check/grouping.ts';
import type { SelectPlan } from '../../../../shared/ksql/check/select.ts';
import type { Typed } from '../../../../shared/ksql/check/typed.ts';
import type { PlanNode } from '../../../../shared/run.ts';
import { excerpt } from '../../../../shared/values/cast.ts';
import { valueText } from '../../../../shared/values/text.ts';
import type { Value } from '../../../../shared/values/value.ts';
import type { WindowBounds } from '../../../serdes/columns.ts';
import { ABSENT } from '../../../sources/record-batch.ts';
import type { Evaluator } from '../../compile.ts';
import type { Output } from '../../outputs/output.ts';
import type { Runtime, Subject } from '../../runtime.ts';
import { sizeOfValues } from '../rows.ts';

const NO_VALUES: readonly Value[] = [];

/** The records of one key in one window. */
export class Group implements Subject, StateMeter {
  readonly id: number;
  readonly key: readonly Value[];
  readonly accumulators: readonly Accumulator[];
  window: WindowBounds | undefined;
  /** Of its latest record. */
  time = ABSENT;
  /** It has changed since its row was last made. */
  dirty = false;
  /** Its row is in the result, for this window. */
  shown: WindowBounds | boolean = false;
  hasFailed = false;
  private ownBytes = 0;
  private readonly owner: Groups;

  constructor(owner: Groups, id: number, key: readonly Value[], window: WindowBounds | undefined) {
    this.owner = owner;
    this.id = id;
    this.key = key;
    this.window = window;
    this.accumulators = owner.grouping.aggregates.map((call) => call.create(this));
    this.bytes += 220 + 60 * key.length + sizeOfValues(key) + 70 * this.accumulators.length;
  }

  get bytes(): number {
    return this.ownBytes;
  }

  set bytes(bytes: number) {
    this.owner.meter.bytes += bytes - this.ownBytes;
    this.ownBytes = bytes;
  }

  get position(): string {
    const key = this.owner.grouping.keys.map(({ type }, index) => excerpt(valueText(this.key[index], type))).join(', ');
    return `the group (${key})${this.window ? ` of the window at ${this.window.start}` : ''}`;
  }

  add(values: readonly Value[], time: number): void {
    const { accumulators } = this;
    for (let index = 0; index < accumulators.length; index++) accumulators[index]!.add(values[index]);
    if (time > this.time) this.time = time;
  }
}

/** Where an aggregate's groups are kept: with no window, in time windows, or in sessions. */
export interface GroupStore {
  /** `key` and `values` are reused for the next record. */
  add(key: readonly Value[], values: readonly Value[], time: number): void;
  /** Those that have not closed. */
  open(): Iterable<Group>;
}

/** Makes groups, and their rows by HAVING and the SELECT list, as often as the output needs them. */
export class Groups {
  readonly grouping: Grouping;
  readonly meter: StateMeter;
  readonly runtime: Runtime;
  readonly when: 'each' | 'coalesced' | 'final' | 'closed';
  private readonly output: Output;
  private readonly node: PlanNode;
  private readonly columns: readonly Evaluator<Group>[];
  private readonly having: Evaluator<Group> | undefined;
  private dirty: Group[] = [];
  private nextId = 0;

  constructor(plan: SelectPlan, grouping: Grouping, output: Output, runtime: Runtime, node: PlanNode) {
    this.grouping = grouping;
    this.output = output;
    this.runtime = runtime;
    this.node = node;
    this.meter = runtime.meterFor(
      node,
      'Group by fewer values, narrow the range, or give the window a GRACE PERIOD so that it can close.',
    );
    this.when = grouping.window?.final ? 'closed' : output.needs.updates;
    const kept = new Map<string, Evaluator<Group>>();
    for (const [at, { id }] of grouping.aggregates.entries()) kept.set(id, (group) => group.accumulators[at]!.result());
    for (const [at, { id }] of grouping.keys.entries()) kept.set(id, (group) => group.key[at]);
    const read = (expression: Typed): Evaluator<Group> | undefined => {
      if (expression.kind !== 'windowBound' || kept.has(expression.id)) return kept.get(expression.id);
      return expression.name === 'WINDOWSTART' ? (group) => group.window!.start : (group) => group.window!.end;
    };
    this.columns = plan.columns.map(({ expression }) => runtime.compile(expression, read));
    this.having = grouping.having && runtime.compile(grouping.having, read);
    output.begin(plan.columns.map((column, index) => ({ ...column, index })));
  }

  create(key: readonly Value[], window: WindowBounds | undefined): Group {
    return new Group(this, this.nextId++, [...key], window);
  }

  changed(group: Group): void {
    if (this.when === 'each') this.emit(group);
    else if (!group.dirty) {
      group.dirty = true;
      if (this.when === 'coalesced') this.dirty.push(group);
    }
  }

  /** Takes its row out of the result, as it is about to move or to merge with another. */
  withdraw(group: Group): void {
    const { shown, id, key } = group;
    if (!shown) return;
    group.shown = false;
    const window = shown === true ? undefined : shown;
    this.output.write({ id, key, window, values: NO_VALUES, deleted: true, time: group.time });
    this.node.rowsOut++;
  }

  /** It will change no more. A last row is made of it, unless it is `lost`. */
  close(group: Group, lost = false): void {
    if (group.dirty && !lost) this.emit(group);
    group.dirty = false;
    group.bytes = 0;
  }

  flush(): void {
    for (const group of this.dirty) if (group.dirty) this.emit(group);
    this.dirty = [];
  }

  emit(group: Group): void {
    const { runtime, having } = this;
    const { id, key, window, time } = group;
    group.dirty = false;
    // A row made for each record is that record's doing. Any other is the group's.
    if (this.when !== 'each') runtime.subject = group;
    if (group.shown !== (window ?? true)) this.withdraw(group);
    if (having && having(group) !== true) {
      this.withdraw(group);
    } else {
      group.shown = window ?? true;
      this.output.write({ id, key, window, values: this.columns.map((column) => column(group)), deleted: false, time });
      this.node.rowsOut++;
    }
    runtime.subject = undefined;
  }
}
