import { expressionsOf, type Grouping, type SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { Aggregate as AggregateCall } from '../../../shared/ksql/check/typed.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { isNull, type Value } from '../../../shared/values/value.ts';
import type { TableChange } from '../../results/sink.ts';
import type { Evaluator } from '../compile.ts';
import type { Cursor } from '../cursor.ts';
import { counted, pathText } from '../wording.ts';
import { type Group, GroupRows } from './group-rows.ts';
import { KeyIndex } from './key-index.ts';
import type { Operator, OperatorContext } from './operator.ts';
import { OpenWindows } from './windows.ts';

/** The groups of one window, or all the groups of a query that has none. */
interface Pane {
  readonly start: number;
  readonly groups: KeyIndex<Group>;
  bytes: number;
}

function createPane(start: number): Pane {
  return { start, groups: new KeyIndex(), bytes: 0 };
}

/** Roughly what V8 spends on a group. */
function sizeOf({ key, accumulators }: Group): number {
  const text = key.reduce<number>((total, value) => total + (typeof value === 'string' ? value.length * 2 : 32), 0);
  return 200 * Math.max(1, key.length) + 80 * accumulators.length + text;
}

/** GROUP BY, with or without windows. Its result is a table with a row for each group. */
export class Aggregate implements Operator {
  private readonly context: OperatorContext;
  private readonly calls: readonly AggregateCall[];
  private readonly readKeys: readonly Evaluator<Cursor>[];
  private readonly readArguments: readonly Evaluator<Cursor>[];
  private readonly rows: GroupRows;
  private readonly windows: OpenWindows<Pane> | undefined;
  private readonly onlyPane: readonly Pane[] = [createPane(0)];
  private readonly emitsEach: boolean;
  /** Reused for every record. */
  private readonly key: Value[] = [];
  private readonly arguments: Value[] = [];
  private dirty: Group[] = [];
  private changes: TableChange[] = [];
  private nextId = 0;
  private stateBytes = 0;
  /** Of updates. Where only the latest rows are kept, the result limits its rows instead. */
  private remaining: number;
  private tombstones = 0;
  private nullKeys = 0;

  constructor(plan: SelectPlan, grouping: Grouping, context: OperatorContext) {
    const { sink } = context;
    this.context = context;
    this.emitsEach = sink.needs.updates === 'each';
    this.remaining = (this.emitsEach ? plan.limit : undefined) ?? Number.POSITIVE_INFINITY;
    const calls = expressionsOf(plan).filter((expression) => expression.kind === 'aggregate');
    this.calls = [...new Map(calls.map((call) => [call.id, call])).values()];
    this.readKeys = grouping.keys.map((key) => context.compile(key));
    this.readArguments = this.calls.map(({ args: [arg] }) => (arg ? context.compile(arg) : () => true));
    this.rows = new GroupRows(plan, grouping, this.calls, context);
    const { window } = grouping;
    this.windows = window && new OpenWindows(window, createPane, (pane) => this.release(pane));
    // A total over no records is still a row.
    if (!window && grouping.keys.length === 0 && !this.emitsEach) this.touch(this.createGroup(this.onlyPane[0]!));
    const timeField = plan.timeField && pathText(plan.timeField);
    sink.begin(
      {
        kind: 'table',
        window: window && { sizeMs: window.sizeMs, advanceMs: window.advanceMs, timeField },
        limit: plan.limit,
      },
      [...this.rows.columns.columns],
    );
  }

  get satisfied(): boolean {
    return this.remaining === 0;
  }

  push(cursor: Cursor): void {
    if (!this.readKey(cursor)) return;
    const { key, readArguments, arguments: values, windows } = this;
    // All is read before anything changes, since reading may find the record undecodable.
    for (let index = 0; index < readArguments.length; index++) values[index] = readArguments[index]!(cursor);
    const panes = windows ? windows.at(this.context.eventTime(cursor)) : this.onlyPane;
    if (windows?.wasLate) this.context.report.counts.late++;
    for (let paneIndex = 0; paneIndex < panes.length; paneIndex++) {
      const pane = panes[paneIndex]!;
      const group = pane.groups.get(key) ?? this.createGroup(pane);
      const { accumulators } = group;
      for (let index = 0; index < accumulators.length; index++) accumulators[index]!.add(values[index]);
      if (!group.dirty) this.touch(group);
    }
  }

  flush(final: boolean): void {
    const { sink, report } = this.context;
    if (final || sink.needs.updates !== 'final') {
      for (const group of this.dirty) if (group.dirty) this.emit(group);
      this.dirty = [];
    }
    this.rows.columns.publish(sink);
    if (this.changes.length > 0) sink.change(this.changes);
    this.changes = [];
    const leftOut = (what: string): string => `The result leaves out ${what}, as ksqlDB does.`;
    if (this.tombstones > 0) report.setNotice('tombstones', leftOut(counted(this.tombstones, 'tombstone')));
    if (this.nullKeys > 0) {
      const notice = leftOut(`${counted(this.nullKeys, 'record')} whose GROUP BY value is null or missing`);
      report.setNotice('null keys', `${notice} Group by COALESCE(…) to keep them.`);
    }
  }

  private readKey(cursor: Cursor): boolean {
    if (cursor.isTombstone) {
      this.tombstones++;
      return false;
    }
    const { key, readKeys } = this;
    for (let index = 0; index < readKeys.length; index++) {
      key[index] = readKeys[index]!(cursor);
      if (isNull(key[index])) {
        this.nullKeys++;
        return false;
      }
    }
    return true;
  }

  private createGroup(pane: Pane): Group {
    const accumulators = this.calls.map((call) => call.create());
    const group = {
      id: this.nextId++,
      key: [...this.key],
      windowStart: pane.start,
      accumulators,
      dirty: false,
      shown: false,
    };
    pane.groups.set(group.key, group);
    const bytes = sizeOf(group);
    pane.bytes += bytes;
    this.stateBytes += bytes;
    if (this.stateBytes <= LIMITS.operatorState.max) return group;
    throw limitError('operatorState', 'GROUP BY', {
      hint: 'Group by fewer values, narrow the range, or give the window a GRACE PERIOD so that it can close.',
    });
  }

  private touch(group: Group): void {
    if (this.emitsEach) {
      this.emit(group);
      return;
    }
    group.dirty = true;
    this.dirty.push(group);
  }

  private emit(group: Group): void {
    group.dirty = false;
    const change = this.satisfied ? undefined : this.rows.changeOf(group);
    if (!change) return;
    this.changes.push(change);
    this.remaining--;
  }

  private release(pane: Pane): void {
    this.stateBytes -= pane.bytes;
  }
}
