import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { prepareApp } from '../scripts/electron/prepare.ts';
import { expect, test } from './fixtures.ts';
import { Riffle } from './pages/riffle.ts';

const title = ({ app }: Riffle) => app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getTitle());

test("a workspace is saved, outlives a kill and a pull, and a colleague's opens guarded", async ({ open, folder }) => {
  const profile = join(folder, 'profile');
  const [mine, theirs] = [join(folder, 'mine.riffle'), join(folder, 'theirs.riffle')];
  const range = { from: { kind: 'start' }, to: { kind: 'present' } };
  const tab = { kind: 'query', id: 't', title: 'Q', connectionId: 'built-in-files', text: 'SELECT * FROM n;', range };
  await writeFile(join(folder, 'n.csv'), 'word\nbeside\n');
  const files = [{ name: 'n', path: 'n.csv' }];
  await writeFile(theirs, JSON.stringify({ version: 1, connections: [], tabs: [tab], files }));

  const first = await Riffle.open(profile);
  const killed = once(first.app.process(), 'exit');
  try {
    await first.query.write("SET 'sasl.password' = 'hush';");
    await first.choosePath(mine);
    await first.page.keyboard.press('ControlOrMeta+Shift+S');
    await first.page.getByRole('button', { name: 'Save anyway' }).click();
    await expect.poll(() => title(first)).toBe('mine – Riffle');
    await first.page.getByRole('separator', { name: 'Resize the sidebar' }).press('ArrowRight');
    await first.query.write('-- typed');
    await first.page.keyboard.type(' to the end');
    // The promise under test: all that was typed a second ago is kept.
    await first.page.waitForTimeout(1000);
  } finally {
    first.app.process().kill('SIGKILL');
    await killed;
  }

  const riffle = await open();
  const { page, query } = riffle;
  await expect(query.editor).toHaveText('-- typed to the end');
  const saved = await readFile(mine, 'utf8');
  const sidebar = await page.getByRole('navigation', { name: 'Connections' }).boundingBox();
  expect(sidebar.width).toBeGreaterThan(250);
  expect(sidebar.width).toBeCloseTo(JSON.parse(saved).layout.sidebar, -1);

  const pulled = saved.replace('typed to the end', 'pulled');
  await writeFile(mine, pulled);
  await query.write('-- meanwhile');
  await page.getByRole('button', { name: 'Reload' }).click();
  await expect(query.editor).toHaveText('-- pulled');
  await expect(riffle.message('Your own changes are kept in')).toBeVisible();
  expect(await readFile(mine, 'utf8')).toBe(pulled);

  const { executable, args, env } = await prepareApp();
  await promisify(execFile)(executable, [...args, `--user-data-dir=${profile}`, 'theirs.riffle'], { env, cwd: folder });
  await expect(query.editor).toHaveText(tab.text);
  await query.button('Run').click();
  await expect(riffle.message('has not been allowed')).toBeVisible();
  await page.getByRole('button', { name: 'Review…' }).click();
  await page.getByRole('checkbox', { name: 'n.csv' }).check();
  await page.getByRole('button', { name: 'Allow', exact: true }).click();
  await query.button('Run').click();
  await expect(page.getByRole('gridcell', { name: 'beside' })).toBeVisible();
});
