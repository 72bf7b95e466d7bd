import { readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { LIMITS, limitError } from '../shared/limits.ts';
import { compilePattern } from './browse/search/pattern.ts';
import { searchFor } from './browse/testing/browsing.ts';
import { parseClientConfig, readConfigFile } from './client-config/client-config.ts';
import { query } from './engine/testing/query.ts';
import { createFileSource } from './files/source.ts';
import { conditionTest } from './results/conditions.ts';
import { lowerLimit } from './results/testing/limits.ts';
import { ask } from './snapshot/datalog/testing/ask.ts';
import { snapshotQuery } from './snapshot/testing/query.ts';
import { readToEnd, startRead } from './sources/testing/records.ts';
import { tempFolder } from './system/testing/temp-folder.ts';
import { readNamedWorkspace } from './workspace/workspace-file.ts';

it('states each limit in docs/limits.md, with its value', () => {
  const page = readFileSync(new URL('../docs/limits.md', import.meta.url), 'utf8').toLowerCase();
  const rows = page.split('\n').map((row) => row.split('|').slice(1, 3));
  const unstated = Object.entries(LIMITS).filter(([key, { name }]) => {
    const [, amount] = /\(([\d,]+) /.exec(limitError(key, '').message);
    return !rows.some(
      ([title, value]) => title?.includes(name.toLowerCase()) && value.split(/[,:]? /).includes(amount),
    );
  });
  expect(unstated).toEqual([]);
});

/** A file of that many zeros takes no room. */
function saved(name, content, size?) {
  const path = join(tempFolder(), name);
  writeFileSync(path, content);
  if (size) truncateSync(path, size);
  return path;
}

async function readFile(path) {
  const source = createFileSource({ kind: 'files', files: [{ name: 't', path }] });
  return startRead(source, 't')
    .then(readToEnd)
    .finally(() => source.close());
}

const LONG = ' '.repeat(LIMITS.queryLength.max);
const wide = (count) => JSON.stringify(Object.fromEntries(Array.from({ length: count }, (_, n) => [`c${n}`, 1])));
const matches = (text) => conditionTest({ test: 'matches', operand: { text } });
const doublingRules = Array.from({ length: 40 }, (_, n) => `[(r${n + 1} ?e) (r${n} ?e) (r${n} ?e)]`).join('');

it.each([
  ['query length', () => query(`from('t')${LONG}.take(1)`, [], { request: { language: 'fluent' } })],
  ['query length', () => snapshotQuery('sql', `SELECT ${LONG} 1`, [])],
  ['query length', () => ask(`[:find ?e ${LONG} :where [?e]]`, {})],
  ['SQL nesting', () => snapshotQuery('sql', `SELECT ${'('.repeat(50_000)}1${')'.repeat(50_000)}`, [])],
  [
    'Datalog clauses',
    () => ask(`[:find ?e :where (r40 ?e) :rules [(r0 ?e) [?e :a]] ${doublingRules}]`, { t: ['{"a":1}'] }),
  ],
  ['pattern length', () => compilePattern(searchFor('a'.repeat(10_001)))],
  ['pattern length', () => matches('a'.repeat(10_001))],
  ['pattern size', () => compilePattern(searchFor('a{1000}'.repeat(21), { regex: true }))],
  ['pattern size', () => matches('a{1000}'.repeat(21))],
  ['result columns', () => readFile(saved('t.csv', `${'a,'.repeat(5000)}a\n`))],
  ['result columns', () => ask('[:find (pull ?e [*]) :where [?e :c0]]', { t: [wide(5001)] })],
  ['client config size', async () => parseClientConfig('#'.repeat(2 ** 20 + 1))],
  ['client config size', () => readConfigFile(saved('client.properties', '', 2 ** 32))],
  ['workspace size', () => readNamedWorkspace(saved('a.riffle', '', 2 ** 32))],
])('refuses what is past the limit on %s (%#)', async (limit, attempt) => {
  await expect(attempt()).rejects.toThrow(`past the limit on ${limit} (`);
});

it.each([
  ['t.csv', 'a,b\n1,'],
  ['t.json', '[{"a":"'],
])('refuses a record of %s that is past the limit on its size', async (name, start) => {
  lowerLimit('recordSize', 2 ** 20);
  await expect(readFile(saved(name, start, 2 ** 32))).rejects.toThrow('past the limit on record size');
});

it.each([
  ['a search', async (pattern) => (await compilePattern(searchFor(pattern, { regex: true }))).test],
  ["a grid's filter", matches],
])('holds the regular expression of %s to the limit on matching time', async (_, testOf) => {
  lowerLimit('matchingTime', 0.05);
  const nested = await testOf('^(a+)+$');
  expect([nested(`${'a'.repeat(200)}!`), nested('aa')]).toEqual([false, true]);
  const slow = await testOf(String.raw`(a|aa){1,500}\b[bc]`);
  expect(() => slow('a'.repeat(5e6))).toThrow('limit on matching time');
  expect([slow('aaa'), slow('a b')]).toEqual([false, false]);
});
