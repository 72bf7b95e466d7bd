import { BROKER, expect, test } from './fixtures.ts';
import { Admin } from './pages/admin.ts';

test('create a topic, find where its group is stuck, skip that record, and delete the topic', async ({
  riffle,
  kafka,
  topic,
}) => {
  const { page, sidebar } = riffle;
  const admin = new Admin(page);
  const group = `billing-${topic}`;
  await sidebar.connect(BROKER);

  await sidebar.choose('Local', 'Create topic…');
  await admin.fill('Name', topic);
  await admin.fill('Partitions', '2');
  await admin.fill('Replication factor', '3');
  await admin.fill('Configuration', 'retention.ms=172800000');
  await expect(admin.button('Create')).toBeDisabled();
  await admin.button('Allow writes').click();
  await admin.button('Create').click();
  await expect(riffle.message('only 1 broker')).toBeVisible();
  await admin.fill('Replication factor', '1');
  await admin.button('Create').click();
  await expect(admin.dialog).toBeHidden();

  const values = ['a', 'b', 'poison', 'd', 'e'];
  await kafka.send(
    topic,
    values.map((value) => ({ value, partition: 0 })),
  );
  await kafka.consume(group, topic, 2, { 'group.protocol': 'consumer', 'client.id': 'billing-1' });
  await sidebar.openTopic(topic);
  await admin.choose('Partitions');
  await admin.expectRow('Partitions', 0, ['0', '1', '1', '1', '–', '0', '5', '5']);
  await admin.choose('Configuration');
  await admin.expectRow('Configuration', 0, ['retention.ms', '172800000 2 days', 'This topic']);
  await admin.choose('Consumers');
  await admin.expectRow('Consumer groups', 0, [group, 'Stable', 'KIP-848', '1', '3']);
  await admin.row('Consumer groups', 0).press('Enter');

  await admin.expectRow('Lag by partition', 0, [topic, '0', '2', '5', '3', 'billing-1']);
  await admin.expectRow('Lag by partition', 1, [topic, '1', '–', '0', '–', 'billing-1', 'No commit']);
  await page.clock.setSystemTime(Date.now() + 120_000);
  await expect(admin.row('Lag by partition', 0)).toContainText('Stuck for');
  await admin.button('Next record').click();
  await expect(page.getByRole('gridcell', { name: 'poison' })).toBeVisible();
  await expect(page.getByRole('gridcell', { name: 'b', exact: true })).toBeHidden();

  await riffle.tabs.filter({ hasText: 'Consumer groups' }).click();
  await admin.choose('Members');
  await admin.expectRow('Members', 0, ['billing-1', '127.0.0.1', '3', `${topic}: 0, 1`]);
  await admin.button('Reset offsets…').click();
  await admin.choose('Shift');
  await admin.fill('Shift', '1');
  await admin.expectRow('Preview', 0, ['', topic, '0', '2', '3', '2', '-1']);
  await expect(admin.button('Reset offsets')).toBeDisabled();
  await kafka.leave(group);
  await admin.button('Reset offsets').click();
  await expect(riffle.message('Reset the offsets of 1 partition.')).toBeVisible();
  expect(await kafka.offsets(group)).toEqual(['0@3']);

  await sidebar.filter(topic);
  await sidebar.choose(topic, 'Delete…');
  await expect(admin.button('Delete topic')).toBeDisabled();
  await admin.fill('Type its name to confirm', topic);
  await admin.button('Delete topic').click();
  await expect(admin.dialog).toBeHidden();
  await expect(sidebar.item(topic)).toBeHidden();
  expect(await kafka.topics()).not.toContain(topic);
});
