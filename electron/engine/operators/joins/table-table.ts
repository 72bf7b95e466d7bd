import { TupleStore } from '../tuples.ts';
import { type Join, type JoinContext, opposite } from './join.ts';

/** Two tables with the same key. A change to either changes the joined row. */
export function tableTableJoin(context: JoinContext): Join {
  const tables = { left: new TupleStore(context.meter), right: new TupleStore(context.meter) };
  return {
    push(side, tuple) {
      const key = context.keyOf[side](tuple);
      if (key === null) return;
      const before = tables[side].put(key, tuple);
      const other = tables[opposite(side)].get(key);
      const added = Number(!tuple.deleted) - Number(before !== undefined);
      if (other) context.countUnmatched(opposite(side), -added);
      else context.countUnmatched(side, added);
      if (!other && !(context.keeps[side] && (before || !tuple.deleted))) return;
      const time = Math.max(tuple.time, other?.time ?? tuple.time);
      if (tuple.deleted && other && context.keeps[opposite(side)]) context.emit(opposite(side), other, undefined, time);
      else context.emit(side, tuple, other, time, tuple.deleted);
    },
  };
}
