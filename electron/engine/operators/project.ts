import { unusedName } from '../../../shared/ksql/check/projection.ts';
import type { SelectPlan } from '../../../shared/ksql/check/select.ts';
import type { Shape } from '../../../shared/ksql/check/shape.ts';
import { descendants, type Typed } from '../../../shared/ksql/check/typed.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { PlanNode } from '../../../shared/run.ts';
import type { Value } from '../../../shared/values/value.ts';
import { ABSENT } from '../../sources/record-batch.ts';
import type { Evaluator } from '../compile.ts';
import { HeldReads } from '../held-reads.ts';
import type { Output, SchemaColumn } from '../outputs/output.ts';
import type { Runtime } from '../runtime.ts';
import { blankRow, type Operator, type Rows, type SpreadReader } from './rows.ts';

const NO_VALUES: readonly Value[] = [];

interface SpreadColumns<Input> {
  readonly reader: SpreadReader<Input>;
  readonly prefix: string;
  /** Each field's place in a row, once it has one. */
  readonly places: number[];
}

/**
 * Makes a row of each input, or with table functions one for each of their elements. Under `*`, each field that a
 * record brings for the first time becomes a column.
 */
export class Project<Input> implements Operator<Input> {
  private readonly rows: Rows<Input>;
  private readonly output: Output;
  private readonly node: PlanNode;
  private readonly isTable: boolean;
  private readonly schema: SchemaColumn[] = [];
  private readonly names: Set<string>;
  private readonly named: { readonly at: number; readonly evaluate: Evaluator<Input> }[] = [];
  private readonly spreads: SpreadColumns<Input>[] = [];
  private readonly key: readonly Evaluator<Input>[];
  private readonly window: readonly Evaluator<Input>[];
  private readonly tables: readonly Evaluator<Input>[];
  private readonly held = new HeldReads();
  /** What each table function gives for the row being made. */
  private elements: readonly Value[] = NO_VALUES;

  constructor(plan: SelectPlan, rows: Rows<Input>, output: Output, runtime: Runtime, node: PlanNode) {
    this.rows = rows;
    this.output = output;
    this.node = node;
    this.isTable = plan.kind === 'TABLE';
    this.names = new Set(plan.columns.map(({ name }) => name));
    const calls: Typed[] = plan.columns
      .flatMap(({ expression }) => [...descendants(expression)])
      .filter(({ kind }) => kind === 'explode');
    const places = new Map([...new Set(calls)].map((call, index) => [call, index]));
    const read = (each: Typed): Evaluator<Input> | undefined => rows.read(each);
    const compile = (expression: Typed): Evaluator<Input> =>
      runtime.compile(expression, (each) => {
        const index = places.get(each);
        if (index !== undefined) return () => this.elements[index];
        return (places.size > 0 ? this.held.hold(each, () => runtime.compile(each, read)) : undefined) ?? read(each);
      });
    this.tables = [...places.keys()].map(({ args }) => compile(args[0]!));
    const isKeyed = this.isTable || output.makesRecords;
    const compileKey = (expression: Typed): Evaluator<Input> => {
      const read = compile(expression);
      // PARTITION BY can give a tombstone only what follows from its old key.
      const needsValue = [...descendants(expression)].some((each) => each.kind === 'field' && each.place.in !== 'key');
      return needsValue && plan.select.partitionBy.length > 0
        ? (input) => (rows.isDeleted(input) ? null : read(input))
        : read;
    };
    this.key = isKeyed ? plan.key.map(({ expression }) => compileKey(expression)) : [];
    this.window = isKeyed ? plan.from.window.map(compile) : [];

    for (let index = 0; index <= plan.columns.length; index++) {
      for (const { source, prefix } of plan.spreads.filter(({ at }) => at === index)) {
        const spread = { reader: rows.spread(source), prefix, places: [] };
        const sampled = plan.sources[source]!.definition.open!.members;
        this.spreads.push(spread);
        for (const [field, name] of spread.reader.names.entries()) this.discover(spread, field, sampled.get(name));
      }
      const column = plan.columns[index];
      if (column)
        this.named.push({ at: this.schema.push({ ...column, index }) - 1, evaluate: compile(column.expression) });
    }
    output.begin(this.schema);
  }

  push(input: Input): void {
    this.node.rowsIn++;
    if (this.tables.length === 0) {
      this.emit(input);
      return;
    }
    this.held.nextRecord();
    const arrays = this.tables.map((table) => (table(input) as Value[] | null) ?? NO_VALUES);
    const count = Math.max(...arrays.map(({ length }) => length));
    for (let index = 0; index < count; index++) {
      this.elements = arrays.map((array) => array[index] ?? null);
      this.emit(input);
    }
  }

  private emit(input: Input): void {
    const { rows, output, key, window } = this;
    const deleted = rows.isDeleted(input);
    output.write({
      key: key.length === 0 ? NO_VALUES : key.map((read) => read(input)),
      window:
        window.length === 0 ? undefined : { start: window[0]!(input) as number, end: window[1]!(input) as number },
      values: deleted && this.isTable ? NO_VALUES : this.valuesOf(input),
      deleted,
      time: output.makesRecords ? rows.timestamp(input) : ABSENT,
      origin: output.needs.origins ? rows.origin(input) : undefined,
    });
    this.node.rowsOut++;
  }

  private valuesOf(input: Input): Value[] {
    const values = blankRow<Value>(this.schema.length);
    for (const { at, evaluate } of this.named) values[at] = evaluate(input);
    for (const spread of this.spreads) {
      const cells = spread.reader.cells(input);
      for (let field = 0; field < cells.length; field++) {
        if (cells[field] !== undefined) values[spread.places[field] ?? this.discover(spread, field)] = cells[field];
      }
    }
    return values;
  }

  private discover({ reader, prefix, places }: SpreadColumns<Input>, field: number, shape?: Shape): number {
    if (this.schema.length >= LIMITS.columns.max) {
      throw limitError('columns', 'SELECT *', { hint: 'Name the fields that you need, or select ROWVAL.' });
    }
    const name = unusedName(prefix + reader.names[field], this.names);
    this.names.add(name);
    places[field] = this.schema.push({ name, shape }) - 1;
    return places[field];
  }
}
