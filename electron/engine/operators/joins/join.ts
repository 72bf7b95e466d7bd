import type { Join as JoinClause } from '../../../../shared/ksql/ast.ts';
import type { StateMeter } from '../../../../shared/ksql/check/functions.ts';
import type { PlanNode } from '../../../../shared/run.ts';
import type { Identity } from '../../../../shared/values/compare.ts';
import type { Value } from '../../../../shared/values/value.ts';
import type { Moment, Operator } from '../rows.ts';
import type { Tuple } from '../tuples.ts';

export type Side = 'left' | 'right';

export interface Join {
  push(side: Side, tuple: Tuple): void;
  flush?(moment: Moment): void;
}

/** What every kind of join needs: its keys, its counts, and the making of joined rows. */
export class JoinContext {
  readonly keyOf: Record<Side, (tuple: Tuple) => Identity>;
  /** Whether a side's rows are kept where they have no match. */
  readonly keeps: Record<Side, boolean>;
  readonly meter: StateMeter;
  /** Set once the operator that follows has been made. */
  next: Operator<Tuple> | undefined;
  private readonly node: PlanNode;
  private readonly absent: Record<Side, readonly Value[]>;

  constructor(
    { type }: JoinClause,
    keyOf: JoinContext['keyOf'],
    widths: Record<Side, number>,
    node: PlanNode,
    meter: StateMeter,
  ) {
    this.keyOf = keyOf;
    this.keeps = { left: type === 'LEFT' || type === 'FULL', right: type === 'RIGHT' || type === 'FULL' };
    this.meter = meter;
    this.node = node;
    this.absent = { left: Array(widths.left).fill(null), right: Array(widths.right).fill(null) };
    node.unmatched = 0;
  }

  /** An inner join counts its left rows, and an outer one those that it keeps. */
  countUnmatched(side: Side, change: number): void {
    if (this.keeps[side] || (side === 'left' && !this.keeps.right)) this.node.unmatched! += change;
  }

  /** `tuple` is of `side`, and `other` of the other side. */
  emit(side: Side, tuple: Tuple, other: Tuple | undefined, time: number, deleted = false): void {
    const [left, right] = side === 'left' ? [tuple, other] : [other, tuple];
    const values = (left?.values ?? this.absent.left).concat(right?.values ?? this.absent.right);
    this.node.rowsOut++;
    this.next!.push({ values, time, deleted, origin: left?.origin });
  }
}

export function opposite(side: Side): Side {
  return side === 'left' ? 'right' : 'left';
}
