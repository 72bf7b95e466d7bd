import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type KsqlDbDouble, startKsqlDbDouble } from '../e2e/doubles/ksqldb.ts';
import { outputFolder } from '../scripts/build/freshness.mjs';
import type { StoredRows } from './programs/ksqldb-rows.ts';

/** More than the JSON reader remembers strings for, so that repeating them does not flatter it. */
const DISTINCT_ROWS = 20_000;
/** Past 2^53, so that the sum shows a lost digit. */
const FIRST_ID = 9_007_199_254_740_993n;
const REGIONS = ['emea', 'apac', 'amer', 'são paulo'];
const STREAM = `CREATE STREAM orders (id BIGINT KEY, customer STRING, region STRING, amount DECIMAL(8, 2), quantity INT,
    gift BOOLEAN, placed TIMESTAMP, ship STRUCT<city STRING, lat DOUBLE, lon DOUBLE>, tags ARRAY<STRING>, note STRING)
  WITH (KAFKA_TOPIC='orders', VALUE_FORMAT='JSON', PARTITIONS=1);`;

/** Gives the sum of the ids. */
async function addOrders(double: KsqlDbDouble, times: number): Promise<bigint> {
  const orders = Array.from({ length: DISTINCT_ROWS }, (_, index) => ({
    id: String(FIRST_ID + BigInt(index)),
    customer: `customer-${(index * 7919) % 100_003}`,
    region: REGIONS[index % REGIONS.length],
    amount: (((index * 3571) % 50_000) / 100).toFixed(2),
    quantity: 1 + (index % 9),
    gift: index % 11 === 0,
    placed: Date.UTC(2026, 2, 4) + index * 37,
    ship: { city: `City ${index % 400}`, lat: (480_000 + index) / 10_000, lon: (110_000 + index) / 10_000 },
    tags: index % 3 === 0 ? ['card', 'express'] : ['invoice'],
    note: index % 5 === 0 ? `Leave it at door ${index}, and ring "twice"` : null,
  }));
  await double.execute(STREAM);
  double.insert('orders', orders);
  double.repeat('orders', times);
  return orders.reduce((sum, { id }) => sum + BigInt(id), 0n) * BigInt(times);
}

/** Streams about that many rows from the double into the result store of another process, and says how fast. */
export async function timeKsqlDb(records: number, rounds: number): Promise<string[]> {
  const times = Math.ceil(records / DISTINCT_ROWS);
  const rows = times * DISTINCT_ROWS;
  const program = join(outputFolder('bench'), 'ksqldb-rows.js');
  const remarks: string[] = [];
  for (const http2 of [true, false]) {
    const double = await startKsqlDbDouble({ http2 });
    try {
      const sum = String(await addOrders(double, times));
      const runs: StoredRows[] = [];
      while (runs.length < rounds) {
        const query = `SELECT * FROM orders EMIT CHANGES LIMIT ${rows};`;
        const run: StoredRows = JSON.parse(
          (await promisify(execFile)(process.execPath, [program, double.url, query])).stdout,
        );
        if (run.rows !== rows || run.sum !== sum) {
          throw new Error(`The store has ${run.rows} rows whose ids add up to ${run.sum}, not ${rows} and ${sum}.`);
        }
        runs.push(run);
      }
      const rates = (measure: 'seconds' | 'cpuSeconds'): string =>
        runs.map((run) => Math.round(rows / run[measure] / 1000)).join(', ');
      remarks.push(
        `${rows.toLocaleString('en')} rows went from the ksqlDB double into the result store over HTTP/${http2 ? 2 : 1.1} at ${rates('seconds')} thousand a second (${rates('cpuSeconds')} by Riffle's CPU time). Their count and sum are right.`,
      );
    } finally {
      await double.stop();
    }
  }
  return remarks;
}
