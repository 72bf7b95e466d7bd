import type { Relation } from '../feldera.ts';
import type { Column, SortKey } from '../result.ts';
import {
  aggregatesOf,
  columnName,
  folded,
  type SelectItem,
  selectItem,
  type Term,
  termsOf,
  unwrapped,
} from '../sql/select-list.ts';
import { type Token, tokenize } from '../sql/tokens.ts';
import { declarationsOf, withoutComments } from './statements.ts';

/** What a view's outermost query says of its columns. The server sends changes in no order, whatever it says. */
export interface ViewClauses {
  readonly order: readonly SortKey[];
  /** The first term of ORDER BY that is none of the view's columns. Those after it are left out too. */
  readonly unsortable?: string;
  /** The columns that GROUP BY names. */
  readonly groups: readonly number[];
  readonly aggregates: readonly Column['aggregate'][];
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
  const aggregates = aggregatesOf(query, names.length);
  const order: SortKey[] = [];
  for (const term of termsOf(query, 'ORDER')) {
    const { expression, ...direction } = directionOf(term);
    const column = find(expression);
    if (column === undefined) {
      return {
        order,
        groups,
        aggregates,
        unsortable: program.slice(expression[0]?.span.start, expression.at(-1)?.span.end),
      };
    }
    order.push({ column, ...direction });
  }
  return { order, groups, aggregates };
}
