import type { Expression, Select, SourceKind } from '../ast.ts';
import { refuseAggregates } from './calls.ts';
import { invalid } from './definitions.ts';
import { checkExpression } from './expressions.ts';
import { refuseMapKeys } from './formats.ts';
import type { FunctionCatalog } from './functions.ts';
import type { RowKey } from './joins.ts';
import { condition } from './predicates.ts';
import type { OutputColumn, Projection } from './projection.ts';
import type { Scope } from './scope.ts';
import { type Aggregate, descendants, type Typed } from './typed.ts';
import { checkWindow, type WindowPlan } from './windows.ts';

export interface Grouping {
  readonly keys: readonly Typed[];
  readonly aggregates: readonly Aggregate[];
  readonly window?: WindowPlan;
  readonly having?: Typed;
}

/** The expressions of GROUP BY or PARTITION BY. */
export function checkKeys(
  written: readonly Expression[],
  clause: string,
  scope: Scope,
  functions: FunctionCatalog,
): RowKey[] {
  const keys = new Map<string, RowKey>();
  for (const each of written) {
    const expression = checkExpression(each, scope, functions);
    refuseAggregates(expression, `in ${clause}`);
    refuseTableFunctions(expression, `in ${clause}`);
    if (keys.has(expression.id)) throw invalid(`This is in ${clause} twice.`, each.span);
    refuseMapKeys([{ name: `of ${clause}`, type: expression.type }], each.span);
    const isNamed = each.kind === 'column' || each.kind === 'field';
    keys.set(expression.id, {
      expression,
      columns: [expression],
      name: isNamed && expression.kind === 'field' ? expression.name : '',
    });
  }
  return [...keys.values()];
}

export function refuseTableFunctions(expression: Typed, place: string): void {
  const found = [...descendants(expression)].find(({ kind }) => kind === 'explode');
  if (found) throw invalid(`A table function cannot be used ${place}.`, found.span);
}

/** After grouping, only the keys, the aggregates and the window remain. */
function requireGrouped(expression: Typed, keyIds: ReadonlySet<string>, columns: readonly OutputColumn[]): void {
  if (expression.kind === 'aggregate' || keyIds.has(expression.id)) return;
  if (expression.kind === 'field') {
    const { name, span } = expression;
    const isAlias = columns.some(
      (column) => column.name === name.toUpperCase() && column.expression.id !== expression.id,
    );
    const hint = isAlias
      ? 'A name given with AS cannot be used here; repeat its expression.'
      : 'Add it to GROUP BY, or aggregate it.';
    throw invalid(`${name} is neither in GROUP BY nor inside an aggregate.`, span, hint);
  }
  for (const arg of expression.args) requireGrouped(arg, keyIds, columns);
}

/** Riffle could answer these, but a server would not. */
function refuseAsServer(
  { span, groupBy, joins }: Select,
  grouping: Grouping,
  outputs: readonly Typed[],
  scope: Scope,
): void {
  const { keys, aggregates, having } = grouping;
  if (keys.length === 0) throw invalid('In ksqlDB, an aggregate needs a GROUP BY clause.', span);
  if (aggregates.length === 0)
    throw invalid('In ksqlDB, GROUP BY needs an aggregate in SELECT or HAVING.', groupBy[0]?.span);
  const unbounded = joins.length > 0 ? outputs : having ? [having] : [];
  const bound = unbounded.flatMap((output) => [...descendants(output)]).find(({ kind }) => kind === 'windowBound');
  if (bound)
    throw invalid('In ksqlDB, window bounds can be used only in the SELECT list of a query without joins.', bound.span);
  const format = scope.sources[0]?.definition.valueFormat.name;
  const structured = format === 'DELIMITED' ? aggregates.find((call) => call.structured) : undefined;
  if (structured)
    throw invalid(`ksqlDB cannot keep the state of ${structured.name} in the DELIMITED format.`, structured.span);
}

function refuseOverTable({ window }: Select, aggregates: readonly Aggregate[]): void {
  if (window) throw invalid('A table cannot be aggregated in windows.', window.span, 'Declare its topic as a STREAM.');
  const call = aggregates.find(({ retracts }) => !retracts);
  if (call)
    throw invalid(`${call.name} cannot take back a row that changes, so it cannot be used on a table.`, call.span);
}

/** `undefined` for a query that does not aggregate. */
export function checkGrouping(
  select: Select,
  { columns, spreads }: Projection,
  keys: readonly Typed[],
  input: SourceKind,
  scope: Scope,
  functions: FunctionCatalog,
  asServer: boolean,
): Grouping | undefined {
  const having = select.having && condition(checkExpression(select.having, scope, functions), 'HAVING');
  const outputs = [...columns.map((column) => column.expression), ...(having ? [having] : [])];
  const calls = outputs.flatMap((output) => [...descendants(output)]).filter((each) => each.kind === 'aggregate');
  const final = select.emit === 'final';
  if (final && !select.window)
    throw invalid('EMIT FINAL is for aggregates in windows.', select.span, 'Use EMIT CHANGES.');
  if (calls.length === 0 && keys.length === 0) {
    const clause = select.window ?? select.having;
    if (!clause) return undefined;
    throw invalid(
      `${select.window ? 'WINDOW' : 'HAVING'} needs something to aggregate.`,
      clause.span,
      'Add COUNT(*) or GROUP BY.',
    );
  }
  if (select.partitionBy[0])
    throw invalid('An aggregate is keyed by its GROUP BY, and takes no PARTITION BY.', select.partitionBy[0].span);
  const star = select.items.find((item) => item.kind === 'all');
  if (spreads.length > 0)
    throw invalid('* cannot be grouped.', star?.span, 'Name the GROUP BY columns and aggregates.');
  const keyIds = new Set(keys.map(({ id }) => id));
  for (const output of outputs) {
    refuseTableFunctions(output, 'with aggregates');
    requireGrouped(output, keyIds, columns);
  }
  const aggregates = [...new Map(calls.map((call) => [call.id, call])).values()];
  if (input === 'TABLE') refuseOverTable(select, aggregates);
  const grouping = { keys, aggregates, having, window: select.window && checkWindow(select.window, final, asServer) };
  if (scope.asServer) refuseAsServer(select, grouping, outputs, scope);
  return grouping;
}
