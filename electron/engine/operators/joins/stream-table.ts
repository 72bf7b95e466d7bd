import { TupleStore } from '../tuples.ts';
import type { Join, JoinContext } from './join.ts';

/** Each record of the stream meets the table's row as it stands. A change to the table alone makes no row. */
export function streamTableJoin(context: JoinContext): Join {
  const table = new TupleStore(context.meter);
  return {
    push(side, tuple) {
      const key = context.keyOf[side](tuple);
      if (side === 'right') {
        if (key !== null) table.put(key, tuple);
        return;
      }
      if (tuple.deleted) return;
      const row = table.get(key);
      if (!row) context.countUnmatched('left', 1);
      if (row || context.keeps.left) context.emit('left', tuple, row, tuple.time);
    },
  };
}
