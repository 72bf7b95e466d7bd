import { execFile } from 'node:child_process';
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startFelderaDouble } from '../e2e/doubles/feldera.ts';
import { outputFolder } from '../scripts/build/freshness.mjs';
import type { AppliedChanges } from './programs/feldera-changes.ts';

const ROWS = 100_000;
/** Rows that change in one step of the pipeline, whose deletes all come before its inserts. */
const STEP_ROWS = 5000;
/** Past 2^53, so that a lost digit shows. */
const FIRST_ID = 9_007_199_254_740_993n;
const REGIONS = ['emea', 'apac', 'amer', 'são paulo'];
const PROGRAM = `CREATE TABLE accounts (id BIGINT, customer VARCHAR, region VARCHAR, orders INT, spent DECIMAL(10, 2), note VARCHAR);
  CREATE VIEW ranking AS SELECT * FROM accounts ORDER BY orders DESC, id;`;

interface Account {
  readonly orders: number;
  readonly json: string;
  readonly line: string;
}

type Change = readonly [kind: 'insert' | 'delete', account: Account];

/** In the order of their ids. Another `state` moves them all in the ranking. */
function accounts(state: number): Account[] {
  return Array.from({ length: ROWS }, (_, index) => {
    const [id, customer] = [FIRST_ID + BigInt(index), `customer-${(index * 7919) % 100_003}`];
    const [region, orders] = [REGIONS[index % REGIONS.length], (index * (3571 + state * 1000) + state) % 49_999];
    const [spent, note] = [(orders * 1.9).toFixed(2), index % 5 === 0 ? `Ring "twice" at door ${index}` : null];
    return {
      orders,
      json: `{"id":${id},"customer":"${customer}","region":"${region}","orders":${orders},"spent":${spent},"note":${JSON.stringify(note)}}`,
      line: `${id}\t${customer}\t${region}\t${orders}\t${spent}\t${note}\n`,
    };
  });
}

function steps(from: readonly Account[], to: readonly Account[]): Change[] {
  return Array.from({ length: ROWS / STEP_ROWS }, (_, step) => {
    const part = (kind: Change[0], all: readonly Account[]): Change[] =>
      all.slice(step * STEP_ROWS, (step + 1) * STEP_ROWS).map((account) => [kind, account]);
    return [...part('delete', from), ...part('insert', to)];
  }).flat();
}

function digestOf(texts: readonly string[]): string {
  return texts.reduce((hash, text) => hash.update(text), createHash('sha256')).digest('hex');
}

/** Streams about that many changes from the double into the result store of another process, and says how fast. */
export async function timeFeldera(records: number, rounds: number): Promise<string[]> {
  const [first, second, last] = [accounts(0), accounts(1), accounts(2)];
  const parts = [
    { changes: steps([], first), times: 1 },
    { changes: [...steps(first, second), ...steps(second, first)], times: Math.floor(records / (4 * ROWS)) },
    { changes: steps(first, last), times: 1 },
  ].map((part) => ({ ...part, events: part.changes.map(([kind, { json }]) => `{"${kind}":${json}}`) }));
  const count = parts.reduce((sum, { changes, times }) => sum + changes.length * times, 0);
  const logged = parts.flatMap(({ changes, times }) =>
    Array<string>(times).fill(changes.map(([kind, { line }]) => `${kind}\t${line}`).join('')),
  );
  const forms = [
    {
      as: 'table',
      into: `a sorted table of ${ROWS.toLocaleString('en')} rows`,
      digest: digestOf(last.toSorted((a, b) => b.orders - a.orders).map(({ line }) => line)),
    },
    { as: 'changes', into: 'a log', digest: digestOf(logged) },
  ];

  const double = await startFelderaDouble({ apiKey: false });
  const listen = async (pipeline: string, as: string): Promise<AppliedChanges> => {
    await double.define(pipeline, PROGRAM, 'Running');
    const program = join(outputFolder('bench'), 'feldera-changes.js');
    const running = promisify(execFile)(process.execPath, [program, double.url, pipeline, as, String(count)]);
    while (double.listeners(pipeline) === 0) await Promise.race([running, sleep(1)]);
    for (const { events, times } of parts) await double.replay(pipeline, events, times);
    return JSON.parse((await running).stdout);
  };
  try {
    const remarks: string[] = [];
    for (const { as, into, digest } of forms) {
      const runs: AppliedChanges[] = [];
      while (runs.length < rounds) {
        const run = await listen(`${as}-${runs.length}`, as);
        if (run.incomplete || run.digest !== digest)
          throw new Error(run.incomplete ?? `The rows of ${into} are wrong.`);
        runs.push(run);
      }
      const rates = (measure: 'seconds' | 'cpuSeconds'): string =>
        runs.map((run) => Math.round(count / run[measure] / 1000)).join(', ');
      remarks.push(
        `${count.toLocaleString('en')} changes went from the Feldera double into ${into} in the result store at ${rates('seconds')} thousand a second (${rates('cpuSeconds')} by Riffle's CPU time). Every cell and the order are right.`,
      );
    }
    return remarks;
  } finally {
    await double.stop();
  }
}
