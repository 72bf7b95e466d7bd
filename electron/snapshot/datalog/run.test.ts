import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { lowerLimit } from '../../results/testing/limits.ts';
import { snapshotQuery } from '../testing/query.ts';
import { runDatalog } from './run.ts';
import { ask, contextOf } from './testing/ask.ts';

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
    lowerLimit('datalogFacts', 3000);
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
    lowerLimit('datalogMemory', 128 * 2 ** 20);
    const text = '[:find ?x ?y ?z :where [?x :a ?a] [?y :a ?a] [?z :a ?a]]';
    await expect(runDatalog({ text }, contextOf({ t: many(1000) }))).rejects.toThrow('limit on Datalog memory');
  });

  const text = '[:find ?n :where (up ?n) :rules [(up ?n) [(ground 0) ?n]] [(up ?n) (up ?m) [(inc ?m) ?n]]]';

  it('fails at the limit on time in a rule without end', async () => {
    lowerLimit('datalogTime', 0.5);
    await expect(runDatalog({ text }, contextOf({}))).rejects.toThrow('limit on Datalog time');
  });

  it('can be stopped in a rule without end', async () => {
    const signal = AbortSignal.timeout(800);
    await expect(runDatalog({ text }, contextOf({}, signal))).rejects.toMatchObject({ name: 'TimeoutError' });
  });
});
