import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startKsqlDbDouble } from './doubles/ksqldb.ts';
import { expect, test } from './fixtures.ts';

test("connects to a ksqlDB server, explores its sources, and controls a query's life", async ({ riffle, folder }) => {
  const server = await startKsqlDbDouble({ auth: { username: 'ann', password: 'hush-hush' } });
  try {
    await server.execute(`
      CREATE STREAM \`my rides\` (id BIGINT KEY, driver STRING, \`SIZE\` INT)
        WITH (KAFKA_TOPIC='rides', FORMAT='JSON', PARTITIONS=1);
      CREATE TABLE totals AS SELECT driver, COUNT(*) AS trips FROM \`my rides\` GROUP BY driver;`);
    server.insert('`my rides`', [{ id: 1, driver: 'ines', size: 4 }]);
    const { page, sidebar, query } = riffle;
    const panel = page.getByRole('tabpanel');

    await sidebar.describeServer('Rides', server.url.replace('//', '//ann:wrong@'));
    await sidebar.testConnection();
    await expect(sidebar.dialog.getByRole('img', { name: 'Failed' })).toBeVisible();
    await sidebar.dialog.getByLabel('Password', { exact: true }).fill('hush-hush');
    await sidebar.testConnection();
    await expect(riffle.message(/Connected: ksqlDB/)).toBeVisible();
    await sidebar.saveConnection();
    expect(await readFile(join(folder, 'profile', 'workspace.json'), 'utf8')).not.toContain('hush');

    await sidebar.item('my rides').press('ArrowRight');
    await expect(sidebar.root.getByTitle('ID BIGINT').getByRole('img', { name: 'Key' })).toBeVisible();
    await sidebar.item('my rides').dblclick();
    await expect(panel.getByRole('gridcell', { name: 'ines' })).toBeVisible();

    await query.write('SELECT drivr FROM totals; SELECT my_udf(id) FROM `my rides` WHERE ');
    await page.keyboard.type('siz');
    await query.suggestions.filter({ hasText: 'SIZE' }).click();
    await expect(query.editor).toContainText('WHERE `SIZE`');
    await expect(query.doubted).toHaveText(['drivr']);
    await expect(query.underlined).toHaveCount(0);

    await sidebar.choose('TOTALS', 'Describe');
    await expect(panel.getByRole('row', { name: /TRIPS/ })).toContainText('BIGINT');
    await panel.getByRole('radio', { name: 'Queries' }).click();
    await panel.getByRole('row', { name: /Writes it/ }).press('Enter');
    await expect(riffle.frontTab).toHaveText(/CTAS_TOTALS/);

    const asked = page.getByRole('alertdialog');
    await query.button('Pause').click();
    await expect(asked.getByRole('button', { name: 'Pause' })).toBeDisabled();
    await asked.getByRole('button', { name: 'Allow writes' }).click();
    await asked.getByRole('button', { name: 'Pause' }).click();
    await expect(sidebar.root.getByRole('img', { name: 'Paused' })).toBeVisible();
    server.insert('`my rides`', [{ id: 2, driver: 'omar' }]);
    await sidebar.choose('TOTALS', 'Describe');
    await panel.getByRole('radio', { name: 'Lag' }).click();
    await expect(
      panel
        .getByRole('row', { name: /CTAS_TOTALS/ })
        .getByRole('cell')
        .last(),
    ).toHaveText('1');

    await riffle.tabs.filter({ hasText: 'CTAS_TOTALS' }).click();
    await query.button('Resume').click();
    await expect(panel.getByRole('img', { name: 'Running' })).toBeVisible();
    await query.button('Terminate…').click();
    await asked.getByRole('button', { name: 'Terminate' }).click();
    await expect(panel).toContainText('is no longer running');
    await expect(sidebar.root.getByRole('treeitem', { name: /CTAS_TOTALS/ })).toHaveCount(0);

    expect(server.openQueries).toHaveLength(1);
    await sidebar.choose('Rides', 'Remove…');
    await asked.getByRole('button', { name: 'Remove' }).click();
    await expect.poll(() => server.openQueries).toEqual([]);
  } finally {
    await server.stop();
  }
});
