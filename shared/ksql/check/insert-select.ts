import { isInferred, type SqlType, typeName } from '../../types.ts';
import type { Identifier, InsertSelect } from '../ast.ts';
import { cast, commonType, expect, relyOnWhole, shareStrictness, widen } from './coercion.ts';
import { type Definitions, invalid, type SourceColumn, type SourceDefinition, storedValues } from './definitions.ts';
import { KNOWN_PROPERTIES, Properties } from './properties.ts';
import { checkSelect, expressionsOf, type SelectPlan } from './select.ts';
import { Shape } from './shape.ts';
import { isRawKey, type Layout, layOut, type PersistentQuery, sinkFor } from './sinks.ts';
import type { Typed } from './typed.ts';

export function requireWritable(
  { name, readOnly, values }: SourceDefinition,
  target: Identifier,
  bySelect: boolean,
): void {
  if (readOnly) throw invalid(`${name} is declared as a SOURCE, which is read-only.`, target.span);
  if (bySelect && values.some(({ header }) => header !== undefined)) {
    throw invalid(`${name} has header columns, which cannot be written.`, target.span);
  }
}

function describeColumns({ keys, values }: Pick<Layout, 'keys' | 'values'>): string {
  const describe = ({ name, type }: SourceColumn): string => `${name} ${typeName(type)}`;
  return [...keys.map((key) => `${describe(key)} KEY`), ...values.map(describe)].join(', ');
}

/** `undefined` where the type cannot hold the expression. An inferred value that does not fit is a conflict. */
function assign(expression: Typed, type: SqlType, asServer: boolean): Typed | undefined {
  if (type.kind === 'JSON') return expression;
  const settled = type.kind === 'ARRAY' || type.kind === 'MAP' ? expression : expect(expression, type);
  const isWhole = type.kind === 'INT' || type.kind === 'BIGINT';
  if (isInferred(settled.type) || settled.type.kind === 'JSON') {
    if (isWhole) relyOnWhole(settled);
    return isWhole && settled.type.kind === 'DECIMAL' ? undefined : cast(settled, type);
  }
  // A server widens only into a DECIMAL.
  const common = asServer && type.kind !== 'DECIMAL' ? settled.type : commonType(settled.type, type);
  return common && typeName(common) === typeName(type) ? { ...widen(settled, type), type } : undefined;
}

/** Brings each column to the type of the target's column in its place. */
function conform(plan: SelectPlan, layout: Layout, target: SourceDefinition, { span }: Identifier): SelectPlan {
  const wanted = { keys: target.keys, values: storedValues(target) };
  const mismatch = (): Error =>
    invalid(`The query gives (${describeColumns(layout)}), but ${target.name} has (${describeColumns(wanted)}).`, span);
  const conformed = <Item extends { expression: Typed }>(
    item: Item,
    given?: SourceColumn,
    column?: SourceColumn,
  ): Item => {
    const isNamed = given && column && (given.hidden || given.name.toUpperCase() === column.name.toUpperCase());
    const expression = isNamed ? assign(item.expression, column.type, plan.asServer) : undefined;
    if (!expression) throw mismatch();
    return { ...item, expression };
  };
  // A key that nobody declared goes as it is where it can, and is dropped where the target has none.
  const passesKey = target.keys[0]?.type.kind === 'JSON' || (isRawKey(plan) && target.keyFormat.name === 'KAFKA');
  const dropsKey = target.keys.length === 0 && layout.keys.every(({ hidden }) => hidden);
  if (layout.keys.length !== wanted.keys.length && !dropsKey && !passesKey) throw mismatch();
  if (layout.values.length !== wanted.values.length && !target.open) throw mismatch();
  let next = 0;
  return {
    ...plan,
    key: dropsKey
      ? []
      : plan.key.map((key, index) => (passesKey ? key : conformed(key, layout.keys[index], wanted.keys[index]))),
    columns: plan.columns.map((column, index) =>
      target.open || layout.keyColumns.includes(index)
        ? column
        : conformed(column, layout.values[next], wanted.values[next++]),
    ),
  };
}

export function checkInsertSelect(statement: InsertSelect, definitions: Definitions): PersistentQuery {
  const { query, target: name } = statement;
  new Properties(statement.properties, KNOWN_PROPERTIES.insertSelect);
  const target = definitions.source(name);
  const given = checkSelect(query, definitions, { persistent: true });
  requireWritable(target, name, true);
  if (target.kind === 'TABLE' || given.kind === 'TABLE') {
    throw invalid('INSERT … SELECT writes a stream into a stream, and takes no table.', name.span);
  }
  if (given.keyWindow?.kind !== target.window?.kind) {
    throw invalid(`The query's keys and those of ${target.name} differ in their windows.`, name.span);
  }
  const layout = layOut(given, new Shape());
  const plan = conform(given, layout, target, name);
  shareStrictness(expressionsOf(plan));
  const { keyFormat, valueFormat, keys } = target;
  const own = sinkFor(given, target.topic.text);
  const isKeyFree = keys[0]?.type.kind === 'JSON' && keyFormat.name === 'KAFKA';
  const keyNames = keys.length === plan.key.length ? keys.map((key) => key.name) : own.keyNames;
  const unwrapped = plan.key.length === 1;
  return {
    plan,
    target,
    sink: {
      ...own,
      passesWhole: false,
      valueFormat,
      keyNames,
      keyFormat: isKeyFree ? own.keyFormat : { ...keyFormat, unwrapped },
    },
  };
}
