import { aggregateOf } from '../../../shared/aggregates.ts';
import type { Cell } from '../../../shared/cell.ts';
import { isEpochColumn } from '../../../shared/ksql/check/predicates.ts';
import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import { kindOfCell, typeHolding } from '../../../shared/ksql/check/shape.ts';
import { descendants, JSON_TYPE, type Typed } from '../../../shared/ksql/check/typed.ts';
import { printExpression } from '../../../shared/ksql/printer.ts';
import type { Column, ResultShape, Row } from '../../../shared/result.ts';
import { isNumeric, type SqlType } from '../../../shared/types.ts';
import { identityOf } from '../../../shared/values/compare.ts';
import type { Value } from '../../../shared/values/value.ts';
import { counted } from '../../../shared/wording.ts';
import type { RunReport } from '../../results/run-report.ts';
import type { ResultSink, SinkNeeds, TableChange } from '../../results/sink.ts';
import { toCell } from '../cells.ts';
import { pathText } from '../wording.ts';
import type { Output, OutputRow, SchemaColumn } from './output.ts';

const FIXED = -1;

function roleOf(expression: Typed, isWindowedTable: boolean): Column['role'] {
  const [first] = expression.args;
  const isExtreme = expression.kind === 'aggregate' && (expression.name === 'MIN' || expression.name === 'MAX');
  if (isEpochColumn(isExtreme && first ? first : expression)) return 'time';
  if (isWindowedTable) return expression.kind === 'field' && expression.place.in === 'key' ? undefined : 'measure';
  const isAggregated = [...descendants(expression)].some(({ kind }) => kind === 'aggregate');
  return isAggregated && isNumeric(expression.type) ? 'measure' : undefined;
}

function aggregateIn(expression: Typed): Column['aggregate'] {
  const names = [...descendants(expression)].flatMap((each) => (each.kind === 'aggregate' ? each.name : []));
  return aggregateOf(names, expression.kind === 'aggregate');
}

function groupNames({ key, columns, select }: SelectPlan): string[] {
  const names = new Map(columns.toReversed().map(({ expression, name }) => [expression.id, name]));
  return key.map(({ expression, name }, index) => {
    const written = select.groupBy[index];
    return names.get(expression.id) ?? (written ? printExpression(written) : name);
  });
}

function shapeOf(plan: SelectPlan, { origins }: SinkNeeds): ResultShape {
  const { kind, keyWindow, sources, select } = plan;
  if (kind === 'STREAM') return { kind: 'log', ...(origins && { source: sources[0]?.definition.topic.text }) };
  const field = sources[0]?.timeField;
  const gapMs = plan.grouping?.window?.sizeMs ?? 0;
  const window = keyWindow && {
    ...(keyWindow.kind === 'session'
      ? { session: true as const, sizeMs: gapMs, advanceMs: gapMs }
      : { sizeMs: keyWindow.sizeMs, advanceMs: keyWindow.advanceMs }),
    timeField: field && pathText(field),
    groups: groupNames(plan),
  };
  return { kind: 'table', window, limit: select.limit };
}

/** Turns rows into cells for the sink. An inferred column takes the type of the values in it, widening in place. */
export class ResultOutput implements Output {
  readonly needs: SinkNeeds;
  readonly makesRecords = false;
  private readonly plan: SelectPlan;
  private readonly sink: ResultSink;
  private readonly report: RunReport;
  private schema: readonly SchemaColumn[] = [];
  private readonly columns: Column[] = [];
  private readonly types: SqlType[] = [];
  /** The kinds of value seen in each column. */
  private readonly kinds: number[] = [];
  /** What a schema says of each. */
  private readonly described: (SqlType | undefined)[] = [];
  private columnsChanged = false;
  private rows: Row[] = [];
  private changes: TableChange[] = [];
  /** Of rows or updates. Where only a table's latest rows are kept, the sink limits those instead. */
  private remaining: number;
  private tombstones = 0;

