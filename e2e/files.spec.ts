import { appendFile, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from './fixtures.ts';

const MANAGERS = 'region;manager;since;budget\r\neu-west;Ada;03/04/2026;1200,50\r\nus-east;Bo;05/06/2026;900,25\r\n';

test('dropped files are settled, queried, followed, joined with a topic, and found again', async ({ open, folder }) => {
  const [managers, log, moved] = ['managers.csv', 'app log.ndjson', 'moved.csv'].map((name) => join(folder, name));
  await writeFile(managers, MANAGERS);
  await writeFile(log, '{"level":"info"}\n');
  const riffle = await open();
  const { page, query, results, sidebar } = riffle;
  const button = (name) => sidebar.dialog.getByRole('button', { name, exact: true });

  await test.step('the page cannot name a path of its own', async () => {
    const reply = await page.evaluate(
      (path) => window.riffle.call('files.preview', { runId: 'own', file: { name: 'own', path } }),
      managers,
    );
    expect(reply).toMatchObject({ ok: false, error: { code: 'FORBIDDEN' } });
  });

  await test.step('drop two on the editor, and add the first', async () => {
    await riffle.drop([log, managers], query.editor);
    await expect(sidebar.dialog.getByRole('cell', { name: 'info' })).toBeVisible();
    await button('Add').click();
  });

  await test.step('settle the dates of the other, and query it', async () => {
    await expect(sidebar.dialog.getByRole('status')).toContainText('03/04/2026');
    await expect(button('Query')).toBeDisabled();
    await button('3 April 2026').click();
    await expect(sidebar.dialog.getByRole('cell', { name: '2026-04-03' })).toBeVisible();
    await button('Query').click();
    await expect(results.cell('2026-06-05')).toBeVisible();
    await expect(results.cell('1200.50')).toBeVisible();
    await expect(query.button(/^(Promote|Send to topic)/)).toHaveCount(0);
  });

  await test.step('complete its columns, and follow the log', async () => {
    await query.write('SELECT * FROM managers WHERE bud');
    await page.keyboard.press('Control+Space');
    await expect(query.suggestions.first()).toContainText('budget');
    await query.live.click();
    await query.run('SELECT * FROM app_log EMIT CHANGES;');
    await expect(results.cell('info')).toBeVisible();
    await appendFile(log, '{"level":"error"}\n');
    await expect(results.cell('error')).toBeVisible();
  });

  await test.step('join it with a topic', async () => {
    await page.getByRole('tab', { name: 'Failed payments' }).click();
    await query.run(`CREATE TABLE m (region STRING PRIMARY KEY, manager STRING) WITH (KAFKA_TOPIC='Files/managers');
      SELECT m.manager FROM orders o JOIN m ON o.region = m.region WHERE m.manager = 'Ada' EMIT CHANGES LIMIT 1;`);
    await expect(results.cell('Ada')).toBeVisible();
  });

  await test.step('locate it after a restart', async () => {
    await rename(managers, moved);
    const again = await open();
    await again.sidebar.item('Files').click();
    await expect(again.sidebar.root.getByText('missing')).toBeVisible();
    await again.choosePath(moved);
    await again.sidebar.choose('managers', 'Locate…');
    await again.sidebar.dialog.getByRole('button', { name: 'Query' }).click();
    await expect(again.results.cell('2026-04-03')).toBeVisible();
    await expect(again.sidebar.root.getByText('missing')).toBeHidden();
  });
});
