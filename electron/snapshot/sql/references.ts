import { RiffleError } from '../../../shared/errors.ts';
import { spelling, type Token } from '../../../shared/sql/tokens.ts';
import { childrenOf, type Node, type Tree } from './tree.ts';

/** One place where a query names a snapshot. */
export interface TableUse {
  /** As written: `["Production", "orders"]`. */
  readonly path: readonly string[];
  /** What a column is qualified with: the alias, or else the path. */
  readonly label: readonly string[];
  /** The indexes of the path's first and last tokens. */
  readonly first: number;
  readonly last: number;
  /** What `AS t(a, b)` calls its first columns. */
  readonly renamed: readonly string[];
  /** In lower case, all that may be its columns. */
  readonly names: Set<string>;
  allFields: boolean;
}

/** What one FROM clause, or one side of a join, offers. */
export interface Relations {
  readonly tables: TableUse[];
  /** In lower case, the columns that its subqueries and functions are known to have. */
  readonly derived: Set<string>;
  hasSubquery: boolean;
}

export interface Scope extends Relations {
  readonly parent: Scope | undefined;
  /** Of the items of its select list that have been passed so far. */
  readonly aliases: Set<string>;
  /** Its stars, natural joins and columns by number: all that takes columns without naming them. */
  readonly sweeps: Node[];
}

/** A name that must be a column of `among`, if it is a column at all. */
export interface ColumnUse {
  readonly name: string;
  readonly among: Relations;
  /** Absent in USING. */
  readonly node?: Node;
  /** The table that it would stand for as a whole. */
  readonly row?: TableUse;
  readonly isSelectItem?: boolean;
}

export interface References {
  readonly tables: readonly TableUse[];
  readonly scopes: readonly Scope[];
  readonly columns: readonly ColumnUse[];
}

/** The columns of each WITH query in sight, by its name in lower case. */
type Ctes = ReadonlyMap<string, readonly string[]>;

/** DuckDB gives no position for a table that follows one of these. */
const BEFORE_BARE_TABLE = ['DESCRIBE', 'DESC', 'SUMMARIZE', 'TABLE', 'SHOW'];

export function sameName(one: string | undefined, other: string | undefined): boolean {
  return one?.toLowerCase() === other?.toLowerCase();
}

export function isCovered({ label }: TableUse, { relation_name }: Node): boolean {
  return relation_name === undefined || sameName(relation_name, label.at(-1));
}

function only(...tables: TableUse[]): Relations {
  return { tables, derived: new Set(), hasSubquery: false };
}

function addTo(whole: Relations, part: Relations): void {
  whole.tables.push(...part.tables);
  for (const name of part.derived) whole.derived.add(name);
  whole.hasSubquery ||= part.hasSubquery;
}

function derivedWith(names: readonly string[], hasSubquery: boolean): Relations {
  return { tables: [], derived: new Set(names.map((name) => name.toLowerCase())), hasSubquery };
}

function outputsOf(query: Node | undefined): string[] {
  if (!query) return [];
  const named = query.select_list?.flatMap((item) => item.alias ?? item.column_names?.at(-1) ?? []);
  return named ?? outputsOf(query.node ?? query.left ?? query.children?.[0]);
}

function outwards(scope: Scope | undefined): Scope[] {
  return scope ? [scope, ...outwards(scope.parent)] : [];
}

/** Walks a tree with SQL's rules of scope. */
class Finder {
  readonly tables: TableUse[] = [];
  readonly scopes: Scope[] = [];
  readonly columns: ColumnUse[] = [];
  /** A name is looked up only once all the tables around it are known. */
  readonly lookUps: (() => void)[] = [];
  private readonly tree: Tree;

  constructor(tree: Tree) {
    this.tree = tree;
  }

  visit(node: Node, scope: Scope, ctes: Ctes, isSelectItem = false): void {
    if (node.cte_map) {
      this.query(node, scope, ctes);
      return;
    }
    if (node.class === 'STAR' || node.class === 'POSITIONAL_REFERENCE') scope.sweeps.push(node);
    // `name.upper()` is a call on a column.
    const path = node.column_names ?? (node.class && node.qualified_name?.path?.slice(0, -1)) ?? [];
    const parts = node.relation_name === undefined ? path : [node.relation_name];
    if (parts.length > 0) {
      const isAlias = scope.aliases.has(parts[0]?.toLowerCase() ?? '');
      this.lookUps.push(() => this.lookUp([...parts], scope, { node, isSelectItem }, isAlias));
    }
    for (const child of childrenOf(node)) this.visit(child, scope, ctes);
  }

  newScope(parent: Scope | undefined): Scope {
    const scope = { ...only(), parent, aliases: new Set<string>(), sweeps: [] };
    this.scopes.push(scope);
    return scope;
  }

  private query({ cte_map, from_table, select_list = [], ...rest }: Node, parent: Scope, outer: Ctes): void {
    const ctes = new Map(outer);
    for (const { key, value } of cte_map?.map ?? []) {
      this.visit(value, parent, ctes);
      ctes.set(key.toLowerCase(), value.aliases ?? outputsOf(value.query_node));
    }
    if (!from_table) {
      const { left, right, children = [], cte_name, ...modifiers } = rest;
      const withItself = cte_name ? new Map(ctes).set(cte_name.toLowerCase(), rest.aliases ?? outputsOf(left)) : ctes;
      for (const child of [...children, ...(left ? [left] : [])]) this.visit(child, parent, ctes);
      if (right) this.visit(right, parent, withItself);
      this.visit(modifiers, Object.assign(this.newScope(parent), { hasSubquery: true }), withItself);
      return;
    }
    const scope = this.newScope(parent);
    addTo(scope, this.from(from_table, scope, ctes));
    for (const item of select_list) {
      this.visit(item, scope, ctes, true);
      if (item.alias !== undefined) scope.aliases.add(item.alias.toLowerCase());
    }
    this.visit(rest, scope, ctes);
  }

