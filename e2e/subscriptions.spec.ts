import { DEFAULT_GROUP_SETTINGS } from '../shared/subscription-groups.ts';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { expect, test } from './fixtures.ts';
import { Admin } from './pages/admin.ts';

const name = { stream: 'orders/東京 #1', group: 'billing' };
const { signal } = new AbortController();

test('create a group, settle its events by hand, replay a parked one, and delete it', async ({ riffle }) => {
  const double = await startKurrentDouble();
  const { page, sidebar } = riffle;
  const admin = new Admin(page);
  const info = () => double.store.groups.info(name, signal);
  const expectHeld = (index: number, revision: number, retries: number) =>
    admin.expectRow('Events in flight', index, [`${revision}@${name.stream}`, 'OrderPlaced', String(retries)]);
  try {
    const events = Array.from({ length: 5 }, (_, index) => ({
      id: crypto.randomUUID(),
      type: 'OrderPlaced',
      isJson: true,
      data: Buffer.from(`{"total":900719925474099${index + 3}}`),
      metadata: Buffer.alloc(0),
    }));
    await double.store.append(name.stream, events, 'noStream', signal);
    const connection = { kind: 'kurrent', id: 'shop', name: 'Shop', hosts: double.address };
    await page.evaluate((connection) => window.riffle.call('connection.save', { connection, secrets: {} }), connection);
    await page.reload();
    await sidebar.item('Shop').click();
    await sidebar.item('Persistent subscriptions').dblclick();

    await admin.button('Create group…').click();
    await admin.fill('Group', name.group);
    await admin.fill('Stream', name.stream);
    await admin.dialog.getByLabel('Start from').selectOption('start');
    await admin.fill('Message timeout (ms)', '600000');
    await expect(admin.button('Create')).toBeDisabled();
    await admin.button('Allow writes').click();
    await admin.button('Create').click();
    await expect(page.getByRole('definition').filter({ hasText: '≤ 5 events' })).toBeVisible();

    await admin.choose('Consume');
    await expect(page.getByLabel('Buffer size')).toHaveValue('10');
    await page.getByLabel('Buffer size').fill('3');
    await admin.button('Start consuming').click();
    await expectHeld(2, 2, 0);
    await expect(page.getByRole('complementary', { name: 'Inspector' })).toContainText('9007199254740993');
    await page.keyboard.press('ControlOrMeta+I');
    await expect(page.getByRole('complementary', { name: 'Inspector' })).toBeHidden();
    await page.keyboard.press('r');
    await expectHeld(2, 0, 1);
    await page.keyboard.press('Shift+ArrowDown');
    await page.keyboard.press('p');
    await expectHeld(2, 4, 0);
    await page.keyboard.press('a');
    await admin.button('Skip').click();
    await expect(page.getByText('Holding 1 of 3 · 1 acked · 1 retried · 2 parked · 1 skipped')).toBeVisible();

    await admin.choose('Parked');
    await expect(admin.row('Parked events', 1)).toContainText('Parked in Riffle');
    await admin.row('Parked events', 0).click();
    await admin.button('Replay up to here…').click();
    await admin.button('Replay').click();
    await admin.choose('Consume');
    await expectHeld(1, 1, 0);
    expect(await info()).toMatchObject({ parked: 1, inFlight: 2 });

    await page.getByRole('button', { name: 'Writes on for Shop' }).click();
    await expect(riffle.message('Writes were turned off')).toBeVisible();
    await expect.poll(info).toMatchObject({ consumers: [], awaitingRetry: 2 });
    await admin.button('Allow writes').click();
    await admin.button('Start consuming').click();
    await expectHeld(0, 4, 1);

    await admin.button('Edit…').click();
    await admin.fill('Max retries', '3');
    await admin.button('Update group').click();
    await expect(page.getByRole('alert')).toContainText('dropped');
    const edited = { startFrom: 'start', messageTimeoutMs: 600_000, maxRetryCount: 3 };
    expect((await info()).settings).toEqual({ ...DEFAULT_GROUP_SETTINGS, ...edited });

    await admin.button('Start consuming').click();
    await expect(admin.button('Stop consuming')).toBeVisible();
    await page.keyboard.press('ControlOrMeta+w');
    await expect.poll(info).toMatchObject({ consumers: [] });
    await sidebar.item('Persistent subscriptions').dblclick();
    await admin.expectRow('Persistent subscriptions', 0, [
      name.group,
      name.stream,
      'Live',
      '≤ 5 events',
      '0',
      '1',
      '0',
    ]);
    await admin.row('Persistent subscriptions', 0).press('Enter');

    await admin.button('Delete…').click();
    await expect(admin.button('Delete group')).toBeDisabled();
    await admin.fill('Type its name to confirm', name.group);
    await admin.button('Delete group').click();
    await expect(page.getByText('No persistent subscriptions')).toBeVisible();
  } finally {
    await double.stop();
  }
});