  constructor(plan: SelectPlan, sink: ResultSink, report: RunReport) {
    this.plan = plan;
    this.sink = sink;
    this.report = report;
    this.needs = { ...sink.needs, origins: sink.needs.origins && plan.kind === 'STREAM' };
    const isLimited = plan.kind === 'STREAM' || sink.needs.updates === 'each';
    this.remaining = (isLimited ? plan.select.limit : undefined) ?? Number.POSITIVE_INFINITY;
  }

  get satisfied(): boolean {
    return this.remaining === 0;
  }

  begin(schema: readonly SchemaColumn[]): void {
    this.schema = schema;
    this.addColumns();
    this.columnsChanged = false;
    this.sink.begin(shapeOf(this.plan, this.needs), [...this.columns]);
  }

  write({ id, key, window, values, deleted, origin }: OutputRow): void {
    if (this.remaining === 0) return;
    this.remaining--;
    if (this.plan.kind === 'STREAM') {
      if (deleted) this.tombstones++;
      this.rows.push(origin ? { cells: this.cellsOf(values), origin } : { cells: this.cellsOf(values) });
      return;
    }
    const keyCells = this.plan.key.map(({ expression }, index) => toCell(key[index], expression.type));
    if (window) keyCells.unshift(window.start);
    if (window && this.plan.keyWindow?.kind === 'session') keyCells.push(window.end);
    const isOneText = keyCells.length === 1 && typeof keyCells[0] === 'string';
    this.changes.push({
      id: id ?? (identityOf(isOneText ? keyCells[0] : keyCells) as string),
      key: keyCells,
      cells: deleted ? null : this.cellsOf(values),
    });
  }

  flush(): void {
    const { sink } = this;
    if (this.columnsChanged) sink.setColumns([...this.columns]);
    if (this.rows.length > 0) sink.append(this.rows);
    if (this.changes.length > 0) sink.change(this.changes);
    [this.rows, this.changes, this.columnsChanged] = [[], [], false];
    if (this.tombstones === 0 || this.needs.origins) return;
    this.report.setNotice(
      'tombstone rows',
      `The result has rows for ${counted(this.tombstones, 'tombstone')}: select ROWKEY and ROWVAL to tell them.`,
    );
  }

  private cellsOf(values: readonly Value[]): Cell[] {
    if (values.length > this.columns.length) this.addColumns();
    const { types, kinds } = this;
    const cells = new Array<Cell>(values.length);
    for (let index = 0; index < values.length; index++) {
      const type = types[index]!;
      const cell = type === JSON_TYPE ? (values[index] as Cell) : toCell(values[index], type);
      cells[index] = cell;
      if (kinds[index] !== FIXED && (kindOfCell(cell) & ~kinds[index]!) !== 0) this.widen(index, cell);
    }
    return cells;
  }

  private widen(index: number, cell: Cell): void {
    this.kinds[index]! |= kindOfCell(cell);
    this.columns[index] = { ...this.columns[index]!, type: typeHolding(this.kinds[index]!, this.described[index]) };
    this.columnsChanged = true;
  }

  private addColumns(): void {
    const isWindowedTable = !this.plan.grouping && this.plan.keyWindow !== undefined;
    for (const column of this.schema.slice(this.columns.length)) {
      const { name, expression } = column;
      const type = expression?.type ?? JSON_TYPE;
      const widens = type.kind === 'JSON' || (type.kind === 'BIGINT' && type.unbounded);
      const shape = type.kind === 'JSON' ? (expression ?? column).shape : undefined;
      const kinds = widens ? (shape?.kinds ?? 0) : FIXED;
      const shown = type.kind === 'JSON' ? (shape?.shownType ?? typeHolding(0)) : type;
      const role = expression && roleOf(expression, isWindowedTable && (isNumeric(shown) || shown.kind === 'NULL'));
      const aggregate = expression && role === 'measure' ? aggregateIn(expression) : undefined;
      this.columns.push(expression ? { name, type: shown, role, aggregate } : { name, type: shown, discovered: true });
      this.types.push(type);
      this.kinds.push(kinds);
      this.described.push(shape?.described && shown);
      this.columnsChanged = true;
    }
  }
}
