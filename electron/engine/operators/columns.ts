import type { Cell } from '../../../shared/cell.ts';
import { isEpochColumn } from '../../../shared/ksql/check/predicates.ts';
import type { OutputColumn } from '../../../shared/ksql/check/select.ts';
import { kindOfCell, typeHolding } from '../../../shared/ksql/check/shape.ts';
import { descendants, type Typed } from '../../../shared/ksql/check/typed.ts';
import type { Column } from '../../../shared/result.ts';
import { isNumeric } from '../../../shared/types.ts';
import type { ResultSink } from '../../results/sink.ts';

function roleOf(expression: Typed): Column['role'] {
  const [first] = expression.args;
  const isExtreme = expression.kind === 'aggregate' && /^(MIN|MAX)\(/.test(expression.id);
  if (isEpochColumn(isExtreme && first ? first : expression)) return 'time';
  const isAggregated = [...descendants(expression)].some(({ kind }) => kind === 'aggregate');
  return isAggregated && isNumeric(expression.type) ? 'measure' : undefined;
}

/** A result's columns. An inferred one takes the type of the values that pass through it, widening in place. */
export class ResultColumns {
  readonly columns: Column[] = [];
  /** The kinds of value seen in each column, or -1 where its type is fixed. */
  private readonly kinds: number[] = [];
  private changed = false;

  add({ name, expression }: OutputColumn): void {
    const { type } = expression;
    const widens = type.kind === 'JSON' || (type.kind === 'BIGINT' && type.unbounded);
    const kinds = widens ? (expression.shape?.kinds ?? 0) : -1;
    this.push({ name, type: type.kind === 'JSON' ? typeHolding(kinds) : type, role: roleOf(expression) }, kinds);
  }

  addDiscovered(name: string, kinds: number): void {
    this.push({ name, type: typeHolding(kinds), discovered: true }, kinds);
  }

  observe(index: number, cell: Cell): void {
    const before = this.kinds[index]!;
    const after = before < 0 ? before : before | kindOfCell(cell);
    if (after === before) return;
    this.kinds[index] = after;
    this.columns[index] = { ...this.columns[index]!, type: typeHolding(after) };
    this.changed = true;
  }

  /** Tells the sink of any change since the last call. */
  publish(sink: ResultSink): void {
    if (this.changed) sink.setColumns([...this.columns]);
    this.changed = false;
  }

  private push(column: Column, kinds: number): void {
    this.columns.push(column);
    this.kinds.push(kinds);
    this.changed = true;
  }
}
