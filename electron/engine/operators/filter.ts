import type { PlanNode } from '../../../shared/run.ts';
import type { Evaluator } from '../compile.ts';
import type { Operator } from './rows.ts';
import type { Tuple } from './tuples.ts';

export function streamFilter<Input>(passes: Evaluator<Input>, next: Operator<Input>, node: PlanNode): Operator<Input> {
  return {
    push(input) {
      node.rowsIn++;
      if (passes(input) !== true) return;
      node.rowsOut++;
      next.push(input);
    },
  };
}

/** A row that stops passing is deleted. */
export function tableFilter(passes: Evaluator<Tuple>, next: Operator<Tuple>, node: PlanNode): Operator<Tuple> {
  return {
    push(tuple) {
      node.rowsIn++;
      const isKept = !tuple.deleted && passes(tuple) === true;
      if (isKept) node.rowsOut++;
      next.push(isKept ? tuple : { ...tuple, deleted: true });
    },
  };
}
