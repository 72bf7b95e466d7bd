import type { WindowPlan } from '../../../../shared/ksql/check/windows.ts';
import type { Identity } from '../../../../shared/values/compare.ts';
import type { Value } from '../../../../shared/values/value.ts';
import { ChunkedList } from '../../chunked-list.ts';
import { Heap } from '../../heap.ts';
import type { Group, GroupStore, Groups } from './groups.ts';
import { byKey, identityOfKey } from './key-index.ts';

interface Closing {
  readonly group: Group;
  /** The session's end when it was last looked at. It may have grown since. */
  end: number;
}

/** Session windows: a key's records, until none comes for longer than the gap. */
export class Sessions implements GroupStore {
  private readonly groups: Groups;
  private readonly plan: WindowPlan;
  /** Each key's open sessions, earliest first. */
  private readonly byKey = new Map<Identity, ChunkedList<Group>>();
  private readonly closing = new Heap<Closing>(
    (one, other) => one.end < other.end || (one.end === other.end && byKey(one.group, other.group) < 0),
  );
  private streamTime = Number.NEGATIVE_INFINITY;

  constructor(groups: Groups, plan: WindowPlan) {
    this.groups = groups;
    this.plan = plan;
  }

  add(key: readonly Value[], values: readonly Value[], time: number): void {
    const { groups } = this;
    const { sizeMs: gap, graceMs } = this.plan;
    if (time > this.streamTime) this.streamTime = time;
    const closedBefore = this.streamTime - gap - graceMs;
    const identity = identityOfKey(key);
    const sessions = this.byKey.get(identity) ?? new ChunkedList();
    const first = sessions.firstPassing(({ window }) => window!.end >= time - gap);
    let after = first;
    while (after < sessions.length && sessions.at(after).window!.start <= time + gap) after++;
    const start = after > first ? Math.min(time, sessions.at(first).window!.start) : time;
    const end = after > first ? Math.max(time, sessions.at(after - 1).window!.end) : time;
    if (end < closedBefore) {
      groups.runtime.report.counts.late++;
      return;
    }
    if (sessions.length === 0) this.byKey.set(identity, sessions);
    const group =
      after > first ? this.merge(sessions, first, after, start < end) : this.begin(sessions, first, key, time);
    if (start !== group.window!.start || end !== group.window!.end) group.window = { start, end };
    group.add(values, time);
    groups.changed(group);
    this.closeExpired(closedBefore);
  }

  *open(): Iterable<Group> {
    for (const sessions of this.byKey.values()) yield* sessions.slice();
  }

  private begin(sessions: ChunkedList<Group>, at: number, key: readonly Value[], time: number): Group {
    const group = this.groups.create(key, { start: time, end: time });
    sessions.insert(at, group);
    if (Number.isFinite(this.plan.graceMs)) this.closing.push({ group, end: time });
    return group;
  }

  /** The first of these sessions takes in the others. ksqlDB deletes the rows of all, unless they span no time. */
  private merge(sessions: ChunkedList<Group>, first: number, after: number, spansTime: boolean): Group {
    const { groups } = this;
    const group = sessions.at(first);
    if (spansTime && groups.when === 'each') groups.withdraw(group);
    for (let left = after - first - 1; left > 0; left--) {
      const later = sessions.remove(first + 1);
      groups.withdraw(later);
      for (const [index, accumulator] of group.accumulators.entries()) accumulator.merge(later.accumulators[index]!);
      group.time = later.time;
      groups.close(later, true);
      later.window = undefined;
    }
    return group;
  }

  private closeExpired(closedBefore: number): void {
    const { closing } = this;
    for (let next = closing.first; next && next.end < closedBefore; next = closing.first) {
      const { group } = next;
      if (group.window && group.window.end > next.end) {
        next.end = group.window.end;
        closing.sinkFirst();
        continue;
      }
      closing.removeFirst();
      if (!group.window) continue;
      const identity = identityOfKey(group.key);
      const sessions = this.byKey.get(identity)!;
      sessions.remove(sessions.firstPassing(({ window }) => window!.end >= next.end));
      if (sessions.length === 0) this.byKey.delete(identity);
      this.groups.close(group);
    }
  }
}
