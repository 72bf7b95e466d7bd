import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { expect, test } from './fixtures.ts';

const stream = 'order-a/b #1 名前';
const { signal } = new AbortController();

test('pages, jumps and exports, and follows across a restart of the server and of the app', async ({
  open,
  folder,
}) => {
  const server = await startKurrentDouble();
  let count = 0;
  const append = (to: string, events: number) => {
    const next = () => Buffer.from(`{"n":"#${count++}#","big":9007199254740993}`);
    const event = () => ({ id: crypto.randomUUID(), type: 'Noted', isJson: true, data: next(), metadata: Buffer.of() });
    return server.store.append(to, Array.from({ length: events }, event), 'any', signal);
  };
  await append(stream, 3000);
  const connections = [{ kind: 'kurrent', id: 'local', name: 'Local', hosts: server.address }];
  const tabs = [
    { id: 'one', title: 'One', stream, start: { kind: 'end' } },
    { id: 'all', title: 'Carts', stream: '$all', start: { kind: 'end' }, live: true },
  ].map((tab) => ({ kind: 'stream', connectionId: 'local', ...tab }));
  const workspace = join(folder, 'profile', 'workspace.json');
  await mkdir(join(folder, 'profile'));
  await writeFile(workspace, JSON.stringify({ version: 1, connections, tabs, activeTabId: 'one' }));
  try {
    let riffle = await open();
    const button = (name: string | RegExp) => riffle.page.getByRole('button', { name, exact: true });
    const timeline = () => riffle.page.getByRole('listbox', { name: 'Timeline' });
    const events = () => timeline().getByRole('option');
    const status = () => riffle.page.getByRole('region', { name: 'Run status' });
    const { page, results } = riffle;

    await button('Show the newest events').click();
    await expect(events().last()).toContainText('#2999#');
    await button(/^Go to/).click();
    await page.getByRole('textbox', { name: 'Revision' }).fill('1500');
    await page.keyboard.press('Enter');
    await expect(timeline().getByRole('option', { selected: true })).toContainText('#1500#');
    await timeline().press('ArrowUp');
    await expect(results.inspector).toContainText('#1499#');
    await expect(results.inspector).toContainText('9007199254740993');

    await page.getByRole('radio', { name: 'Grid' }).click();
    await expect(results.cell('1499')).toBeInViewport();
    await expect(async () => {
      await results.scroll(-20_000);
      await expect(status()).toContainText(/(1,[5-9]\d\d|2,\d{3}) events/, { timeout: 300 });
    }).toPass();
    const path = join(folder, 'events.csv');
    await riffle.exportTo(path);
    await expect(riffle.message('Exported 3,000 rows')).toBeVisible();
    const exported = (await readFile(path, 'utf8')).match(/#\d+#(?=,9007199254740993)/g);
    expect(exported).toEqual(Array.from({ length: 3000 }, (_, n) => `#${n}#`));

    await page.getByRole('tab', { name: 'Carts' }).click();
    await button('Show the newest events').click();
    await button(/^Filter/).click();
    await page.getByRole('textbox', { name: 'Prefixes' }).fill('cart-');
    await page.keyboard.press('Enter');
    await expect(results.root).toContainText('Waiting for events');
    await append('cart-1', 1);
    await expect(events()).toHaveText([/#3000#/]);
    await server.stop();
    await expect(status()).toContainText('Reconnecting');
    await append(stream, 1);
    const { position } = await append('cart-2', 2);
    await server.restart();
    await expect(events()).toHaveText([/#3000#/, /#3002#/, /#3003#/]);
    await expect(status()).toContainText('Live');
    await expect.poll(() => readFile(workspace, 'utf8')).toContain(`"${position.commit}"`);

    riffle = await open();
    await append('cart-1', 1);
    await button('Go on from the checkpoint').click();
    await expect(events()).toHaveText([/#3004#/]);

    await server.store.delete(stream, 'soft', 'any', signal);
    await riffle.page.getByRole('tab', { name: 'One' }).click();
    await button('Show events').click();
    await expect(riffle.results.root).toContainText('was soft-deleted');

    await riffle.page.getByRole('tab', { name: 'Carts' }).click();
    await expect(status()).toContainText('Live');
    await server.stop();
    await expect(status()).toContainText('Reconnecting');
    await button('Stop').click();
    await riffle.query.expectFigures('Incomplete');
    await expect(riffle.message('incomplete. The read was stopped while it was held up.')).toBeVisible();
    await server.restart();
    await riffle.page.getByRole('switch', { name: 'Live' }).click();
    await riffle.query.expectFigures('Live');
    await expect(status()).not.toContainText('Incomplete');
  } finally {
    await server.stop();
  }
});
