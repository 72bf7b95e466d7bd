import { aggregateOf, isAggregateName } from '../aggregates.ts';
import type { Column } from '../result.ts';
import { spelling, type Token } from './tokens.ts';

export type Term = readonly Token[];

export interface SelectItem {
  readonly expression: Term;
  readonly name?: string;
}

const CLAUSES = new Set(
  'SELECT FROM WHERE GROUP HAVING WINDOW QUALIFY ORDER LIMIT OFFSET FETCH UNION INTERSECT EXCEPT MINUS'.split(' '),
);

/** The positions of the tokens that lie outside all brackets. */
function outermost(tokens: Term): number[] {
  let depth = 0;
  return tokens.flatMap(({ key }, at) => {
    if (key === '(' || key === '[') depth++;
    else if (key === ')' || key === ']') depth--;
    else if (depth === 0) return at;
    return [];
  });
}

export function unwrapped(tokens: Term): Term {
  let inner = tokens;
  while (inner[0]?.key === '(' && outermost(inner).length === 0) inner = inner.slice(1, -1);
  return inner;
}

/** The terms of the first clause that starts with `keyword`. */
export function termsOf(query: Term, keyword: 'SELECT' | 'GROUP' | 'ORDER'): Term[] {
  const keyAt = (at: number): string => query[at]?.key ?? '';
  const outer = outermost(query);
  // WITHIN GROUP and IS DISTINCT FROM start no clause.
  const starts = outer.filter((at) => CLAUSES.has(keyAt(at)) && !['.', 'WITHIN', 'DISTINCT'].includes(keyAt(at - 1)));
  const start = starts.find((at) => keyAt(at) === keyword);
  if (start === undefined) return [];
  const end = starts.find((at) => at > start) ?? query.length;
  const before = ['BY', 'DISTINCT', 'ALL'].includes(keyAt(start + 1)) ? start + 1 : start;
  const cuts = [before, ...outer.filter((at) => at > start && at < end && keyAt(at) === ',')];
  return cuts.map((cut, index) => query.slice(cut + 1, cuts[index + 1] ?? end));
}

function isName(token: Token | undefined): token is Token {
  return token?.kind === 'quotedName' || (token?.kind === 'word' && !/^\d/.test(token.text));
}

export function folded(token: Token): string {
  return token.kind === 'quotedName' ? spelling(token) : token.kind === 'word' ? token.text.toLowerCase() : token.text;
}

/** Of `name` or `table.name`. */
export function columnName(term: Term): string | undefined {
  const last = term.at(-1);
  const isColumn = term.length === 1 || (term.length === 3 && term[1]?.key === '.');
  return isColumn && isName(last) ? folded(last) : undefined;
}

export function selectItem(term: Term): SelectItem {
  const [before, last] = [term.at(-2), term.at(-1)];
  if (!before || !isName(last) || last.key === 'END' || (before.kind === 'other' && !')]'.includes(before.key))) {
    return { expression: term, name: columnName(term) };
  }
  return { expression: term.slice(0, before.key === 'AS' ? -2 : -1), name: folded(last) };
}

function aggregateIn({ expression }: SelectItem): Column['aggregate'] {
  const names = expression.flatMap(({ key }, at) => {
    if (expression[at + 1]?.key !== '(' || !isAggregateName(key)) return [];
    return expression[at + 2]?.key === 'DISTINCT' && !['MIN', 'MAX'].includes(key) ? `${key}_DISTINCT` : key;
  });
  const outer = outermost(expression).map((at) => expression[at]?.key);
  return aggregateOf(names, outer[0] === names[0] && outer.slice(1).every((key) => key === 'FILTER'));
}

/** What a query's own SELECT list says of each of its columns. Nothing, where items and columns do not pair off. */
export function aggregatesOf(query: Term, columnCount: number): Column['aggregate'][] {
  const items = termsOf(query, 'SELECT').map(selectItem);
  const isUnion = outermost(query).some((at) => query[at]?.key === 'UNION');
  return items.length === columnCount && !isUnion ? items.map(aggregateIn) : [];
}
