import type { WindowPlan } from '../../../../shared/ksql/check/windows.ts';
import type { Value } from '../../../../shared/values/value.ts';
import type { WindowBounds } from '../../../serdes/columns.ts';
import { Heap } from '../../heap.ts';
import type { Group, GroupStore, Groups } from './groups.ts';
import { byKey, KeyIndex } from './key-index.ts';

/** The groups of one window. */
interface Pane {
  readonly window: WindowBounds;
  readonly index: KeyIndex<Group>;
  readonly all: Group[];
}

/** Tumbling and hopping windows. Stream time is the latest event time that has reached them. */
export class TimeWindows implements GroupStore {
  private readonly groups: Groups;
  private readonly plan: WindowPlan;
  private readonly panes = new Map<number, Pane>();
  private readonly closing = new Heap<Pane>((one, other) => one.window.end < other.window.end);
  private streamTime = Number.NEGATIVE_INFINITY;
  private nextClose = Number.POSITIVE_INFINITY;
  /** The open windows of the last time asked for, which are those of all times from `from` up to `to`. */
  private recent: Pane[] = [];
  private from = 0;
  private to = 0;
  private missesWindow = false;

  constructor(groups: Groups, plan: WindowPlan) {
    this.groups = groups;
    this.plan = plan;
  }

  add(key: readonly Value[], values: readonly Value[], time: number): void {
    if (time > this.streamTime) {
      this.streamTime = time;
      if (time >= this.nextClose) this.closeExpired();
    }
    if (time < this.from || time >= this.to) this.findPanes(time);
    const { recent, groups } = this;
    if (this.missesWindow) groups.runtime.report.counts.late++;
    for (let index = 0; index < recent.length; index++) {
      const pane = recent[index]!;
      const group = pane.index.get(key) ?? this.createGroup(pane, key);
      group.add(values, time);
      groups.changed(group);
    }
  }

  *open(): Iterable<Group> {
    for (const pane of this.panes.values()) yield* pane.all;
  }

  private createGroup(pane: Pane, key: readonly Value[]): Group {
    const group = this.groups.create(key, pane.window);
    pane.index.set(group.key, group);
    pane.all.push(group);
    return group;
  }

  private findPanes(time: number): void {
    const { sizeMs, advanceMs, graceMs } = this.plan;
    const last = Math.floor(time / advanceMs) * advanceMs;
    const first = (Math.floor((time - sizeMs) / advanceMs) + 1) * advanceMs;
    this.from = Math.max(last, first - advanceMs + sizeMs);
    this.to = Math.min(last + advanceMs, first + sizeMs);
    this.recent = [];
    this.missesWindow = false;
    // As in ksqlDB, no window that holds a time after the epoch starts before it.
    for (let start = time < 0 ? first : Math.max(0, first); start <= last; start += advanceMs) {
      if (start + sizeMs + graceMs <= this.streamTime) this.missesWindow = true;
      else this.recent.push(this.panes.get(start) ?? this.openPane(start));
    }
  }

  private openPane(start: number): Pane {
    const pane = { window: { start, end: start + this.plan.sizeMs }, index: new KeyIndex<Group>(), all: [] };
    this.panes.set(start, pane);
    this.closing.push(pane);
    this.nextClose = Math.min(this.nextClose, pane.window.end + this.plan.graceMs);
    return pane;
  }

  private closeExpired(): void {
    const { groups, closing, plan } = this;
    this.to = this.from;
    for (let pane = closing.first; pane && pane.window.end + plan.graceMs <= this.streamTime; pane = closing.first) {
      closing.removeFirst();
      this.panes.delete(pane.window.start);
      // When time leaps, a server has forgotten the window before it comes to emit it.
      const lost = groups.runtime.asServer && pane.window.start < this.streamTime - plan.retentionMs;
      for (const group of plan.final ? pane.all.sort(byKey) : pane.all) groups.close(group, lost);
    }
    this.nextClose = (closing.first?.window.end ?? Number.POSITIVE_INFINITY) + plan.graceMs;
  }
}
