// Reads lines of topic, key, timestamp and value, and prints DuckDB's answer to a query of them as JSON lines.
import { DuckDBInstance } from '@duckdb/node-api';

export interface BatchJob {
  /** By the name that the query uses. Each has `id`, `ts` and `value`, which is NULL for a tombstone. */
  readonly topics: Readonly<Record<string, string>>;
  readonly sql: string;
}

const { topics, sql } = JSON.parse(process.argv[2] ?? '') as BatchJob;
const views = Object.entries(topics).map(
  ([name, topic]) => `CREATE VIEW ${name} AS SELECT id, ts, value FROM records WHERE topic = '${topic}';`,
);
const database = await DuckDBInstance.create(':memory:', { autoinstall_known_extensions: 'false' });
const connection = await database.connect();
await connection.run(`
  CREATE TABLE records AS FROM read_csv('/dev/stdin', auto_detect = false, header = false, delim = '\t', quote = '',
    columns = {topic: 'TEXT', id: 'TEXT', ts: 'BIGINT', value: 'TEXT'});
  ${views.join('\n')}
  COPY (${sql}) TO '/dev/stdout' (FORMAT json);`);
