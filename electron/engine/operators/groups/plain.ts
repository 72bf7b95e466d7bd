import type { Value } from '../../../../shared/values/value.ts';
import type { Group, GroupStore, Groups } from './groups.ts';
import { KeyIndex } from './key-index.ts';

/** Groups with no window, which never close. Only these can be a table's. */
export class PlainGroups implements GroupStore {
  private readonly groups: Groups;
  private readonly index = new KeyIndex<Group>();
  private readonly all: Group[] = [];

  constructor(groups: Groups) {
    this.groups = groups;
    // A total over no records is still a row.
    if (groups.grouping.keys.length === 0 && groups.when !== 'each') groups.changed(this.find([]));
  }

  find(key: readonly Value[]): Group {
    const known = this.index.get(key);
    if (known) return known;
    const group = this.groups.create(key, undefined);
    this.index.set(group.key, group);
    this.all.push(group);
    return group;
  }

  add(key: readonly Value[], values: readonly Value[], time: number): void {
    const group = this.find(key);
    group.add(values, time);
    this.groups.changed(group);
  }

  open(): Iterable<Group> {
    return this.all;
  }
}
