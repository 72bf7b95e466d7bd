import { RiffleError } from '../../../shared/errors.ts';
import type { Token } from '../../../shared/sql/tokens.ts';
import { quoteName } from '../../duckdb/quoting.ts';
import { ORIGIN_COLUMNS } from './origins.ts';
import { type ColumnUse, isCovered, type References, type Scope, sameName, type TableUse } from './references.ts';
import { type OpenSource, recordColumnOf, TOMBSTONE_COLUMN } from './sources.ts';
import { fromBefore, type SqlText } from './text.ts';
import { type Node, spanOfNode } from './tree.ts';

/** Stands in where a view would have no column, which DuckDB does not allow. */
export const NO_COLUMN = 'riffle_no_column';

/** Each use of a snapshot reads a view in a schema of its own, so that it keeps the name that the user gave it. */
export const VIEW_SCHEMA = /"?riffle_\d+"?\./g;

/** A column that is not a field, and that a view has only because the query names it. */
interface Extra {
  readonly name: string;
  readonly value: string;
  /** `*` shows the column of a USING. */
  readonly joins: boolean;
}

interface View {
  readonly source: OpenSource;
  readonly fields: readonly string[];
  readonly extras: Extra[];
}

function qualified(parts: readonly string[]): string {
  return parts.map(quoteName).join('.');
}

function extraValue(name: string, { table, snapshot }: OpenSource): string | undefined {
  const column = recordColumnOf(name);
  if (column === TOMBSTONE_COLUMN) return 'RIFFLE_TOMBSTONE';
  if (column) return table.columns.some((each) => sameName(each.name, column)) ? column : 'NULL';
  // In an empty topic no name can be called wrong.
  return snapshot.summary.records === 0 && snapshot.fieldNames.length === 0 ? 'NULL' : undefined;
}

/** Makes the views that a query reads, and changes its tokens so that it reads them, and `*` gives the fields alone. */
export class Views {
  private readonly views = new Map<TableUse, View>();
  private readonly tokens: readonly Token[];
  private readonly parsed: SqlText;

  constructor(sources: readonly OpenSource[], references: References, tokens: readonly Token[], parsed: SqlText) {
    this.tokens = tokens;
    this.parsed = parsed;
    for (const source of sources) {
      const fields = source.table.columns.flatMap(({ name, isField }) => (isField ? name : []));
      for (const use of source.uses)
        this.views.set(use, {
          source,
          fields,
          extras: source.traced ? ORIGIN_COLUMNS.map((column) => ({ ...column, joins: false })) : [],
        });
    }
    const unknown = references.columns.filter((column) => !this.isKnown(column));
    for (const column of unknown) if (!column.row) this.supply(column);
    for (const [index, use] of [...this.views.keys()].entries()) {
      this.replace(use.first, use.last, qualified([`riffle_${index}`, ...use.path]));
    }
    for (const column of references.columns) this.preferField(column);
    for (const column of unknown) if (column.row) this.spellOutRow(column.row, column);
    for (const scope of references.scopes) for (const sweep of scope.sweeps) this.hideExtras(scope, sweep);
  }

  /** `filterOf` gives a source's WHERE clause. */
  definitions(filterOf: (source: OpenSource) => string): string[] {
    return [...this.views].flatMap(([{ path }, { source, fields, extras }], index) => {
      const name = [`riffle_${index}`, ...path];
      const columns = [...fields.map(quoteName), ...extras.map(({ name, value }) => `${value} AS ${quoteName(name)}`)];
      return [
        ...path.map((_, depth) => `CREATE SCHEMA ${qualified(name.slice(0, depth + 1))}`),
        `CREATE VIEW ${qualified(name)} AS
         SELECT ${columns.join(', ') || `NULL AS ${NO_COLUMN}`} FROM (${source.table.select}) ${filterOf(source)}`,
      ];
    });
  }

  private viewOf(use: TableUse): View {
    return this.views.get(use) as View;
  }

  private ownersOf({ name, among }: ColumnUse): TableUse[] {
    return among.tables.filter((use) =>
      [...use.renamed, ...this.viewOf(use).fields.slice(use.renamed.length)].some((field) => sameName(field, name)),
    );
  }

  private isKnown(column: ColumnUse): boolean {
    return column.among.derived.has(column.name.toLowerCase()) || this.ownersOf(column).length > 0;
  }

