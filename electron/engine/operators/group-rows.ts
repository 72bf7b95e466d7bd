import type { Cell } from '../../../shared/cell.ts';
import type { Accumulator } from '../../../shared/ksql/check/functions.ts';
import type { Grouping, SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { Typed } from '../../../shared/ksql/check/typed.ts';
import type { Value } from '../../../shared/values/value.ts';
import type { TableChange } from '../../results/sink.ts';
import { toCell } from '../cells.ts';
import { compile, type Evaluator } from '../compile.ts';
import { ResultColumns } from './columns.ts';
import type { OperatorContext } from './operator.ts';

/** The records of one key in one window. */
export interface Group {
  readonly id: number;
  readonly key: readonly Value[];
  readonly windowStart: number;
  readonly accumulators: readonly Accumulator[];
  /** It has changed since its row was last made. */
  dirty: boolean;
  /** Its row is in the result. */
  shown: boolean;
}

/** Makes a group's row, by HAVING and the SELECT list. */
export class GroupRows {
  readonly columns = new ResultColumns();
  private readonly plan: SelectPlan;
  private readonly grouping: Grouping;
  private readonly outputs: readonly Evaluator<Group>[];
  private readonly having: Evaluator<Group> | undefined;

  constructor(plan: SelectPlan, grouping: Grouping, aggregates: readonly Typed[], { onFailure }: OperatorContext) {
    this.plan = plan;
    this.grouping = grouping;
    const read = (expression: Typed): Evaluator<Group> | undefined => {
      const isSame = ({ id }: Typed): boolean => id === expression.id;
      const [keyIndex, aggregateIndex] = [grouping.keys.findIndex(isSame), aggregates.findIndex(isSame)];
      if (keyIndex >= 0) return (group) => group.key[keyIndex];
      if (aggregateIndex >= 0) return (group) => group.accumulators[aggregateIndex]!.result();
      if (expression.kind !== 'windowBound') return undefined;
      const offset = expression.name === 'WINDOWEND' ? grouping.window!.sizeMs : 0;
      return (group) => group.windowStart + offset;
    };
    this.outputs = plan.columns.map(({ expression }) => compile(expression, { read, onFailure }));
    this.having = grouping.having && compile(grouping.having, { read, onFailure });
    for (const column of plan.columns) this.columns.add(column);
  }

  /** `undefined` for a group that HAVING keeps out, and that was not in before. */
  changeOf(group: Group): TableChange | undefined {
    const passes = !this.having || this.having(group) === true;
    if (!passes && !group.shown) return undefined;
    group.shown = passes;
    const values = this.grouping.keys.map(({ type }, index) => toCell(group.key[index], type));
    const key = this.grouping.window ? [group.windowStart, ...values] : values;
    return { id: group.id, key, cells: passes ? this.cellsOf(group) : null };
  }

  private cellsOf(group: Group): Cell[] {
    return this.outputs.map((output, index) => {
      const cell = toCell(output(group), this.plan.columns[index]!.expression.type);
      this.columns.observe(index, cell);
      return cell;
    });
  }
}
