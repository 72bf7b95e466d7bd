import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { BROKER, expect, test } from './fixtures.ts';

test("profiles a column, filters and exports by it, and shows a key's history", async ({
  riffle,
  kafka,
  topic,
  folder,
}) => {
  const { page, sidebar, query, results, browser } = riffle;
  const account = (key: string, state: string | null, balance: number) => ({
    key,
    value: JSON.stringify({ state, balance }),
  });
  await kafka.createTopic(topic);
  await kafka.send(topic, [
    account('ann', 'open', 10),
    account('bob', null, 20),
    account('ann', 'frozen', 15),
    account('cy', 'open', 30),
    { key: 'ann', value: null },
  ]);
  await sidebar.connectAndQuery(BROKER, topic);
  const profile = page.getByRole('complementary', { name: 'Profile' });
  const filters = page.getByRole('region', { name: 'Row filters' });
  const history = page.getByRole('dialog', { name: /^History/ });
  const versions = history.getByRole('listbox', { name: 'Versions' }).getByRole('option');

  await browser.chooseForCell(results.cell('frozen'), 'Profile this column');
  await expect(profile).toContainText('As of row 5');
  await expect(results.inspector).toBeHidden();
  await profile.getByRole('button', { name: 'open 2 40.0%' }).click();
  await expect(filters).toContainText('2 of 5 rows');
  await kafka.send(topic, [account('bob', 'closed', 0), account('ann', 'open', 30)]);
  await expect(filters).toContainText('3 of 7 rows');
  await profile.getByRole('combobox').selectOption('balance');
  await profile.getByRole('button', { name: '≥ 30, < 31: 2 rows' }).click();
  await expect(filters).toContainText('2 of 7 rows');
  await riffle.exportTo(join(folder, 'open.csv'));
  await expect(riffle.message('Exported 2 filtered rows')).toBeVisible();
  expect(await readFile(join(folder, 'open.csv'), 'utf8')).toMatch(/^state,balance\s+open,30\s+open,30\s+$/);

  await query.button('Save as a snapshot').click();
  await expect(page.getByRole('dialog')).toContainText('Keeps the 2 filtered rows');
  await page.keyboard.press('Escape');

  await query.button('Show all').click();
  await browser.chooseForCell(results.cell('frozen'), 'Show history');
  await expect(versions).toHaveText([
    /First version/,
    /state open → frozen balance 10 → 15/,
    /tombstone/,
    /Written again/,
  ]);
  await expect(versions.nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(history).toContainText('4 versions in all 7 records');
  await riffle.choosePath(join(folder, 'history.csv'));
  await history.getByRole('button', { name: 'Export…' }).click();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(riffle.message('Exported 4 versions')).toBeVisible();
  expect(await readFile(join(folder, 'history.csv'), 'utf8')).toMatch(
    /^Timestamp,.*\s+.*open.*\s+.*frozen.*\s+.*\s+.*open/,
  );
  await page.keyboard.press('Escape');

  await sidebar.openTopic(topic);
  await browser.chooseForCell(results.cell('cy'), 'Profile this column');
  await profile.getByRole('button', { name: /^bob 2/ }).click();
  await expect(browser.filters).toHaveText([/= "bob"/]);
  await profile.getByRole('combobox').selectOption('Offset');
  await profile.getByRole('button', { name: /^5 1/ }).click();
  await expect(filters).toContainText('1 of 2 rows');
  await results.cell('bob').dblclick();
  await expect(results.inspector).toContainText('closed');
  await results.inspector.getByRole('button', { name: 'Show history' }).click();
  await expect(versions.nth(1)).toHaveAttribute('aria-selected', 'true');
  await expect(history.getByRole('complementary', { name: 'Version' })).toContainText('2 differences');
});
