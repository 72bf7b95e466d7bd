import { canonicalName, type Expression, type SelectItem } from '../ksql/ast.ts';
import { invalid } from '../ksql/check/definitions.ts';
import { keyOf, memberOf } from './members.ts';
import { expressionOf } from './scalars.ts';
import { type Fields, misplaced, type Row, type Value } from './values.ts';

export function keysOf(key: Value): Expression[] {
  // As one ARRAY, the parts would be forced into one type.
  if (key.kind === 'list') throw misplaced(key, 'a key', 'For several, write t => ({ a: t.a, b: t.b }).');
  const parts = key.kind === 'fields' && key.spreads.length === 0 ? key.properties.map(({ value }) => value) : [key];
  return parts.map(expressionOf);
}

/** The expressions that a step's result holds, at any depth. */
export function partsOf(value: Value): Expression[] {
  if (value.kind === 'fields') {
    return [...value.spreads, ...value.properties.map((each) => each.value)].flatMap(partsOf);
  }
  return value.kind === 'row' || value.kind === 'group' ? [] : [expressionOf(value)];
}

/** `*` cannot leave a column out, so to replace one, the interface's others are named. */
function spreadOf(row: Row, { properties }: Fields): SelectItem[] {
  const { span } = row;
  const names = row.entity?.fields.map(({ name }) => name) ?? [];
  const replaced = new Set(properties.map(({ key }) => key.toUpperCase()));
  const kept = names.filter((name) => !replaced.has(name.toUpperCase()));
  if (kept.length === names.length || row.alias) return [{ kind: 'all', source: row.alias, span }];
  return kept.map((name) => ({
    kind: 'single',
    expression: expressionOf(memberOf(row, keyOf(name, span), span)),
    span,
  }));
}

export function itemsOf(value: Value): SelectItem[] {
  const { span } = value;
  if (value.kind === 'row') return [{ kind: 'all', source: value.alias, span }];
  if (value.kind !== 'fields') return [{ kind: 'single', expression: expressionOf(value), span }];
  if (value.properties.length + value.spreads.length === 0) throw invalid('This selects no columns.', span);
  const spreads = value.spreads.flatMap((each): SelectItem[] =>
    each.kind === 'row' ? spreadOf(each, value) : [{ kind: 'allFields', base: each.expression, span: each.span }],
  );
  const singles = value.properties.map(({ name, value: part }): SelectItem => {
    const expression = expressionOf(part);
    // In a join, ksql would put the source's alias before a name that two sources have.
    const isNamed =
      expression.kind === 'column' && !expression.source && canonicalName(expression.name) === canonicalName(name);
    return { kind: 'single', expression, alias: isNamed ? undefined : name, span: expression.span };
  });
  return [...spreads, ...singles];
}

/** Whether it is null for a row that an outer join finds no match for. */
export function isPath(expression: Expression): boolean {
  return expression.kind === 'column' || (expression.kind === 'field' && isPath(expression.base));
}
