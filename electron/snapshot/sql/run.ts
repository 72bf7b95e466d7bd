import type { Cell } from '../../../shared/cell.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import type { Column, Row } from '../../../shared/result.ts';
import type { QueryRequest } from '../../../shared/run.ts';
import { aggregatesOf, type Term } from '../../../shared/sql/select-list.ts';
import type { QueryResult, Running } from '../../duckdb/database.ts';
import { type Database, withDatabase } from '../../duckdb/instance.ts';
import { explained } from '../duckdb-errors.ts';
import { selectLatest } from '../latest.ts';
import type { SnapshotContext } from '../snapshot.ts';
import { queryError } from './errors.ts';
import { refuseAllButReading } from './guard.ts';
import { ORIGIN_COLUMNS, originOf, plainTable, selectingOrigins } from './origins.ts';
import { findReferences } from './references.ts';
import { type OpenSource, openSources } from './sources.ts';
import { readStatement } from './statement.ts';
import { SqlText } from './text.ts';
import { parse } from './tree.ts';
import { NO_COLUMN, Views } from './views.ts';

/** A join's `*` can repeat a name, and a line of JSON would then lose a value. */
function distinctlyNamed(columns: readonly Column[]): Column[] {
  const given = new Set(columns.map(({ name }) => name));
  const taken = new Set<string>();
  return columns.map((column) => {
    let { name } = column;
    for (let count = 1; taken.has(name) || (count > 1 && given.has(name)); count++) name = `${column.name}_${count}`;
    taken.add(name);
    return { ...column, name };
  });
}

/** With `source`, the last columns are its records' origins. */
async function deliver(
  result: QueryResult,
  query: Term,
  source: string | undefined,
  context: SnapshotContext,
): Promise<void> {
  const { sink, report, signal } = context;
  const width = result.columns.length - (source === undefined ? 0 : ORIGIN_COLUMNS.length);
  const isShown = (_: unknown, index: number): boolean => index < width && result.columns[index]?.name !== NO_COLUMN;
  const columns = result.columns.filter(isShown);
  if (columns.length > LIMITS.columns.max) throw limitError('columns', 'The result', { hint: 'Name fewer columns.' });
  const rowOf = (all: Cell[]): Row => {
    const cells = columns.length < all.length ? all.filter(isShown) : all;
    return source === undefined ? { cells } : { cells, origin: originOf(all.slice(width)) };
  };
  const aggregates = aggregatesOf(query, columns.length);
  sink.begin(
    { kind: 'log', source },
    distinctlyNamed(columns).map((column, at) => ({ ...column, aggregate: aggregates[at] })),
  );
  report.counts.matched = 0;
  for await (const batch of result.batches) {
    sink.append(batch.map(rowOf));
    report.counts.matched += batch.length;
    report.onChange();
    await sink.ready(signal);
  }
}

function binds({ connection }: Database, { text }: SqlText): Promise<boolean> {
  return connection.prepare(text).then(
    () => true,
    () => false,
  );
}

/** Finds the latest records of each source that shows only those, and gives the WHERE clauses that keep them. */
async function latestFilters(
  database: Database,
  sources: readonly OpenSource[],
  context: SnapshotContext & Running,
): Promise<Map<OpenSource, string>> {
  const filters = new Map<OpenSource, string>();
  for (const source of sources) {
    const { latest } = source;
    if (!latest) continue;
    const table = `riffle_latest_${filters.size}`;
    const select = await selectLatest(database, { ...source, latest }, context);
    await database.run(`CREATE TABLE ${table} AS ${select}`, context);
    filters.set(source, `WHERE RIFFLE_ROW IN (FROM memory.main.${table})`);
  }
  return filters;
}

/** Runs one query on the snapshots that it names, in a DuckDB that can reach nothing else. */
export async function runSql(request: QueryRequest, context: SnapshotContext): Promise<void> {
  const { report, signal, scratchFolder } = context;
  const onProgress = (fraction: number): void => {
    report.phase = { kind: 'reading', fraction };
    report.onChange();
  };
  const running = { ...context, onProgress };
  const tokens = await readStatement(request);
  await withDatabase({ tempFolder: scratchFolder }, async (database) => {
    const tree = await explained(() => parse(database, tokens, { signal }), context);
    refuseAllButReading(tree);
    const references = findReferences(tree);
    const plain = context.sink.needs.origins ? plainTable(tree, references) : undefined;
    const sources = await openSources(references.tables, tokens, plain !== undefined, context);
    const views = new Views(sources, references, tokens, tree.sql);
    onProgress(0);
    await explained(async () => {
      const filters = await latestFilters(database, sources, running);
      const definitions = views.definitions((source) => filters.get(source) ?? '');
      await database.run([...definitions, 'SET errors_as_json = true'].join(';'), { signal });
      await database.lock(
        sources.flatMap(({ table }) => table.files),
        { signal },
      );
    }, context);
    const tracing = plain && sources[0]?.traced ? selectingOrigins(tokens, plain) : undefined;
    // Only DuckDB knows which functions are aggregates, beside which no origin can be selected.
    const sql =
      tracing && (await database.watch(() => binds(database, tracing), running)) ? tracing : new SqlText(tokens);
    const traced = sql === tracing ? sources[0]?.name : undefined;
    await explained(
      async () => deliver(await database.query(sql.text, running), tokens, traced, context),
      context,
      (message) => queryError(message, sql, sources, context),
    );
  });
}
