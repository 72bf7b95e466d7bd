import { DuckDBInstance } from '@duckdb/node-api';
import fc from 'fast-check';
import { afterAll, expect } from 'vitest';
import { query } from './query.ts';

const SOURCES = ['a', 'b', 'c'];

const database = await DuckDBInstance.create(':memory:', { threads: '1', autoinstall_known_extensions: 'false' });
const connection = await database.connect();
afterAll(() => {
  connection.closeSync();
  database.closeSync();
});

const id = fc.nat(4);
const event = fc.record({
  source: fc.constantFrom(...SOURCES),
  id,
  ref: fc.option(id, { freq: 8 }),
  n: fc.option(fc.integer({ min: -5, max: 9 }), { freq: 8 }),
  deleted: fc.nat(3).map((roll) => roll === 0),
  step: fc.nat(4),
  lag: fc.nat(20),
});

/** Each source starts with a row, so that its topic exists. */
const history = fc
  .tuple(fc.tuple(event, event, event), fc.array(event, { maxLength: 70, size: 'max' }))
  .map(([firsts, rest]) => [
    ...firsts.map((first, at) => ({ ...first, source: SOURCES[at], deleted: false })),
    ...rest,
  ]);

const delivery = fc.record({
  partitions: fc.integer({ min: 1, max: 3 }),
  batchSize: fc.constantFrom(1, 2, 7, 1000),
  turns: fc.array(fc.nat(5), { minLength: 1, maxLength: 8 }),
  updates: fc.constantFrom('each', 'coalesced', 'final'),
});

export interface Comparison {
  /** What `a`, `b` and `c` are. Each has the key `id` and the fields `ref` and `n`, and a stream also a unique `seq`. */
  kinds: readonly ('STREAM' | 'TABLE')[];
  ksql: string;
  /**
   * For DuckDB, where a stream is its records, with `ts`, and a table is its last rows. `history` has every record, with
   * `source` and `deleted`.
   */
  sql: string;
  /** Gives the number of rows that the last join found no match for. */
  unmatchedSql?: string;
  /** Times never go back. Otherwise they do, by up to 20 ms. */
  inOrder?: boolean;
  currentState?: boolean;
}

function declarations({ kinds }: Comparison, columns: 'declared' | 'inferred'): string {
  const fields = columns === 'declared' ? ', ref INT, n INT, seq INT' : '';
  const statements = kinds.map(
    (kind, at) =>
      `CREATE ${kind} ${SOURCES[at]} (id INT ${kind === 'TABLE' ? 'PRIMARY ' : ''}KEY${fields})
       WITH (KAFKA_TOPIC='topic-${SOURCES[at]}', FORMAT='JSON');`,
  );
  return statements.join('\n');
}

async function load({ kinds }: Comparison, events): Promise<void> {
  const rows = events.map(
    (each) => `('${each.source}', ${each.id}, ${each.ref}, ${each.n}, ${each.seq}, ${each.ts}, ${each.deleted})`,
  );
  const views = kinds.map((kind, at) => {
    const latest = kind === 'TABLE' ? 'QUALIFY seq = MAX(seq) OVER (PARTITION BY id)' : '';
    return `CREATE OR REPLACE VIEW ${SOURCES[at]} AS
            FROM (FROM history WHERE source = '${SOURCES[at]}' ${latest}) WHERE NOT deleted;`;
  });
  await connection.run(`
    CREATE OR REPLACE TABLE history (source TEXT, id INT, ref INT, n INT, seq INT, ts INT, deleted BOOLEAN);
    INSERT INTO history VALUES ${rows.join()};
    ${views.join('\n')}`);
}

async function batchAnswer(sql: string) {
  const rows = (await connection.runAndReadAll(sql)).getRowsJS();
  return rows.map((row) => row.map((value) => (typeof value === 'bigint' ? Number(value) : value)));
}

function unordered(rows): string[] {
  return rows.map((row) => JSON.stringify(row)).sort();
}

/** For random records, updates and deletes, however they are partitioned and delivered, both give the same rows. */
export async function expectDuckDbAnswer(comparison: Comparison, columns: 'declared' | 'inferred'): Promise<void> {
  const { ksql, sql, unmatchedSql, inOrder, currentState } = comparison;
  let rowsSeen = 0;
  const property = fc.asyncProperty(history, delivery, async (drawn, { partitions, batchSize, turns, updates }) => {
    let clock = 1000;
    const events = drawn.map((each, seq) => {
      clock += each.step;
      return { ...each, seq, ts: inOrder ? clock : clock - each.lag };
    });
    const records = events.map(({ source, id, ref, n, seq, ts, deleted }) => ({
      topic: `topic-${source}`,
      key: String(id),
      value: deleted ? null : JSON.stringify({ ref, n, seq }),
      partition: id % partitions,
      timestamp: ts,
    }));
    let turn = 0;
    const pick = (count) => turns[turn++ % turns.length] % count;
    const text = `${declarations(comparison, columns)}\n${ksql}`;
    const result = await query(text, records, { batchSize, pick, updates, request: { currentState } });

    await load(comparison, events);
    expect(unordered(result.rows)).toEqual(unordered(await batchAnswer(sql)));
    expect(result.problems).toEqual([]);
    expect(result.counts.late).toBe(0);
    if (unmatchedSql) {
      const join = result.plan.findLast(({ unmatched }) => unmatched !== undefined);
      expect([[join.unmatched]]).toEqual(await batchAnswer(unmatchedSql));
    }
    rowsSeen += result.rows.length;
  });
  await fc.assert(property, { seed: 3, numRuns: 10 });
  expect(rowsSeen).toBeGreaterThan(0);
}
