import { mkdirSync, readFileSync, rmdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { LIMITS } from '../../shared/limits.ts';
import { EVERYTHING } from '../../shared/range.ts';
import { tempFolder } from '../system/testing/temp-folder.ts';
import { lineOf } from './log-file.ts';
import { QueryLog } from './query-log.ts';

const SAMPLE = readFileSync(new URL('./testing/version-1.jsonl', import.meta.url), 'utf8');

function entry(id, text = `SELECT ${id}`) {
  const settings = { range: EVERYTHING };
  return { id, startedAt: 1, connectionId: 's', connectionName: 'S', text, settings, outcome: 'done' };
}

function history(content?) {
  const folder = tempFolder();
  const path = join(folder, 'query-history.jsonl');
  if (content !== undefined) writeFileSync(path, content);
  const open = () => new QueryLog(folder, () => {});
  return { log: open(), open, path, stored: () => readFileSync(path, 'utf8') };
}

const idsOf = async (log, search = '') => (await log.list(search)).queries.map(({ id }) => id);

it('opens the stored sample of format 1', async () => {
  const { log } = history(SAMPLE);
  expect((await log.list('')).queries).toMatchObject([
    { id: 'c', language: 'fluent', outcome: 'interrupted', text: "from('pageviews') .take(5)" },
    { id: 'b', connectionName: 'Staging', outcome: 'failed', error: 'There is no topic t.', masked: true },
    { id: 'a', startedAt: 1767225600000, outcome: 'stopped', rows: 1200, durationMs: 90000 },
  ]);
  expect(await log.get('a')).toMatchObject({
    preamble: expect.stringContaining('CREATE STREAM big'),
    settings: { range: { from: { millis: 3600000 } }, variables: { region: 'eu-west' }, timeField: 'placed_at' },
  });
});

it.each([
  ['select SANDBOX', ['a']],
  ['failed', ['b']],
  ['eu-west', ['a']],
  ['fluent staging', []],
])('finds what has each word of "%s"', async (search, ids) => {
  expect(await idsOf(history(SAMPLE).log, search)).toEqual(ids);
});

it('loses neither the earlier lines nor the next to a torn one', async () => {
  const { log, open } = history(SAMPLE + lineOf(entry('torn')).slice(0, -9));
  await log.add(entry('next'));
  expect(await idsOf(open())).toEqual(['next', 'c', 'b', 'a']);
});

it("keeps a newer Riffle's lines, also when it takes a query out of the file", async () => {
  const newer = '{"version":2,"id":"z","statements":["SELECT 1"]}';
  const { log, open, stored } = history(`${SAMPLE}${newer}`);
  await log.add(entry('next'));
  await log.delete('a');
  expect(stored()).toContain(newer);
  expect(stored()).not.toContain('eu-west');
  expect(await idsOf(open())).toEqual(['next', 'c', 'b']);
});

it('is for its owner alone, and clearing leaves nothing', async () => {
  const { log, path, stored } = history(SAMPLE);
  await log.clear();
  await log.add(entry('new'));
  expect(stored()).toBe(lineOf(entry('new')));
  expect(statSync(path).mode & 0o777).toBe(process.platform === 'win32' ? 0o666 : 0o600);
});

it('drops the oldest past its limit on queries', async () => {
  const { max } = LIMITS.historyQueries;
  const { log } = history(Array.from({ length: max }, (_, index) => lineOf(entry(`q${index}`))).join(''));
  await log.add(entry('new'));
  const ids = await idsOf(log);
  expect([ids.length, ids[0], ids.at(-1)]).toEqual([max, 'new', 'q1']);
});

it('drops the oldest from the file past its limit on size', async () => {
  const { log, open, path } = history();
  for (const id of ['a', 'b']) await log.add(entry(id, 'x'.repeat(LIMITS.historySize.max * 0.51)));
  expect(statSync(path).size).toBeLessThan(LIMITS.historySize.max);
  expect(await idsOf(open())).toEqual(['b']);
});

it('says when it cannot save, and makes up for it once it can', async () => {
  const { log, open, path } = history();
  await log.list('');
  mkdirSync(path);
  await log.add(entry('a'));
  expect(await log.list('')).toMatchObject({
    total: 1,
    problem: { message: expect.stringContaining('Could not save') },
  });
  rmdirSync(path);
  await log.add(entry('b'));
  expect((await log.list('')).problem).toBeUndefined();
  expect(await idsOf(open())).toEqual(['b', 'a']);
});
