import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { BROKER, expect, test } from './fixtures.ts';

test('SQL loads a topic once, refreshes it, sees the latest, and joins a saved result', async ({
  riffle,
  kafka,
  topic,
  folder,
}) => {
  const { page, sidebar, query, results } = riffle;
  const stock = (key: string, n?: string) => ({ key, value: n === undefined ? null : `{"sku":"${key}","n":${n}}` });
  const expectRows = (...rows: string[][]) => expect.poll(() => results.rows()).toEqual(rows);
  const used = page.getByRole('region', { name: 'Snapshots read' });
  const listed = page.getByRole('region', { name: 'Snapshots', exact: true });
  await kafka.createTopic(topic, 1);
  await kafka.send(topic, [stock('a', '1'), stock('b', '2'), stock('a', '9007199254740993')]);
  await sidebar.connectAndQuery(BROKER, topic);
  await query.expectFigures('3 rows');
  await query.button('Save as a snapshot').click();
  await page.getByRole('textbox', { name: 'Name' }).fill('earlier');
  await page.keyboard.press('Enter');
  await expect(listed.getByRole('button')).toHaveText([/^earlier/]);

  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.write('FROM earlier SELECT earlier');
  await page.keyboard.type('.sk');
  await expect(query.suggestions).toHaveText([/^sku.*STRING$/]);
  await page.keyboard.press('Escape');
  await query.chooseRange('Everything');
  const totals = `SELECT sku, sum(n) AS total FROM ${topic} WHERE sku IS NOT NULL GROUP BY sku ORDER BY sku`;
  await query.run(totals);
  await expectRows(['a', '9007199254740994'], ['b', '2']);

  await kafka.send(topic, [stock('b'), stock('c', '5')]);
  await query.run(`${totals} DESC`);
  await expectRows(['b', '2'], ['a', '9007199254740994']);
  await query.button('Refresh and run').click();
  await expectRows(['c', '5'], ['b', '2'], ['a', '9007199254740994']);

  await query.button(/^Records:/).click();
  await page.getByLabel('For', { exact: true }).selectOption(topic);
  await page.getByLabel('Versions').selectOption('The latest of each entity');
  await page.keyboard.press('Escape');
  await query.run(`SELECT t.sku, count(e.n) FROM ${topic} t LEFT JOIN earlier e USING (sku) GROUP BY 1 ORDER BY 1`);
  await expectRows(['a', '2'], ['c', '0']);
  await expect(used).toContainText('Latest per key');

  await kafka.send(topic, [stock('d', '6')]);
  await listed.getByRole('button', { name: topic }).click();
  const card = page.getByRole('dialog', { name: `Snapshot of ${topic}` });
  await expect(card.getByRole('cell')).toHaveText(['0', '0', '5']);
  await card.getByRole('button', { name: 'Refresh' }).click();
  await expect(card.getByRole('cell')).toHaveText(['0', '0', '6']);
  await card.getByRole('button', { name: 'Drop' }).click();
  await expect(listed.getByRole('button')).toHaveCount(1);
  await expect.poll(() => readdir(join(folder, 'profile', 'snapshots'))).toHaveLength(1);

  await page.keyboard.press('ControlOrMeta+Shift+H');
  await expect(page.getByRole('region', { name: 'Selected query' })).toContainText('Set per source');
});
