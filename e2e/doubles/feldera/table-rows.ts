import { quoteName } from '../../../electron/duckdb/quoting.ts';
import { type Row, rowText } from './formats/decode-values.ts';
import type { Change } from './formats/parser.ts';
import type { Relation } from './sql/compiler.ts';
import type { Engine } from './sql/engine.ts';
import { duckDbColumns } from './sql/types.ts';

/** What a table holds: one row for each key, or without a key any number of copies of each row. */
export class TableRows {
  private readonly table: Relation;
  private readonly rows = new Map<string, { readonly row: Row; readonly copies: number }>();
  /** What DuckDB has yet to be given, unless a row has gone, and it needs them all anew. */
  private added: Row[] | 'all' = [];

  constructor(table: Relation) {
    this.table = table;
  }

  apply({ kind, row }: Change): void {
    const { key } = this.table;
    const isKeyed = key.length > 0;
    const identity = (isKeyed ? key.map((name) => row[name]) : Object.values(row)).join();
    const before = this.rows.get(identity);
    if (!before && kind !== 'insert') return;
    const copies = kind === 'delete' ? (before?.copies ?? 0) - 1 : (isKeyed ? 0 : (before?.copies ?? 0)) + 1;
    if (copies === 0) this.rows.delete(identity);
    else this.rows.set(identity, { row: { ...before?.row, ...row }, copies });
    if (copies <= (before?.copies ?? 0)) this.added = 'all';
    else if (this.added !== 'all') this.added.push(row);
  }

  async load(engine: Engine): Promise<void> {
    const { added } = this;
    const name = quoteName(this.table.name);
    this.added = [];
    if (added === 'all') await engine.run(`TRUNCATE ${name}`);
    const rows =
      added === 'all' ? [...this.rows.values()].flatMap(({ row, copies }) => Array(copies).fill(row)) : added;
    if (rows.length === 0) return;
    const list = `$1::JSON::STRUCT(${duckDbColumns(this.table.fields, 'VARCHAR')})[]`;
    await engine.run(`INSERT INTO ${name} SELECT given.* FROM (SELECT unnest(${list}) AS given)`, [
      `[${rows.map(rowText)}]`,
    ]);
  }
}
