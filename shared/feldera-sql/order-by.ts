import type { Relation } from '../feldera.ts';
import type { SortKey } from '../result.ts';
import { spelling, type Token, tokenize } from '../sql/tokens.ts';
import { declarationsOf, withoutComments } from './statements.ts';

/** What a view's outermost query says of its columns. The server sends changes in no order, whatever it says. */
export interface ViewClauses {
  readonly order: readonly SortKey[];
  /** The first term of ORDER BY that is none of the view's columns. Those after it are left out too. */
  readonly unsortable?: string;
  /** The columns that GROUP BY names. */
  readonly groups: readonly number[];
}

type Term = readonly Token[];

interface SelectItem {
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

function unwrapped(tokens: Term): Term {
  let inner = tokens;
  while (inner[0]?.key === '(' && outermost(inner).length === 0) inner = inner.slice(1, -1);
  return inner;
}

/** The terms of the first clause that starts with `keyword`. */
function termsOf(query: Term, keyword: 'SELECT' | 'GROUP' | 'ORDER'): Term[] {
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

function folded(token: Token): string {
  return token.kind === 'quotedName' ? spelling(token) : token.kind === 'word' ? token.text.toLowerCase() : token.text;
}

/** Of `name` or `table.name`. */
function columnName(term: Term): string | undefined {
  const last = term.at(-1);
  const isColumn = term.length === 1 || (term.length === 3 && term[1]?.key === '.');
  return isColumn && isName(last) ? folded(last) : undefined;
}

function selectItem(term: Term): SelectItem {
  const [before, last] = [term.at(-2), term.at(-1)];
  if (!before || !isName(last) || last.key === 'END' || (before.kind === 'other' && !')]'.includes(before.key))) {
    return { expression: term, name: columnName(term) };
  }
  return { expression: term.slice(0, before.key === 'AS' ? -2 : -1), name: folded(last) };
}

function isSame(one: Term, other: Term): boolean {
  // A column may be named with its table in one place, and without in the other.
  if (one.length !== other.length) return columnName(one) !== undefined && columnName(one) === columnName(other);
  return one.every((token, at) => folded(token) === folded(other[at] as Token));
}

function columnOf(term: Term, items: readonly SelectItem[], names: readonly string[]): number | undefined {
  const [first] = term;
  if (term.length === 1 && /^\d+$/.test(first?.text ?? '')) return Number(first?.text) - 1;
  const name = columnName(term);
  const isStar = ({ expression }: SelectItem): boolean => expression.at(-1)?.key === '*';
  const byName = term.length === 1 && name !== undefined ? items.findIndex((item) => item.name === name) : -1;
  const at = byName >= 0 ? byName : items.findIndex(({ expression }) => isSame(expression, term));
  if (at >= 0 && !items.slice(0, at).some(isStar)) return at;
  if (at >= 0 && !items.slice(at).some(isStar)) return names.length - (items.length - at);
  return name !== undefined && (items.length === 0 || items.some(isStar)) ? names.indexOf(name) : undefined;
}

function directionOf(term: Term): Omit<SortKey, 'column'> & { readonly expression: Term } {
  const placesNulls = term.at(-2)?.key === 'NULLS';
  const rest = placesNulls ? term.slice(0, -2) : term;
  const descending = rest.at(-1)?.key === 'DESC';
  return {
    expression: descending || rest.at(-1)?.key === 'ASC' ? rest.slice(0, -1) : rest,
    descending,
    nullsFirst: placesNulls ? term.at(-1)?.key === 'FIRST' : !descending,
  };
}

export function clausesOf(program: string, view: Relation): ViewClauses {
  const span = declarationsOf(program).find(({ name }) => name === view.name)?.query;
  const query = span ? unwrapped(tokenize(withoutComments(program), span)) : [];
  const items = termsOf(query, 'SELECT').map(selectItem);
  const names = view.columns.map(({ name }) => name);
  const find = (term: Term): number | undefined => {
    const column = columnOf(unwrapped(term), items, names);
    return column !== undefined && column in names ? column : undefined;
  };
  const groups = termsOf(query, 'GROUP').flatMap((term) => find(term) ?? []);
  const order: SortKey[] = [];
  for (const term of termsOf(query, 'ORDER')) {
    const { expression, ...direction } = directionOf(term);
    const column = find(expression);
    if (column === undefined) {
      return { order, groups, unsortable: program.slice(expression[0]?.span.start, expression.at(-1)?.span.end) };
    }
    order.push({ column, ...direction });
  }
  return { order, groups };
}
