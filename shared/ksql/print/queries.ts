import type { Duration, Identifier, Join, Relation, Select, SelectItem, Window } from '../ast.ts';
import { PRECEDENCE } from '../precedence.ts';
import { printExpression, printOperand, printValue } from './expressions.ts';
import { printName } from './names.ts';

/** The parts that are there, with the separator between. */
export function joinPresent(separator: string, parts: readonly (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(separator);
}

export function printSelect(select: Select): string {
  const { items, from, joins, window, where, groupBy, partitionBy, having, emit, limit } = select;
  return joinPresent('\n', [
    `SELECT ${items.map(printSelectItem).join(', ')}`,
    `FROM ${printRelation(from)}`,
    ...joins.map(printJoin),
    window && printWindow(window),
    where && `WHERE ${printExpression(where)}`,
    groupBy.length > 0 && `GROUP BY ${groupBy.map(printValue).join(', ')}`,
    partitionBy.length > 0 && `PARTITION BY ${partitionBy.map(printValue).join(', ')}`,
    having && `HAVING ${printExpression(having)}`,
    emit && `EMIT ${emit.toUpperCase()}`,
    limit !== undefined && `LIMIT ${limit}`,
  ]);
}

function printSelectItem(item: SelectItem): string {
  if (item.kind === 'single') return printExpression(item.expression) + printAlias(item.alias);
  if (item.kind === 'allFields') return `${printOperand(item.base, PRECEDENCE.primary)}->*`;
  return item.source ? `${printName(item.source)}.*` : '*';
}

function printRelation({ name, alias }: Relation): string {
  return printName(name) + printAlias(alias);
}

function printJoin({ type, right, within, on }: Join): string {
  return joinPresent(' ', [
    type !== 'INNER' && type,
    `JOIN ${printRelation(right)}`,
    within && printWithin(within),
    `ON ${printExpression(on)}`,
  ]);
}

function printWithin({ before, after, grace }: NonNullable<Join['within']>): string {
  const sizes = after ? `(${printDuration(before)}, ${printDuration(after)})` : printDuration(before);
  return `WITHIN ${sizes}${grace ? ` GRACE PERIOD ${printDuration(grace)}` : ''}`;
}

function printAlias(alias: Identifier | undefined): string {
  return alias ? ` AS ${printName(alias)}` : '';
}

function printWindow(window: Window): string {
  const parts = joinPresent(', ', [
    (window.kind === 'session' ? '' : 'SIZE ') + printDuration(window.size),
    window.kind === 'hopping' && `ADVANCE BY ${printDuration(window.advance)}`,
    window.retention && `RETENTION ${printDuration(window.retention)}`,
    window.grace && `GRACE PERIOD ${printDuration(window.grace)}`,
  ]);
  return `WINDOW ${window.kind.toUpperCase()} (${parts})`;
}

export function printDuration({ amount, unit }: Duration): string {
  return `${amount} ${amount === 1 ? unit.slice(0, -1) : unit}`;
}