  private from(node: Node, scope: Scope, ctes: Ctes): Relations {
    const { left, right, source, column_name_alias: renamed = [], ...rest } = node;
    if (node.type === 'BASE_TABLE') {
      this.visit(rest, scope, ctes);
      const path = node.qualified_name?.path ?? [];
      const cte = ctes.get((sameName(path[0], 'recurring') ? path.slice(1) : path).join('\0').toLowerCase());
      return cte ? derivedWith([...cte, ...renamed], true) : only(this.table(node, path));
    }
    if (left && right) {
      const sides = [this.from(left, scope, ctes), this.from(right, scope, ctes)] as const;
      const both = only();
      for (const among of sides) {
        addTo(both, among);
        for (const name of node.using_columns ?? []) this.use({ name, among });
      }
      if (node.ref_type === 'NATURAL') scope.sweeps.push(node);
      this.visit(rest, Object.assign(this.newScope(scope), both), ctes);
      return node.join_type === 'SEMI' || node.join_type === 'ANTI' ? sides[0] : both;
    }
    if (source) {
      const pivot = this.newScope(scope.parent);
      addTo(pivot, this.from(source, pivot, ctes));
      for (const name of node.groups ?? []) this.use({ name, among: pivot, node });
      // With no GROUP BY, it groups by all that it does not name.
      for (const table of pivot.tables) table.allFields ||= !node.groups;
      this.visit(rest, pivot, ctes);
      return derivedWith([], true);
    }
    this.visit(rest, scope, ctes);
    const own = /^json_/i.test(node.function?.function_name ?? '') ? ['key'] : outputsOf(node.subquery);
    return derivedWith([...own, ...renamed], node.type !== 'TABLE_FUNCTION' && node.type !== 'EMPTY');
  }

  private table(node: Node, path: readonly string[]): TableUse {
    const { sql } = this.tree;
    const { tokens } = sql;
    const spells = (first: number): boolean =>
      path.every((part, index) => {
        const token: Token | undefined = tokens[first + index * 2];
        return token !== undefined && spelling(token) === part;
      });
    const isBare = (at: number): boolean =>
      BEFORE_BARE_TABLE.includes(tokens[at - 1]?.key ?? '') && !this.tables.some(({ first }) => first === at);
    const at = node.query_location === undefined ? undefined : sql.indexAt(node.query_location);
    const first =
      at === undefined
        ? tokens.findIndex((_, index) => spells(index) && isBare(index))
        : at + (tokens[at + 1]?.key === ':' ? 2 : 0);
    if (!spells(first)) {
      throw new RiffleError('SYNTAX', `The name ${path.join('.')} cannot be written this way.`, {
        hint: 'Put it in double quotes.',
        span: sql.spanAt(node.query_location),
      });
    }
    const label = node.alias === undefined ? path : [node.alias];
    const renamed = node.column_name_alias ?? [];
    const last = first + path.length * 2 - 2;
    const use = { path, label, first, last, renamed, names: new Set<string>(), allFields: renamed.length > 0 };
    this.tables.push(use);
    return use;
  }

  private use(column: ColumnUse): void {
    this.columns.push(column);
    for (const table of column.among.tables) table.names.add(column.name.toLowerCase());
  }

  private lookUp(parts: string[], scope: Scope, where: { node: Node; isSelectItem: boolean }, isAlias: boolean): void {
    const [name = ''] = parts;
    const scopes = outwards(scope);
    const inSight = scopes.flatMap(({ tables }) => tables);
    // It may be a field of any of them, even one that shares a table's name.
    for (const table of inSight) table.names.add(name.toLowerCase());
    const isQualifier = ({ label }: TableUse, length: number): boolean =>
      length <= label.length && label.slice(-length).every((part, index) => sameName(part, parts[index]));
    for (let length = parts.length - 1; length > 0; length--) {
      const table = inSight.find((each) => isQualifier(each, length));
      if (!table) continue;
      this.use({ name: parts[length] ?? '', among: only(table), ...where });
      return;
    }
    const row = inSight.find((each) => isQualifier(each, parts.length));
    if (row && where.node.class === 'STAR') return;
    if (row) row.allFields = true;
    const among = scopes.find(({ tables, hasSubquery }) => hasSubquery || tables.length > 0);
    if (among && !isAlias) this.use({ name, among, row, ...where });
  }
}

/** The snapshots that a query names, and what it needs of each. */
export function findReferences(tree: Tree): References {
  const finder = new Finder(tree);
  finder.visit(tree.root, finder.newScope(undefined), new Map());
  for (const lookUp of finder.lookUps) lookUp();
  for (const { tables, sweeps } of finder.scopes) {
    for (const table of tables) table.allFields ||= sweeps.some((sweep) => isCovered(table, sweep));
  }
  return finder;
}
