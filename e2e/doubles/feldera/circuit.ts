import { quoteName } from '../../../electron/duckdb/quoting.ts';
import type { Delta } from './formats/encode.ts';
import type { Change } from './formats/parser.ts';
import type { Relation } from './sql/compiler.ts';
import { Engine } from './sql/engine.ts';
import { TableRows } from './table-rows.ts';

export interface Batch {
  readonly table: Relation;
  readonly changes: readonly Change[];
}

/** Where a relation's rows as of the last step are kept. Queries see only `kept.main`. */
function kept({ name, materialized }: Relation): string {
  return `kept.${materialized ? 'main' : 'hidden'}.${quoteName(name)}`;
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
    await engine.run(["ATTACH ':memory:' AS kept; CREATE SCHEMA kept.hidden", ...statements].join(';'));
    return new Circuit(engine, relations);
  }

  /** The changes of the watched relations, each with its deletes first and a row of weight 3 three times. */
  async step(batches: readonly Batch[], watched: ReadonlySet<Relation>): Promise<Map<Relation, Delta[]>> {
    for (const { table, changes } of batches) for (const change of changes) this.tables.get(table)?.apply(change);
    for (const table of this.tables.values()) await table.load(this.engine);
    const deltas = new Map<Relation, Delta[]>();
    for (const relation of this.relations) {
      const [last, next] = [kept(relation), kept({ ...relation, name: 'next result' })];
      await this.engine.run(`CREATE TABLE ${next} AS FROM ${quoteName(relation.name)}`);
      if (watched.has(relation)) {
        const deletes = await this.deltas(`FROM ${last} EXCEPT ALL FROM ${next} ORDER BY ALL`, -1);
        const inserts = await this.deltas(`FROM ${next} EXCEPT ALL FROM ${last} ORDER BY ALL`, 1);
        deltas.set(relation, deletes.concat(inserts));
      }
      await this.engine.run(`DROP TABLE ${last}; ALTER TABLE ${next} RENAME TO ${quoteName(relation.name)}`);
    }
    return deltas;
  }

  snapshot(relation: Relation): Promise<Delta[]> {
    return this.deltas(`FROM ${kept(relation)} ORDER BY ALL`, 1);
  }

  private async deltas(sql: string, weight: Delta['weight']): Promise<Delta[]> {
    return (await this.engine.run(sql)).rows.map((row) => ({ weight, row }));
  }
}
