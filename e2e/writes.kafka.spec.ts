import { execFileSync } from 'node:child_process';
import { BROKER, expect, test } from './fixtures.ts';
import type { Riffle } from './pages/riffle.ts';

/** Each record's key and value, with NULL for a tombstone. */
function readBack(topic: string): string[] {
  const options = ['-C', '-b', BROKER, '-t', topic, '-e', '-q', '-Z', '-f', '%k %s\n'];
  return execFileSync('kcat', options, { encoding: 'utf8' }).split('\n').slice(0, -1);
}

async function describeSend({ query, page }: Riffle, topic: string): Promise<void> {
  await query.button('Send to topic').click();
  await page.getByRole('textbox', { name: 'Topic', exact: true }).fill(topic);
}

test('writes are refused until allowed, carry keys and tombstones, and stop when turned off', async ({
  open,
  kafka,
  topic,
}) => {
  const output = `${topic}_out`;
  await kafka.createTopic(topic);
  await kafka.send(topic, [{ key: 'a', value: '{"QTY":1}' }]);
  const riffle = await open();
  const { sidebar, query, results } = riffle;
  const badge = sidebar.root.getByRole('button', { name: 'Writes on for Local' });
  await sidebar.connectAndQuery(BROKER, topic);
  await query.expectFigures('1 row');
  await query.chooseRange('Everything');
  const table = `CREATE OR REPLACE TABLE stock (id STRING PRIMARY KEY, qty INT) WITH (KAFKA_TOPIC='${topic}', VALUE_FORMAT='JSON');`;

  await query.run(`${table}\nINSERT INTO stock (id, qty) VALUES ('b', 2);`);
  await expect(riffle.message('Writes are off for this connection.')).toBeVisible();
  expect(readBack(topic)).toHaveLength(1);
  await query.button('Allow writes and run again').click();
  await expect(results.root).toContainText('Sent 1 record');
  expect(readBack(topic)).toEqual(['a {"QTY":1}', 'b {"QTY":2}']);

  await query.write('SELECT id, qty * 10 AS tens FROM stock EMIT CHANGES;');
  await describeSend(riffle, 'no spaces');
  await expect(sidebar.dialog.getByRole('button', { name: 'Send' })).toBeDisabled();
  await sidebar.dialog.getByRole('textbox').fill(output);
  await expect(sidebar.dialog).toContainText('This topic will be created');
  await sidebar.dialog.getByRole('button', { name: 'Send' }).click();
  await expect(results.root).toContainText(`Sending to ${output}: 2 records`);
  await expect(sidebar.item(output)).toBeVisible();
  await kafka.send(topic, [{ key: 'a', value: null }]);
  await expect(results.root).toContainText(`Sending to ${output}: 3 records`);
  const sent = ['a {"TENS":10}', 'b {"TENS":20}', 'a NULL'];
  expect(readBack(output)).toEqual(sent);

  await badge.click();
  await expect(riffle.message('Writes were turned off')).toBeVisible();
  await sidebar.root.getByRole('button', { name: 'Actions for Local' }).click();
  await riffle.page.getByRole('menuitemcheckbox', { name: 'Allow writes' }).click();
  await expect(badge).toBeVisible();
  await query.button('Run').click();
  await kafka.send(topic, [{ key: 'c', value: '{"QTY":3}' }]);
  await expect(results.cell('30')).toBeVisible();
  expect(readBack(output)).toEqual(sent);

  const restarted = await open();
  await describeSend(restarted, output);
  await expect(restarted.sidebar.dialog).toContainText('Writes are off for Local.');
});

test('a result sent to the Sandbox is a topic that another tab can follow', async ({ riffle }) => {
  const { sidebar, query, results } = riffle;
  await query.write('SELECT order_id, total FROM orders EMIT CHANGES LIMIT 5;');
  await describeSend(riffle, 'five');
  await riffle.page.keyboard.press('Enter');
  await expect(results.root).toContainText('Sent 5 records to five');
  await sidebar.queryTopic('five');
  await query.expectFigures('5 rows', 'Live');

  await riffle.tabs.first().click();
  await describeSend(riffle, 'five');
  await riffle.page.keyboard.press('Enter');
  await riffle.tabs.last().click();
  await query.expectFigures('10 rows');
});
