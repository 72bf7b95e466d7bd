import { unlessRefused } from '../../shared/errors.ts';
import type { Expression, Relation, Select } from '../../shared/ksql/ast.ts';
import type { SourceDefinition } from '../../shared/ksql/check/definitions.ts';
import { checkExpression } from '../../shared/ksql/check/expressions.ts';
import { Scope } from '../../shared/ksql/check/scope.ts';
import { HOLDS, type Shape } from '../../shared/ksql/check/shape.ts';
import { descendants, shapeOfType, type Typed } from '../../shared/ksql/check/typed.ts';
import type { ColumnInfo } from '../../shared/language.ts';
import { type SqlType, typeName } from '../../shared/types.ts';
import type { Analysis } from './analysis.ts';
import { type Cursor, leadsToSource, openBracket, type Word } from './cursor.ts';

export interface Member extends ColumnInfo {
  /** Its name is matched without regard to case, as a record's own fields are. */
  readonly anyCase?: boolean;
}

/** An undeclared value has the type that its sample suggests. */
export function shownType(type: SqlType, shape: Shape | undefined = shapeOfType(type)): string {
  if (type.kind !== 'JSON' || !shape?.kinds) return typeName(type);
  if (shape.kinds === HOLDS.array) return `ARRAY<${shownType(type, shape.element)}>`;
  return shape.kinds === HOLDS.object ? 'STRUCT' : typeName(shape.shownType);
}

function sampledMembers(shape: Shape | undefined): Member[] {
  return [...(shape?.members ?? [])].map(([name, member]) => ({
    name,
    type: shownType({ kind: 'JSON' }, member),
    anyCase: true,
  }));
}

export function columnsOf({ keys, values, open }: SourceDefinition): Member[] {
  const declared = [...keys, ...values]
    .filter(({ hidden }) => !hidden)
    .map((column) => ({
      name: column.name,
      type: shownType(column.type, column.shape),
      key: keys.includes(column),
      anyCase: column.anyCase,
    }));
  const taken = new Set(declared.map(({ name }) => name.toUpperCase()));
  return [...declared, ...sampledMembers(open).filter(({ name }) => !taken.has(name.toUpperCase()))];
}

export function membersOf({ type, shape }: Typed): Member[] {
  if (type.kind !== 'STRUCT') return sampledMembers(shape);
  return type.fields.map((field) => ({ name: field.name, type: shownType(field.type) }));
}

/** Pieces of a half-written statement are parsed inside a query that is whole. */
function parseQuery(text: string, analysis: Analysis): Select | undefined {
  const statement = unlessRefused(() => analysis.parse(text));
  return statement?.kind === 'select' ? statement : undefined;
}

function expressionIn(text: string, analysis: Analysis): Expression | undefined {
  const item = parseQuery(`SELECT ${text} FROM t`, analysis)?.items[0];
  return item?.kind === 'single' ? item.expression : undefined;
}

/** The source whose name is the word at `index`, with its alias. */
export function relationAt({ text, words }: Cursor, index: number, analysis: Analysis): Relation | undefined {
  const start = words[index]?.span.start;
  for (const last of words.slice(index, index + 3).reverse()) {
    const query = parseQuery(`SELECT * FROM ${text.slice(start, last.span.end)}`, analysis);
    if (query) return query.from;
  }
  return undefined;
}

/** The sources that the statement names, before the cursor or after it. */
export function scopeAt(cursor: Cursor, analysis: Analysis): Scope {
  const { words } = cursor;
  const first = Math.max(
    0,
    words.findIndex(({ image }) => image === 'SELECT'),
  );
  const sources = words.flatMap((_, index) => {
    const relation = index > first && leadsToSource(words, index) ? relationAt(cursor, index, analysis) : undefined;
    const definition = relation && unlessRefused(() => analysis.catalog.source(relation.name));
    return relation && definition ? [[relation, definition] as const] : [];
  });
  const scope = new Scope(sources, analysis.catalog);
  scope.windowed = words.some(({ image }) => image === 'WINDOW');
  return scope;
}

/** The beginning of each call whose lambda the cursor is in, up to its arrow, from the inside out. */
function lambdaHeads(text: string, words: readonly Word[]): string[] {
  const open = openBracket(words);
  if (open < 1) return [];
  const arrow = words.findLast(({ image }, index) => image === '=>' && openBracket(words.slice(0, index)) === open);
  const outer = lambdaHeads(text, words.slice(0, open));
  return arrow ? [text.slice(words[open - 1]?.span.start, arrow.span.end), ...outer] : outer;
}

export function typedPath(path: string, { text, before }: Cursor, scope: Scope, analysis: Analysis): Typed | undefined {
  // Only a whole call gives a lambda's parameters their types. IS NULL takes any value, and suits FILTER too.
  const bare = `(${path}) IS NULL`;
  const inLambdas = lambdaHeads(text, before).reduce((body, head) => `${head} ${body}) IS NULL`, bare);
  for (const probe of new Set([inLambdas, bare])) {
    const expression = expressionIn(probe, analysis);
    const typed = expression && unlessRefused(() => checkExpression(expression, scope, analysis.catalog.functions));
    if (typed) return [...descendants(typed)].findLast(({ id }) => id.startsWith('IS NULL('))?.args[0];
  }
  return undefined;
}

/** The source that `qualifier.` means. */
export function qualifiedSource(
  qualifier: string,
  scope: Scope,
  analysis: Analysis,
): Scope['sources'][number] | undefined {
  const expression = expressionIn(qualifier, analysis);
  return expression?.kind === 'column' ? unlessRefused(() => scope.named(expression.name)) : undefined;
}
