import type { Identity } from '../../../shared/values/compare.ts';
import type { Operator } from './rows.ts';
import type { Tuple, TupleStore } from './tuples.ts';

/** Keeps a table's rows, to pass each change on with the row that it replaces. Deleting what is not there is no change. */
export function materialize(
  keyOf: (tuple: Tuple) => Identity,
  store: TupleStore,
  next: Operator<Tuple>,
): Operator<Tuple> {
  return {
    push(tuple) {
      const before = store.put(keyOf(tuple), tuple);
      if (before || !tuple.deleted) next.push(tuple, before);
    },
  };
}
