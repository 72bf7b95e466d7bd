import { expect, test } from './fixtures.ts';

const QUERY = `SELECT i AS id, 'n' || i AS name, {'big': 9007199254740993 + i, 'tag': 'a|b'} AS more FROM range(5000) t(i) ORDER BY i`;

test('columns are arranged and kept, and cells are selected and copied exactly', async ({ riffle }) => {
  const { page, query, results } = riffle;
  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.run(QUERY);

  await results.chooseForColumn('more', 'Expand into columns');
  await results.chooseForColumn('more', 'Hide');
  await results.chooseForColumn('name', 'Pin');
  await results.chooseForColumn('more.tag', 'Move left');
  const arranged = ['n0', '0', 'a|b', '9007199254740993'];
  await expect.poll(async () => (await results.rows())[0]).toEqual(arranged);

  await results.rowNumber('1').click();
  await results.rowNumber('3').click({ modifiers: ['ControlOrMeta'] });
  await page.keyboard.press('ControlOrMeta+C');
  await expect
    .poll(() => riffle.clipboard())
    .toMatch(/^n0\t0\ta\|b\t9007199254740993\r?\nn2\t2\ta\|b\t9007199254740995\s*$/);

  await results.goToRow('4,000');
  await expect(results.rowNumber('4,000')).toBeFocused();
  for (const key of ['ArrowRight', 'Shift+ArrowRight', 'Shift+End']) await page.keyboard.press(key);
  await results.cell('n4999').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Copy as JSON' }).click();
  await expect(riffle.message('Copied 1,001 rows')).toBeVisible();
  expect(JSON.parse(await riffle.clipboard()).at(-1)).toEqual({ name: 'n4999', id: 4999 });

  await query.run(QUERY.replace('5000', '1'));
  await expect.poll(() => results.rows()).toEqual([arranged]);

  // Too many rows for an element's height, so each pixel of scrolling stands for several.
  await query.run('SELECT i FROM range(2000000) t(i)');
  await query.expectFigures('2,000,000 rows');
  await results.cell('0').click();
  await page.keyboard.press('End');
  await expect(results.cell('1999999')).toBeFocused();
  for (let row = 0; row < 35; row++) await page.keyboard.press('ArrowUp');
  await expect(results.cell('1999964')).toBeFocused();
  await expect(results.cell('1999964')).toBeInViewport();
});

test('a longer number, pinned columns and the inspector hide nothing', async ({ riffle }) => {
  const { page, query, results } = riffle;
  const long = '123456789012345678';
  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.run(`SELECT if(i = 2000, ${long}, i) AS n FROM range(3000) t(i) ORDER BY i`);
  await query.expectFigures('3,000 rows');
  await expect(results.rowNumber('1')).toBeVisible();
  await results.goToRow('2001');
  await expect.poll(() => results.cell(long).evaluate((cell) => cell.scrollWidth - cell.clientWidth)).toBe(0);

  // The message takes its room from the grid.
  for (const key of ['End', 'Shift+ArrowUp', 'ControlOrMeta+C']) await page.keyboard.press(key);
  await expect(riffle.message('Copied 2 rows')).toBeVisible();
  await expect(results.rowNumber('2,999')).toBeInViewport({ ratio: 0.9 });

  await page.getByRole('button', { name: 'New tab', exact: true }).click();
  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.run(`SELECT repeat('a', 45) AS a, repeat('b', 45) AS b, repeat('c', 20) AS c, 'sought' AS d`);
  await results.chooseForColumn('a', 'Pin');
  await results.chooseForColumn('b', 'Pin');
  await page.keyboard.press('ControlOrMeta+Shift+F');
  await page.keyboard.insertText('sought');
  await expect(results.inspector.locator('mark')).toHaveText('sought');
  await expect(results.grid.locator('mark')).toBeInViewport({ ratio: 1 });
  await expect(results.rowNumber('1')).toBeInViewport();
});
