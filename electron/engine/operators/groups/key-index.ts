import { type Identity, identityOf } from '../../../../shared/values/compare.ts';
import type { Value } from '../../../../shared/values/value.ts';

type Level = Map<Identity, unknown>;

/** Entries by a key of a fixed number of values. A Map per value saves building a string for every record. */
export class KeyIndex<Entry> {
  private readonly root: Level = new Map();

  get(key: readonly Value[]): Entry | undefined {
    let found: unknown = this.root.get(identityOf(key[0]));
    for (let index = 1; index < key.length && found !== undefined; index++)
      found = (found as Level).get(identityOf(key[index]));
    return found as Entry | undefined;
  }

  set(key: readonly Value[], entry: Entry): void {
    let level = this.root;
    for (let index = 0; index < key.length - 1; index++) {
      const identity = identityOf(key[index]);
      const next = (level.get(identity) as Level | undefined) ?? new Map();
      level.set(identity, next);
      level = next;
    }
    level.set(identityOf(key.at(-1)), entry);
  }
}

export function identityOfKey(key: readonly Value[]): Identity {
  return identityOf(key.length === 1 ? key[0] : key);
}

export function byKey(one: { key: readonly Value[] }, other: { key: readonly Value[] }): number {
  const [left, right] = [identityOfKey(one.key) as string, identityOfKey(other.key) as string];
  return left < right ? -1 : Number(left > right);
}
