import { expect, test } from './fixtures.ts';

const QUERY = `SELECT i AS id, i % 3 AS team, 9007199254740993 + i AS big FROM range(3000) t(i) ORDER BY i`;

test('a result is sorted, filtered and searched, and its next run is shown the same way', async ({ riffle }) => {
  const { page, query, results } = riffle;
  const bar = page.getByRole('region', { name: 'Row filters' });
  const form = page.getByRole('dialog', { name: 'Filter' });
  const find = page.getByRole('search', { name: 'Find in the result' });
  const firstId = async () => (await results.rows())[0]?.[0];
  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.run(QUERY);

  const unsortedPlace = await results.header('team').boundingBox();
  await results.header('team').click();
  await expect(results.header('team')).toHaveAttribute('aria-sort', 'ascending');
  expect(await results.header('team').boundingBox()).toEqual(unsortedPlace);
  await results.header('big').click({ modifiers: ['Shift'] });
  await bar.getByRole('button', { name: 'then big ascending' }).click();
  await expect.poll(firstId).toBe('2997');

  await results.chooseForColumn('big', 'Filter…');
  await expect(form.getByLabel('Value')).toBeFocused();
  await form.getByLabel('Test').selectOption('matches');
  await form.getByLabel('Value').fill('(');
  await page.keyboard.press('Enter');
  await expect(form.getByRole('alert')).toContainText('cannot be used');
  await form.getByLabel('Test').selectOption('below');
  await form.getByLabel('Value').fill('9007199254742993');
  await page.keyboard.press('Enter');
  await expect(bar).toContainText('2,000 of 3,000 rows');

  await results.cell('1998').click();
  await page.keyboard.press('ControlOrMeta+F');
  await page.keyboard.insertText('74100');
  await expect(find).toContainText('1 of 10 matching rows');
  await page.keyboard.press('Shift+Enter');
  await expect(find).toContainText('10 of 10 matching rows');
  await expect(results.cell('9007199254741001')).toBeInViewport();
  await page.keyboard.press('Escape');

  await query.run(QUERY.replace('3000', '2500').replace('AS team', 'AS side'));
  await expect(bar).toContainText('2,000 of 2,500 rows');
  await expect(bar).toContainText('not applied');
  await expect.poll(firstId).toBe('1999');

  await results.cell('9007199254742991').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Filter by this value' }).click();
  await expect.poll(() => results.rows()).toEqual([['1998', '0', '9007199254742991']]);
});
