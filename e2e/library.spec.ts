import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

test('runs an example, saves it with a parameter, and finds it in the history after a restart', async ({
  open,
  folder,
}) => {
  const { page, query, frontTab } = await open();
  const dialog = page.getByRole('dialog');
  const saved = page.getByRole('region', { name: 'Saved queries' });

  await page.getByRole('tab', { name: 'Get started' }).click();
  await query.button('Try: Parcels in a CSV file').click();
  await query.expectFigures('3 rows');

  await query.write(`SELECT parcel FROM example_parcels WHERE carrier = '\${carrier}'`);
  await page.keyboard.press('ControlOrMeta+S');
  await dialog.getByLabel('Name').fill('By carrier');
  await page.keyboard.press('Enter');
  await expect(frontTab).toHaveText('By carrier');
  await saved.getByRole('button', { name: 'By carrier', exact: true }).press('Enter');
  await dialog.getByLabel('carrier').fill('Quayside');
  await page.keyboard.press('Enter');
  await query.expectFigures('2 rows');
  await expect(query.phase).toHaveText(/Done/);

  const again = await open();
  await again.page.getByRole('button', { name: 'By carrier', exact: true }).dblclick();
  await expect(again.page.getByRole('dialog').getByLabel('carrier')).toHaveValue('Quayside');
  await again.page.keyboard.press('Escape');
  await expect(again.page.getByRole('button', { name: 'By carrier', exact: true })).toBeFocused();

  await again.page.keyboard.press('ControlOrMeta+Shift+H');
  const rows = again.page.getByRole('table', { name: 'Query history' }).locator('tbody tr');
  await expect(rows).toHaveText([/SELECT parcel.*SQLFilesDone2/, /SELECT carrier.*SQLFilesDone3/]);
  await again.page.keyboard.type('quayside');
  await expect(rows).toHaveCount(1);
  await expect(again.query.button('Run again')).toBeEnabled();
  await again.page.keyboard.press('ControlOrMeta+Enter');
  await again.query.expectFigures('2 rows');

  await again.page.keyboard.press('ControlOrMeta+Shift+H');
  await again.page.getByRole('searchbox', { name: 'Search the history' }).fill('slowest');
  await expect(rows).toHaveText([/SELECT carrier/]);
  await again.page.keyboard.press('ArrowDown');
  await again.page.keyboard.press('Delete');
  await expect(again.message('0 of 2 queries')).toBeVisible();
  expect(await readFile(join(folder, 'profile', 'query-history.jsonl'), 'utf8')).not.toContain('slowest');
});