  /** A bare `key` means the one table's field, also where another table's record column has been given that name. */
  private preferField(column: ColumnUse): void {
    const { name, among, node } = column;
    const isShadowed = among.tables.some((use) => this.hiddenIn(use).some((each) => sameName(each, name)));
    const [owner, another] = isShadowed ? this.ownersOf(column) : [];
    if (!owner || another || !node?.column_names) return;
    const [at] = this.tokensOf(node);
    this.replace(at, at, qualified([...owner.label.slice(-2), name]));
  }

  private supply({ name, among, node }: ColumnUse): void {
    for (const use of among.tables) {
      const { source, extras } = this.viewOf(use);
      const value = extraValue(name, source);
      if (value === undefined || extras.some((each) => sameName(each.name, name))) continue;
      const column = recordColumnOf(name);
      extras.push({ name: column && sameName(column, name) ? column : name, value, joins: !node });
      if (!column) return;
    }
  }

  private hiddenIn(use: TableUse): string[] {
    return this.viewOf(use).extras.flatMap(({ name, joins }) => (joins ? [] : name));
  }

  private replace(first: number, last: number, text: string): void {
    for (const [index, token] of this.tokens.slice(first, last + 1).entries()) token.text = index ? '' : ` ${text} `;
  }

  private append(index: number, text: string): void {
    (this.tokens[index] as Token).text += text;
  }

  private tokensOf({ query_location: start = 0, query_location_length: length = 1 }: Node): [number, number] {
    return [this.parsed.indexAt(start), this.parsed.indexAt(start + length - 1)];
  }

  /** A table's name stands for a struct of its columns, which should be the fields alone. */
  private spellOutRow(use: TableUse, { node, name, isSelectItem }: ColumnUse): void {
    if (!node?.column_names || this.hiddenIn(use).length === 0) return;
    const members = this.viewOf(use).fields.map((field) => qualified([...use.label.slice(-2), field]));
    const alias = isSelectItem && node.alias === undefined ? ` AS ${quoteName(name)}` : '';
    this.replace(...this.tokensOf(node), `struct_pack(${members.join(', ')})${alias}`);
  }

  private hideExtras({ tables }: Scope, sweep: Node): void {
    const isListed = (use: TableUse, name: string): boolean =>
      [...(sweep.exclude_list ?? []), ...(sweep.qualified_exclude_list ?? [])].some((each) =>
        typeof each === 'string'
          ? sameName(each, name)
          : sameName(each.column, name) && sameName(each.table, use.label.at(-1)),
      );
    const hidden = tables
      .filter((use) => isCovered(use, sweep))
      .flatMap((use) => this.hiddenIn(use).flatMap((name) => (isListed(use, name) ? [] : { use, name })));
    const [first] = hidden;
    if (!first) return;
    if (sweep.class !== 'STAR' || sweep.expr) {
      if (hidden.every(({ name }) => !recordColumnOf(name))) return;
      const form = sweep.expr ? 'COLUMNS with a pattern' : sweep.class ? 'A column number' : 'NATURAL JOIN';
      throw new RiffleError('UNSUPPORTED', `${form} cannot be used beside the record's ${first.name}.`, {
        hint: `Name the columns, or use ${first.name} in a subquery: FROM (SELECT * FROM … WHERE …).`,
        span: spanOfNode(sweep, this.parsed),
      });
    }
    const list = hidden.map(({ use, name }) => qualified([...use.label.slice(-2), name])).join(', ');
    if (sweep.query_location === undefined) {
      const from = this.tokens[fromBefore(this.tokens, first.use.first)] as Token;
      from.text = `SELECT * EXCLUDE (${list}) ${from.text}`;
    } else {
      this.exclude(sweep, list);
    }
  }

  private exclude(star: Node, list: string): void {
    const [first, last] = this.tokensOf(star);
    const at = this.tokens.findIndex(({ key }, index) => index >= first && key === '*');
    if (at === last || !['EXCLUDE', 'EXCEPT'].includes(this.tokens[at + 1]?.key ?? '')) {
      this.append(at, ` EXCLUDE (${list}) `);
    } else if (this.tokens[at + 2]?.key === '(') {
      this.append(at + 2, `${list}, `);
    } else {
      let end = at + 2;
      while (this.tokens[end + 1]?.key === '.') end += 2;
      this.append(at + 1, ` (${list}, `);
      this.append(end, ')');
    }
  }
}
