import type { Identity } from '../../../../shared/values/compare.ts';
import { type Tuple, TupleStore } from '../tuples.ts';
import type { Join, JoinContext } from './join.ts';

const REFERENCE_BYTES = 60;

/** Each left row refers to a right row by its key. A change to that row changes all that refer to it. */
export function foreignKeyJoin(context: JoinContext, primaryKeyOf: (tuple: Tuple) => Identity): Join {
  const { meter, keeps, keyOf } = context;
  const [lefts, rights] = [new TupleStore(meter), new TupleStore(meter)];
  /** The primary keys of the left rows, by the key that they refer to. */
  const referrers = new Map<Identity, Set<Identity>>();

  function note(tuple: Tuple, primaryKey: Identity, change: 1 | -1): Tuple | undefined {
    const foreignKey = keyOf.left(tuple);
    const keys = referrers.get(foreignKey) ?? new Set();
    if (change > 0) referrers.set(foreignKey, keys.add(primaryKey));
    else if (keys.delete(primaryKey) && keys.size === 0) referrers.delete(foreignKey);
    meter.bytes += change * REFERENCE_BYTES;
    const right = rights.get(foreignKey);
    if (!right) context.countUnmatched('left', change);
    return right;
  }

  function changeLeft(tuple: Tuple): void {
    const primaryKey = primaryKeyOf(tuple);
    const before = lefts.put(primaryKey, tuple);
    if (before) note(before, primaryKey, -1);
    const right = tuple.deleted ? undefined : note(tuple, primaryKey, 1);
    const isPresent = !tuple.deleted && (right !== undefined || keeps.left);
    if (isPresent || before)
      context.emit('left', tuple, right, Math.max(tuple.time, right?.time ?? tuple.time), !isPresent);
  }

  function changeRight(tuple: Tuple): void {
    const key = keyOf.right(tuple);
    if (key === null) return;
    const before = rights.put(key, tuple);
    const keys = referrers.get(key);
    if (!keys) return;
    context.countUnmatched('left', keys.size * (Number(before !== undefined) - Number(!tuple.deleted)));
    for (const primaryKey of keys) {
      context.emit(
        'left',
        lefts.get(primaryKey)!,
        tuple.deleted ? undefined : tuple,
        tuple.time,
        tuple.deleted && !keeps.left,
      );
    }
  }

  return { push: (side, tuple) => (side === 'left' ? changeLeft(tuple) : changeRight(tuple)) };
}
