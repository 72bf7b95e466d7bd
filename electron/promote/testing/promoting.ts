import { onTestFinished } from 'vitest';
import { startKsqlDbDouble } from '../../../e2e/doubles/ksqldb.ts';
import { cellText } from '../../../shared/cell.ts';
import { splitStatements } from '../../../shared/ksql/script.ts';
import { memorySource, type TestRecord } from '../../engine/testing/memory-source.ts';
import { openKsqlDb } from '../../ksqldb/client/open.ts';
import { EVERYTHING } from '../../sources/testing/records.ts';
import { type PromoteJob, promote } from '../promote.ts';

export const { signal } = new AbortController();

/** A double that has these records, and a client of it. */
export async function serverWith(records: TestRecord[] = []) {
  const double = await startKsqlDbDouble();
  onTestFinished(() => double.stop());
  for (const { topic = 't', timestamp = 0, ...record } of records) double.produce(topic, [{ timestamp, ...record }]);
  const client = openKsqlDb({ kind: 'ksqldb', url: double.url });

  /** The first `count` rows of a push query, or all of a pull query's. */
  async function read(text: string, count = Infinity) {
    const stream = await client.query(text, { properties: { 'auto.offset.reset': 'earliest' } }, signal);
    const rows = [];
    for await (const batch of stream.batches) if (rows.push(...batch.rows) >= count) break;
    await stream.close();
    return { names: stream.columns.map(({ name }) => name), rows };
  }

  /** Runs a script, and gives its last statement if that is a query, which is left to be read. */
  async function run(script: string) {
    const statements = splitStatements(script).map(({ start, end }) => script.slice(start, end));
    const query = statements.at(-1).startsWith('SELECT') ? statements.pop() : undefined;
    if (statements.length > 0) await double.execute(statements.join('\n'));
    return query;
  }

  const state = async () => ({
    sources: await client.sources(signal),
    topics: (await client.topics(signal)).map(({ name }) => name),
  });
  return { double, client, read, run, state };
}

export function promoted(text: string, records: TestRecord[], job: Partial<PromoteJob> = {}, registry?) {
  const server = { sources: [], topics: records.map(({ topic = 't' }) => topic) };
  const source = { ...memorySource(records).source, registry };
  return promote({ text, range: EVERYTHING, graceHours: 24, server, ...job }, source, signal);
}

/** Alike for cells of equal value: a server pads a decimal to its scale, and has null for a missing field. */
export function comparable(cell) {
  if (cell === undefined || cell === null) return null;
  return cellText(cell)
    .replace(/^#/, '')
    .replace(/(\.\d*?)0+(?=$|[,\]}])/g, '$1')
    .replace(/\.(?=$|[,\]}])/g, '');
}
