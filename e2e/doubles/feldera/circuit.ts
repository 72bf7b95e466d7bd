import { quoteName } from '../../../electron/duckdb/quoting.ts';
import type { Delta } from './formats/encode.ts';
import type { Change } from './formats/parser.ts';
import { messageOf, Refusal } from './refusal.ts';
import type { Relation } from './sql/compiler.ts';
import { translate } from './sql/dialect.ts';
import { Engine, type Rows } from './sql/engine.ts';
import { isWord, tokensOf } from './sql/tokens.ts';
import { TableRows } from './table-rows.ts';

export interface Batch {
  readonly table: Relation;
  readonly changes: readonly Change[];
}

/** Where a relation's rows as of the last step are kept. */
function kept({ name }: Relation): string {
  return `kept.${quoteName(name)}`;
}

/** Computes every view anew at each step, and takes the difference from its last result. Call it in the engine's turn. */
export class Circuit {
  readonly engine: Engine;
  private readonly relations: readonly Relation[];
  private readonly tables = new Map<Relation, TableRows>();

  private constructor(engine: Engine, relations: readonly Relation[]) {
    this.engine = engine;
    this.relations = relations.filter(({ kind }) => kind !== 'local view');
    for (const table of relations) if (table.kind === 'table') this.tables.set(table, new TableRows(table));
  }

  static async open(relations: readonly Relation[]): Promise<Circuit> {
    const engine = await Engine.open();
    const statements = relations.flatMap((relation) => [
      relation.definition,
      `CREATE TABLE ${kept(relation)} AS FROM ${quoteName(relation.name)} LIMIT 0`,
    ]);
    await engine.run(['CREATE SCHEMA kept', ...statements].join(';'));
    return new Circuit(engine, relations);
  }

  /** The changes of the watched relations, each with its deletes first and a row of weight 3 three times. */
  async step(batches: readonly Batch[], watched: ReadonlySet<Relation>): Promise<Map<Relation, Delta[]>> {
    for (const { table, changes } of batches) for (const change of changes) this.tables.get(table)?.apply(change);
    for (const table of this.tables.values()) await table.load(this.engine);
    const deltas = new Map<Relation, Delta[]>();
    for (const relation of this.relations) {
      const last = kept(relation);
      await this.engine.run(`CREATE TABLE kept."next result" AS FROM ${quoteName(relation.name)}`);
      if (watched.has(relation)) {
        const deletes = await this.deltas(`FROM ${last} EXCEPT ALL FROM kept."next result" ORDER BY ALL`, -1);
        const inserts = await this.deltas(`FROM kept."next result" EXCEPT ALL FROM ${last} ORDER BY ALL`, 1);
        deltas.set(relation, deletes.concat(inserts));
      }
      await this.engine.run(`DROP TABLE ${last}; ALTER TABLE kept."next result" RENAME TO ${quoteName(relation.name)}`);
    }
    return deltas;
  }

  snapshot(relation: Relation): Promise<Delta[]> {
    return this.deltas(`FROM ${kept(relation)} ORDER BY ALL`, 1);
  }

  async query(sql: string): Promise<Rows> {
    const tokens = tokensOf(sql.replace(/;\s*$/, ''));
    try {
      const isQuery = ['select', 'with', 'values', '('].some((word) => isWord(tokens[0], word));
      if (!isQuery || tokens.some(({ text }) => text === ';')) throw new Error('only a single SELECT is supported');
      const hidden = this.relations.find(
        ({ name, materialized }) =>
          !materialized &&
          tokens.some(({ value }, at) => value === name && /^(from|join)$/i.test(tokens[at - 1]?.text ?? '')),
      );
      if (hidden)
        throw new Error(`Tried to SELECT from a non-materialized source. Make sure \`${hidden.name}\` is materialized`);
      await this.engine.run('USE kept');
      return await this.engine.run(translate(tokens, 'ad-hoc').sql);
    } catch (error) {
      throw new Refusal(400, 'AdHocQueryError', `Error during query processing: ${messageOf(error)}`);
    } finally {
      await this.engine.run('USE main');
    }
  }

  private async deltas(sql: string, weight: Delta['weight']): Promise<Delta[]> {
    return (await this.engine.run(sql)).rows.map((row) => ({ weight, row }));
  }
}
