import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { expect, test } from './fixtures.ts';

const ODD = 'cart-a/b #1 名前';

test('connects by a pasted string, finds streams with no projections, and opens them', async ({ riffle, folder }) => {
  const { page, sidebar } = riffle;
  const double = await startKurrentDouble({ secure: true });
  const { signal } = new AbortController();
  const rows = page.getByRole('table', { name: 'Streams' }).getByRole('row');
  const name = page.getByRole('searchbox', { name: 'Stream name' });
  try {
    for (const [stream, type] of Object.entries({ [ODD]: 'Opened', 'order-1': 'Placed', 'order-2': 'Placed' })) {
      const event = { id: crypto.randomUUID(), type, isJson: true, data: Buffer.from('{}'), metadata: Buffer.alloc(0) };
      await double.store.append(stream, [event], 'any', signal);
    }
    await double.store.delete('order-1', 'soft', 'any', signal);

    await sidebar.describeConnection('Shop', '');
    await riffle.app.evaluate(({ clipboard }, text) => clipboard.writeText(text), double.connectionString);
    await sidebar.dialog.getByRole('textbox', { name: 'Bootstrap servers' }).press('ControlOrMeta+v');
    await expect(sidebar.dialog.getByRole('textbox', { name: 'Hosts' })).toHaveValue(double.address);
    await sidebar.testConnection();
    await expect(riffle.message('Connected: KurrentDB')).toBeVisible();
    await sidebar.saveConnection();
    await expect(sidebar.item(ODD)).toBeVisible();
    const saved = await readFile(join(folder, 'profile', 'workspace.json'), 'utf8');
    expect(saved).toContain(double.address);
    expect(saved).not.toContain(double.users.admin.password);

    await sidebar.item('Find streams').dblclick();
    await expect(page.getByRole('region', { name: 'Coverage' })).toContainText(/3 streams.*the whole of \$all/);
    await page.getByRole('combobox', { name: 'Event type' }).fill('Placed');
    await expect(rows).toHaveText([/Stream/, /order-2Placed/, /order-1Deleted/]);
    await page.getByRole('combobox', { name: 'Event type' }).clear();
    await name.fill('名 CART');
    await expect(rows).toHaveCount(2);
    await rows.filter({ hasText: ODD }).click();
    await expect(riffle.frontTab).toHaveText(ODD);

    const { query, results } = riffle;
    await sidebar.choose('$all', 'Query');
    await query.expectFigures('3 rows');
    await expect(results.headers).toContainText(['Time', 'ROWSTREAM', 'ROWREVISION', 'ROWTYPE']);
    await query.write('SELECT * FROM ');
    await page.keyboard.press('Control+Space');
    await expect(query.suggestions).toHaveText([/\$all/, /\$ce-cart/, /\$ce-order/, /\$et-Opened/, /\$et-Placed/]);
    await query.run('SELECT * FROM $ce-order;');
    await expect(results.root).toContainText('Write `$ce-order`.');

    await sidebar.choose('Shop', 'Edit…');
    await sidebar.dialog.getByRole('textbox', { name: 'User' }).fill(double.users.user.username);
    await sidebar.dialog.getByLabel('Password', { exact: true }).fill(double.users.user.password);
    await sidebar.saveConnection();
    await sidebar.item('Find streams').dblclick();
    await expect(page.getByText('Open a stream by its name')).toBeVisible();
    await name.fill('order-2');
    await name.press('Enter');
    await expect(riffle.frontTab).toHaveText('order-2');
  } finally {
    await double.stop();
  }
});
