import { aggregateOf, isAggregateName } from '../../../shared/aggregates.ts';
import type { Cell } from '../../../shared/cell.ts';
import { canonicalName, type Expression, type Select } from '../../../shared/ksql/ast.ts';
import { childrenOf } from '../../../shared/ksql/children.ts';
import type { ServerField } from '../../../shared/ksqldb.ts';
import type { Column } from '../../../shared/result.ts';
import { isNumeric } from '../../../shared/types.ts';
import { identityOf } from '../../../shared/values/compare.ts';
import type { TableChange } from '../../results/sink.ts';
import type { RowBatch } from '../server.ts';
import type { QueryContext } from './query-context.ts';
import type { QueryPlan } from './query-plan.ts';

type BatchWriter = (batch: RowBatch) => void;

const TIME_COLUMNS = ['ROWTIME', 'WINDOWSTART', 'WINDOWEND'];
const DELETED: Column = { name: '$deleted', type: { kind: 'BOOLEAN' }, discovered: true };
const AS_LOG = `Riffle cannot tell which columns are this table's key, so each update is a row of its own, and ${DELETED.name} marks a deletion.`;

function holdsTime(expression: Expression | undefined): boolean {
  if (expression?.kind === 'column') return TIME_COLUMNS.includes(canonicalName(expression.name));
  return expression?.kind === 'call' && /^(MIN|MAX)$/i.test(expression.name.text) && holdsTime(expression.args[0]);
}

function aggregatesIn(expression: Expression): string[] {
  const isAggregate = expression.kind === 'call' && isAggregateName(expression.name.text);
  return isAggregate ? [expression.name.text] : childrenOf(expression).flatMap(aggregatesIn);
}

function aggregateIn(expression: Expression | undefined): Column['aggregate'] {
  const isBare = expression?.kind === 'call' && isAggregateName(expression.name.text);
  return expression && aggregateOf(aggregatesIn(expression), isBare);
}

function columnsOf(fields: readonly ServerField[], select: Select | undefined, key?: readonly number[]): Column[] {
  const items = select?.items ?? [];
  const expressions = items.every((item) => item.kind === 'single') ? items.map(({ expression }) => expression) : [];
  return fields.map(({ name, type }, index) => {
    const isTime = type.kind === 'BIGINT' && (TIME_COLUMNS.includes(name) || holdsTime(expressions[index]));
    const isMeasure = key !== undefined && !key.includes(index) && isNumeric(type);
    if (isMeasure && !isTime) return { name, type, role: 'measure', aggregate: aggregateIn(expressions[index]) };
    return { name, type, role: isTime ? 'time' : undefined };
  });
}

function logWriter(columns: readonly Column[], isTable: boolean, { sink, report }: QueryContext): BatchWriter {
  let marksDeletions = isTable;
  sink.begin({ kind: 'log' }, isTable ? [...columns, DELETED] : columns);
  if (isTable) report.setNotice('log', AS_LOG);
  return ({ rows, tombstones }) => {
    if (tombstones.length > 0 && !marksDeletions) {
      marksDeletions = true;
      sink.setColumns([...columns, DELETED]);
      report.setNotice('log', AS_LOG);
    }
    const deleted = new Set(tombstones);
    sink.append(rows.map((cells, row) => ({ cells: deleted.has(row) ? [...cells, true] : cells })));
  };
}

function idOf(key: readonly Cell[]): TableChange['id'] {
  // A number and a text cannot be taken for each other, nor either for the identity of a list.
  const identity = key.length === 1 ? identityOf(key[0]) : undefined;
  return typeof identity === 'string' || typeof identity === 'number' ? identity : (identityOf(key) as string);
}

function tableWriter(keyIndexes: readonly number[], shown: number, { sink }: QueryContext): BatchWriter {
  return ({ rows, tombstones }) => {
    const deleted = new Set(tombstones);
    const changes = rows.map((cells, row): TableChange => {
      const key = keyIndexes.map((index) => cells[index]);
      return { id: idOf(key), key, cells: deleted.has(row) ? null : cells.slice(0, shown) };
    });
    sink.change(changes);
  };
}

/** Starts the sink's result, and gives what puts each batch into it. */
export function beginResult(plan: QueryPlan, fields: readonly ServerField[], context: QueryContext): BatchWriter {
  const { select, table } = plan;
  const names = fields.map(({ name }) => name);
  const keyIndexes = table?.key?.parts.map((find) => find(names));
  if (!table?.key || !keyIndexes?.every((index) => index in names)) {
    return logWriter(columnsOf(fields, select), table !== undefined && plan.push, context);
  }
  const shown = fields.slice(0, fields.length - table.key.added.length);
  context.sink.begin({ kind: 'table', window: table.key.window }, columnsOf(shown, select, keyIndexes));
  return tableWriter(keyIndexes, shown.length, context);
}
