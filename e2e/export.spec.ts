import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

const RECORDS = `{"id":9007199254740993,"zip":"00501","total":1.10,"note":"=1+1"}
{"id":2,"zip":"10001","total":-3.25,"note":""}
{"id":3,"zip":"75001","total":0.50,"note":null}
`;

test('a result is exported, read back and exported again with the same values', async ({ riffle, folder }) => {
  const { page, query, results, sidebar } = riffle;
  async function exported(name, ...choices) {
    await riffle.exportTo(join(folder, name), ...choices);
    await expect(riffle.message(/^Exported/).filter({ hasText: name })).toBeVisible();
    return readFile(join(folder, name), 'utf8');
  }
  async function queryFile(name) {
    const tabs = await riffle.tabs.count();
    await riffle.drop([join(folder, name)], query.editor);
    await sidebar.dialog.getByRole('button', { name: 'Query', exact: true }).click();
    await expect(riffle.tabs).toHaveCount(tabs + 1);
    await expect(query.phase).toHaveText('Done');
  }

  await writeFile(join(folder, 'first.ndjson'), RECORDS);
  await queryFile('first.ndjson');
  await exported('second.parquet');
  await queryFile('second.parquet');
  await exported('third.csv');
  await queryFile('third.csv');
  expect(await exported('fourth.ndjson')).toBe(RECORDS);

  await results.cell('10001').click();
  expect(await exported('one.csv', 'Excel CSV', 'Selection')).toBe(
    '\ufeffid,zip,total,note\r\n2,"=""10001""",-3.25,""\r\n',
  );

  await page.reload();
  await query.button('Run').click();
  await expect(query.phase).toHaveText('Done');
  await page.keyboard.press('ControlOrMeta+Shift+E');
  await expect(page.getByRole('radio', { name: 'Excel CSV' })).toBeChecked();
});
