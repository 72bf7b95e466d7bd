import { mkdir, readdir, readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { freePort, LOOPBACK } from '../scripts/kafka/ports.ts';
import { expect, test } from './fixtures.ts';

test('wrong SQL and an unknown topic are named and underlined, and the text is kept', async ({ riffle }) => {
  const { query, results } = riffle;
  const error = results.root.getByRole('alert');
  await query.write('SELECT region FROM orders WHERE > 3;');
  await expect(query.underlined).toHaveText('>');
  await query.button('Run').click();
  await expect(error).toContainText('>');
  await expect(error).toContainText('At line 1, column 33');
  await expect(query.phase).toHaveText('Failed');

  await query.run('SELECT * FROM ordrs;');
  await expect(error).toContainText('Did you mean "orders"?');
  await expect(query.underlined).toHaveText('ordrs');

  await query.run('SELECT regoin FROM orders;');
  await expect(error).toContainText('Did you mean "region"?');
  await expect(query.underlined).toHaveText('regoin');
  await expect(query.editor).toHaveText('SELECT regoin FROM orders;');
});

test('an unreachable broker is named, and its connection can be edited and removed', async ({ riffle }) => {
  const { page, sidebar, query, results } = riffle;
  const address = `${LOOPBACK}:${await freePort()}`;
  await sidebar.describeConnection('Down', address);
  await sidebar.testConnection();
  await expect(sidebar.dialog.getByRole('alert')).toContainText(address);
  await sidebar.saveConnection();
  await expect(sidebar.root.getByRole('alert')).toContainText(address);
  await expect(sidebar.root.getByRole('button', { name: 'Retry' })).toBeVisible();

  await sidebar.choose('Down', 'New query');
  await query.run('SELECT * FROM orders;');
  await expect(results.root.getByRole('alert')).toContainText(address);

  await sidebar.choose('Down', 'Edit…');
  await sidebar.dialog.getByRole('textbox', { name: 'Name' }).fill('Gone');
  await sidebar.saveConnection();
  await sidebar.choose('Gone', 'Remove…');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Remove' }).click();
  await expect(sidebar.item('Gone')).toBeHidden();
  await expect(query.button('Connection: Choose a connection')).toBeVisible();
  await expect(query.editor).toHaveText('SELECT * FROM orders;');
});

test('a damaged workspace is set aside, and a failed save is shown', async ({ open, folder }) => {
  const profile = join(folder, 'profile');
  const workspace = join(profile, 'workspace.json');
  const damaged = '{"version":1,"tabs":[{"text":"SELECT';
  await mkdir(profile);
  await writeFile(workspace, damaged);

  const riffle = await open();
  const aside = (await readdir(profile)).find((name) => name.includes('damaged')) ?? 'no such file';
  await expect(riffle.message(aside)).toBeVisible();

  await mkdir(join(workspace, 'in the way'), { recursive: true });
  await riffle.query.write('-- unsaved');
  await expect(riffle.message('not saved')).toBeVisible();
  await riffle.page.reload();
  await expect(riffle.message('not saved')).toBeVisible();
  await rm(workspace, { recursive: true });
  await riffle.page.getByRole('button', { name: 'Save again' }).click();
  await expect(riffle.message('not saved')).toBeHidden();
  expect(await readFile(workspace, 'utf8')).toContain('-- unsaved');
  expect(await readFile(join(profile, aside), 'utf8')).toBe(damaged);
});

test('a failed or cancelled export leaves the earlier file whole', async ({ riffle, folder }) => {
  const { page, query } = riffle;
  await query.live.click();
  await query.run('SELECT * FROM orders;');
  await expect(query.phase).toHaveText('Done');

  await riffle.exportTo(join(folder, 'absent', 'orders.csv'));
  await expect(riffle.message('The export failed')).toContainText('orders.csv');

  const path = join(folder, 'orders.csv');
  await writeFile(path, 'earlier');
  // From outside the page, a click could come after a quick export's end.
  await page.evaluate(() => {
    const cancel = () =>
      [...document.querySelectorAll('button')].find((button) => button.textContent === 'Cancel export')?.click();
    new MutationObserver(cancel).observe(document.body, { childList: true, subtree: true });
  });
  await riffle.exportTo(path);
  await expect(riffle.message('The export was cancelled')).toBeVisible();
  expect(await readFile(path, 'utf8')).toBe('earlier');
  expect((await readdir(folder)).sort()).toEqual(['orders.csv', 'profile']);
});

test('a catastrophic pattern is answered, and a slow one ends its run at the limit', async ({ riffle }) => {
  const { query, results } = riffle;
  await query.run("SELECT IFNULL(REGEXP_EXTRACT('^(a+)+$', LPAD('!', 200, 'a')), 'no match') FROM orders LIMIT 1;");
  await expect(results.root.getByText('no match')).toBeVisible();
  await query.run("SELECT REGEXP_REPLACE(RPAD('', 900000, 'a'), 'a*b|a', '') FROM orders LIMIT 1;");
  await expect(results.root.getByRole('alert')).toContainText('limit on matching time', { timeout: 60_000 });
});
