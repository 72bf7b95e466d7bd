import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import { LIMITS } from '../../../shared/limits.ts';
import { snapshotQuery } from '../testing/query.ts';
import { runDatalog } from './run.ts';
import { ask, contextOf } from './testing/ask.ts';

/** For one test. */
function lower(limit, max) {
  const stated = limit.max;
  limit.max = max;
  onTestFinished(() => {
    limit.max = stated;
  });
}

const example = (name) => readFileSync(new URL(`../../../examples/${name}`, import.meta.url), 'utf8');
const ACCOUNTS = example('accounts.ndjson').trim().split('\n');
const many = (count) => Array.from({ length: count }, (_, id) => `{"id":${id},"a":1,"b":2}`);

describe('the examples', () => {
  it('counts the records of each topic', async () => {
    const { rows } = await ask(example('count-per-topic.edn'), { few: many(2), accounts: ACCOUNTS });
    expect(rows).toEqual([
      ['accounts', 5],
      ['few', 2],
    ]);
  });

  it('pulls the latest of each account', async () => {
    const text = example('latest-accounts.edn').replace('"accounts"', '"t"');
    const { rows } = await snapshotQuery('datalog', text, ACCOUNTS, {
      request: { snapshots: [{ latest: { by: 'id' } }] },
    });
    expect(rows.map((row) => row.slice(0, 3))).toEqual([
      ['#9007199254740993', 'trial', '#5.00'],
      [17, 'solo', '#9.90'],
      ['#9007199254740992', 'team', '#80.10'],
    ]);
  });
});

describe('a query that asks too much', () => {
  it('counts only the facts that it can see, and is then pointed to SQL', async () => {
    lower(LIMITS.datalogFacts, 3000);
    const topics = { t: many(1500) };
    expect((await ask('[:find (count ?e) :where [?e :id]]', topics)).rows).toEqual([[1500]]);
    for (const pattern of ['[:a :b]', '[*]']) {
      await expect(ask(`[:find (pull ?e ${pattern}) :where [?e :id]]`, topics)).rejects.toMatchObject({
        code: 'LIMIT',
        hint: expect.stringContaining('SQL'),
      });
    }
  });

  it('fails when its join explodes', async () => {
    lower(LIMITS.datalogMemory, 128 * 2 ** 20);
    const text = '[:find ?x ?y ?z :where [?x :a ?a] [?y :a ?a] [?z :a ?a]]';
    await expect(runDatalog({ text }, contextOf({ t: many(1000) }))).rejects.toThrow('limit on Datalog memory');
  });

  it('can be stopped in a rule without end', async () => {
    const text = '[:find ?n :where (up ?n) :rules [(up ?n) [(ground 0) ?n]] [(up ?n) (up ?m) [(inc ?m) ?n]]]';
    const signal = AbortSignal.timeout(800);
    await expect(runDatalog({ text }, contextOf({}, signal))).rejects.toMatchObject({ name: 'TimeoutError' });
  });
});
