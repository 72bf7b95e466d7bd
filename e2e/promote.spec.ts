import { startKsqlDbDouble } from './doubles/ksqldb.ts';
import { expect, test } from './fixtures.ts';

test('promotes a query to a server, and creates and fills a stream there by forms', async ({ riffle }) => {
  const { page, sidebar, query } = riffle;
  const server = await startKsqlDbDouble();
  try {
    const order = (region: string, total: string) => ({ key: 'k', value: `{"region":"${region}","total":${total}}` });
    server.produce('orders', [order('eu', '24.50'), order('eu', '0.25')]);
    server.produce('notes', Array(200).fill({ value: '{"id":1,"text":"hello"}' }));
    await sidebar.describeServer('Streams', server.url);
    await sidebar.saveConnection();

    await query.write('SELECT region, SUM(total) AS revenue FROM orders WINDOW TUMBLING (SIZE 1 DAY) GROUP BY region;');
    await query.button('Promote to ksqlDB').click();
    const dialog = page.getByRole('dialog');
    await expect(dialog.getByRole('textbox', { name: 'Query' })).toContainText('GRACE PERIOD 1 DAY');
    await expect(dialog.getByLabel('Notes')).toContainText('exist only in Riffle');
    await expect(dialog.getByRole('button', { name: 'Run on the server' })).toBeDisabled();
    await dialog.getByRole('button', { name: 'Allow writes' }).click();
    await dialog.getByRole('button', { name: 'Run on the server' }).click();
    await expect(page.getByRole('gridcell', { name: '24.75' })).toBeVisible();

    await sidebar.root.getByRole('treeitem', { name: /^Topics/ }).click();
    await sidebar.root.getByRole('treeitem', { name: /^notes/ }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Create a stream or table…' }).click();
    await dialog.getByLabel('Column 1 type').fill('WHOLE');
    await expect(dialog.getByText('There is no type named WHOLE.')).toBeVisible();
    await dialog.getByLabel('Column 1 type').fill('BIGINT');
    await expect(dialog.getByLabel('Statement')).toContainText('`text` STRING');
    await dialog.getByRole('button', { name: 'Create', exact: true }).click();

    await sidebar.root.getByRole('treeitem', { name: /^NOTES/ }).click({ button: 'right' });
    await page.getByRole('menuitem', { name: 'Insert a row…' }).click();
    const id = dialog.getByRole('textbox', { name: 'id' });
    await id.fill('1.5');
    await expect(id).toHaveAccessibleDescription(/a whole number/);
    await id.fill('9007199254740993');
    await dialog.getByRole('button', { name: 'text is NULL' }).click();
    await expect(dialog.getByLabel('Statement')).toContainText("VALUES (9007199254740993, '')");
    await dialog.getByRole('button', { name: 'Insert', exact: true }).click();
    await expect(riffle.message('The row is inserted.')).toBeVisible();
    await page.keyboard.press('Escape');

    await query.run("SELECT `id` FROM notes WHERE `text` = '';");
    await expect(page.getByRole('gridcell', { name: '9007199254740993' })).toBeVisible();
  } finally {
    await server.stop();
  }
});
