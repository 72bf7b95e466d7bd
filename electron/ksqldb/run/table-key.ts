import { canonicalName, type Expression, type Select, type SelectItem } from '../../../shared/ksql/ast.ts';
import { build } from '../../../shared/ksql/nodes.ts';
import { printExpression } from '../../../shared/ksql/printer.ts';
import type { ServerSource } from '../../../shared/ksqldb.ts';
import type { WindowInfo } from '../../../shared/result.ts';
import { sameExpression } from './same-expression.ts';
import { windowOfQuery, windowOfSource } from './windows.ts';

/** Finds a part of the key among the names in a query's header, or gives -1. */
type Finder = (names: readonly string[]) => number;

export interface TableKey {
  /** A window's start comes first, as the chart needs. */
  readonly parts: readonly Finder[];
  /** The items to select besides the user's, for the parts that those leave out. Their columns are not shown. */
  readonly added: readonly string[];
  readonly window?: WindowInfo;
}

const START = build.column('WINDOWSTART');
const END = build.column('WINDOWEND');

function byName(...candidates: string[]): Finder {
  return (names) => candidates.map((name) => names.indexOf(name)).find((index) => index >= 0) ?? -1;
}

function keyColumns({ from, joins }: Select, { fields }: ServerSource): Expression[] {
  const source = joins.length > 0 ? (from.alias ?? from.name) : undefined;
  return fields
    .filter(({ role }) => role === 'key')
    .map(({ name }) => ({
      kind: 'column',
      source,
      name: build.exactName(name),
      span: from.span,
    }));
}

function isRenamed({ expression, alias }: Extract<SelectItem, { kind: 'single' }>): boolean {
  return alias !== undefined && !sameExpression(expression, { kind: 'column', name: alias, span: alias.span });
}

function findSelected(part: Expression, { items, from, joins, groupBy }: Select): Finder | undefined {
  const isBound = part === START || part === END;
  // A server fills in a tombstone's bounds by name, and leaves one with an alias null.
  const index = items.findIndex(
    (item) => item.kind === 'single' && sameExpression(item.expression, part) && !(isBound && isRenamed(item)),
  );
  const item = items[index];
  if (item?.kind === 'single') {
    const isSingle = ({ kind }: SelectItem): boolean => kind === 'single';
    if (items.slice(0, index).every(isSingle)) return () => index;
    if (item.alias) return byName(canonicalName(item.alias));
  }
  if (part.kind !== 'column') return undefined;
  const name = canonicalName(part.name);
  const owner = canonicalName(part.source ?? from.alias ?? from.name);
  // In a join, a star names each column after its source, and so does an item whose name two sources have.
  const prefixed = joins.length > 0 ? `${owner}_${name}` : name;
  if (item) return byName(prefixed, name);
  const isStarred = items.some((each) => each.kind === 'all' && (!each.source || canonicalName(each.source) === owner));
  return isStarred && !(isBound && groupBy.length > 0) ? byName(prefixed) : undefined;
}

/** Of a query with GROUP BY, or of one that reads the table `source`. `undefined` where no column is sure to hold it. */
export function tableKeyOf(select: Select, source: ServerSource | undefined): TableKey | undefined {
  const window = source ? windowOfSource(source) : windowOfQuery(select.window);
  // A right or full join has rows that the first table lacks.
  if (source && select.joins.some(({ type }) => window || type === 'RIGHT' || type === 'FULL')) return undefined;
  const groups = source ? keyColumns(select, source) : select.groupBy;
  if (groups.length === 0) return undefined;

  const added: string[] = [];
  const add = (part: Expression): Finder => {
    const isBound = part === START || part === END;
    const name = isBound ? printExpression(part) : `RIFFLE_KEY_${added.length + 1}`;
    added.push(isBound ? name : `${printExpression(part)} AS ${name}`);
    return byName(name);
  };
  const expressions = [...(window ? [START] : []), ...groups, ...(window?.session ? [END] : [])];
  const info = window?.info && { ...window.info, groups: groups.map((group) => printExpression(group)) };
  return { parts: expressions.map((part) => findSelected(part, select) ?? add(part)), added, window: info };
}
