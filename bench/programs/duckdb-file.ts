// Prints DuckDB's answer to a query of an NDJSON file as JSON lines.
import { DuckDBInstance } from '@duckdb/node-api';

export interface FileJob {
  readonly path: string;
  /** The name that the query gives the file. */
  readonly table: string;
  /** The type of each field that the query reads, which spares DuckDB sampling the file. */
  readonly columns: Readonly<Record<string, string>>;
  readonly sql: string;
}

const { path, table, columns, sql } = JSON.parse(process.argv[2] ?? '') as FileJob;
const types = Object.entries(columns).map(([name, type]) => `${name}: '${type}'`);
const database = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
const connection = await database.connect();
await connection.run(`
  CREATE VIEW ${table} AS FROM read_ndjson('${path}', columns = {${types.join(', ')}});
  COPY (${sql}) TO '/dev/stdout' (FORMAT json, USE_TMP_FILE false);`);
