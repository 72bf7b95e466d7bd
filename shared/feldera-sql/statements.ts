import type { Span } from '../errors.ts';
import { splitSql } from '../sql/script.ts';
import { spelling, type Token, tokenize } from '../sql/tokens.ts';

/** One `'key' = 'value'` of a WITH clause. */
export interface Property {
  readonly key: string;
  readonly value: string;
  /** Of the value's literal, with its quotes. */
  readonly span: Span;
}

export interface WithClause {
  /** From WITH to the closing bracket. */
  readonly span: Span;
  /** Absent if the clause is anything but a list of keys and values. */
  readonly properties?: readonly Property[];
}

/** A CREATE TABLE or CREATE VIEW. */
export interface Declaration {
  readonly kind: 'table' | 'view';
  /** As the server spells it: in lower case, unless it was quoted. */
  readonly name: string;
  readonly caseSensitive: boolean;
  /** A local view is no output of the pipeline. */
  readonly modifier?: 'LOCAL' | 'MATERIALIZED';
  /** From CREATE to the `;`, if there is one. */
  readonly span: Span;
  /** The list of columns, with its brackets. */
  readonly columns?: Span;
  /** The end of the name and columns, which is where a WITH clause belongs. */
  readonly headEnd: number;
  readonly withClause?: WithClause;
  /** What follows a view's AS, less the `;`. */
  readonly query?: Span;
}

/** The tables and views of a program, in order. Other statements, and any that break off in their head, are left out. */
export function declarationsOf(program: string): Declaration[] {
  const text = withoutComments(program);
  return splitSql(text).flatMap((span) => readDeclaration(tokenize(text, span), span) ?? []);
}

const QUOTED_OR_COMMENT = /'[^']*'?|"[^"]*"?|((?:--|\/\/)[^\r\n]*|\/\*.*?(?:\*\/|$))/gs;

/** Blanks them, so positions hold. Unlike DuckDB's, Calcite's comments do not nest, and may start with two slashes. */
export function withoutComments(program: string): string {
  return program.replace(QUOTED_OR_COMMENT, (match, comment?: string) => (comment ? ' '.repeat(match.length) : match));
}

function readDeclaration(statement: readonly Token[], span: Span): Declaration | undefined {
  const tokens = statement.filter(({ key }) => key !== ';');
  let next = 0;
  const take = (...keys: string[]): boolean => {
    const found = keys.every((key, index) => tokens[next + index]?.key === key);
    if (found) next += keys.length;
    return found;
  };
  const takeBrackets = (): Token[] => {
    const group = bracketed(tokens, next);
    next += group.length;
    return group;
  };

  if (!take('CREATE')) return undefined;
  take('OR', 'REPLACE');
  const modifier = (['LOCAL', 'MATERIALIZED'] as const).find((word) => take(word));
  const kind = (['table', 'view'] as const).find((word) => take(word.toUpperCase()));
  take('IF', 'NOT', 'EXISTS');
  const name = tokens[next++];
  if (!kind || (name?.kind !== 'word' && name?.kind !== 'quotedName')) return undefined;
  const columns = spanOf(takeBrackets());
  const withClause = take('WITH') ? readWith(tokens[next - 1] ?? name, takeBrackets()) : undefined;
  const query = take('AS') ? spanOf(tokens.slice(next)) : undefined;
  if (!(kind === 'table' ? columns : query)) return undefined;

  const caseSensitive = name.kind === 'quotedName';
  return {
    kind,
    name: caseSensitive ? spelling(name) : name.text.toLowerCase(),
    caseSensitive,
    modifier,
    span,
    columns,
    headEnd: (columns ?? name.span).end,
    withClause,
    query,
  };
}

/** From the bracket at `start` to the one that closes it; nothing, if either is missing. */
function bracketed(tokens: readonly Token[], start: number): Token[] {
  if (tokens[start]?.key !== '(') return [];
  let depth = 0;
  for (let index = start; index < tokens.length; index++) {
    if (tokens[index]?.key === '(') depth++;
    if (tokens[index]?.key === ')' && --depth === 0) return tokens.slice(start, index + 1);
  }
  return [];
}

function spanOf(tokens: readonly Token[]): Span | undefined {
  const [first, last] = [tokens[0], tokens.at(-1)];
  return first && last && { start: first.span.start, end: last.span.end };
}

function readWith(keyword: Token, list: readonly Token[]): WithClause {
  const span = spanOf([keyword, ...list]) ?? keyword.span;
  const properties: Property[] = [];
  for (let index = 1; index < list.length; index += 4) {
    const [key, equals, value, after] = list.slice(index, index + 4);
    if (key?.kind !== 'string' || equals?.key !== '=' || value?.kind !== 'string') return { span };
    if (after?.key !== ',' && after !== list.at(-1)) return { span };
    properties.push({ key: spelling(key), value: spelling(value), span: value.span });
  }
  return properties.length > 0 ? { span, properties } : { span };
}
