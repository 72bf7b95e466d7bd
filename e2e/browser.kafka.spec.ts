import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { BROKER, expect, test } from './fixtures.ts';

const SECOND = 1000;
/** 17:30 in the zone that the app runs in. */
const NOON = Date.parse('2024-03-01T12:00:00Z');
const KEEP = { 'retention.ms': -1 };

test('find a record, learn why another is not found, filter, query, and come back to it', async ({
  open,
  kafka,
  topic,
  folder,
}) => {
  const order = (n: number) => ({
    partition: n % 3,
    timestamp: NOON + n * SECOND,
    key: `order-${n}`,
    value: JSON.stringify({
      n,
      status: n % 320 === 7 ? 'failed' : 'paid',
      customer: { name: n === 12 ? 'Zoë' : `c${n}` },
    }),
  });
  await kafka.createTopic(topic, 3, KEEP);
  await kafka.send(
    topic,
    Array.from({ length: 960 }, (_, n) => order(n)),
  );
  await kafka.deleteRecords(topic, 0, 2);

  const riffle = await open();
  const { page, sidebar, browser, query, results } = riffle;
  const keys = async () => (await results.rows()).map((row) => row[1]);
  await sidebar.connect(BROKER);
  await sidebar.openTopic(topic);
  await expect(results.cell('order-959')).toBeInViewport();
  await query.expectFigures('100 rows', 'Live');

  const histogram = page.getByRole('figure', { name: 'Histogram' });
  await expect(histogram).toContainText('958 offsets');
  await query.button('Pause').click();
  await expect(query.phase).toHaveText('Paused');
  await kafka.send(topic, [order(960)]);
  await query.button('Resume').click();
  await expect(results.cell('order-960')).toBeInViewport();
  await expect(histogram).toContainText('959 offsets');

  // Far older than the newest 100.
  await browser.search('ZOË');
  await expect(browser.matches).toContainText('1 matchin 959 records · Whole topic');
  await expect.poll(keys).toEqual(['order-12']);
  await expect(results.grid.locator('mark')).toHaveText('Zoë');

  await browser.searchBox.press('Escape');
  await browser.drag(0.001, 0.1);
  await query.expectFigures('Done');
  await expect(results.cell('order-1')).toBeInViewport();
  await browser.search('order-500');
  await expect(browser.coverage).toContainText('Only this range is covered: From 2024-03-01 17:30');
  await query.button('Search the whole topic').click();
  await expect.poll(keys).toEqual(['order-500']);

  const producer = await kafka.producer({ 'transactional.id': topic });
  await producer.begin();
  await producer.send(topic, [{ ...order(961), key: 'pending' }]);
  await browser.search('pending');
  await expect(results.root).toContainText('Not found');
  await expect(browser.coverage).toContainText('The oldest retained record is from 2024-03-01 17:30:01');
  await expect(browser.coverage).toContainText('An open transaction holds back 1 offset.');
  await expect(browser.coverage.getByRole('row').nth(1)).toContainText('2 to 320');
  await query.button('Include uncommitted').click();
  await expect(results.grid).toContainText('uncommitted');
  await producer.abort();
  await expect(results.grid).toContainText('aborted');
  await page.getByRole('switch', { name: 'Uncommitted' }).click();

  await browser.search('order-327');
  await expect.poll(keys).toEqual(['order-327']);
  await browser.toggleColumn('status');
  await browser.chooseForCell(results.cell('failed'), '= "failed"');
  await browser.searchBox.press('Escape');
  await expect.poll(async () => (await keys()).sort()).toEqual(['order-327', 'order-647', 'order-7']);

  const path = join(folder, 'failed.csv');
  await riffle.exportTo(path);
  await expect(riffle.message('Exported 3 rows')).toBeVisible();
  const exported: Record<string, string>[] = parse(await readFile(path), { columns: true });
  expect(exported.map(({ status }) => status)).toEqual(['failed', 'failed', 'failed']);

  await query.button('Open as query').click();
  await expect(query.editor).toContainText("WHERE status = 'failed'");
  await query.expectFigures('3 rows');
  await page.keyboard.press('ControlOrMeta+W');

  const restarted = await open();
  await expect(restarted.browser.filters).toHaveText(['status = "failed"']);
  await expect(restarted.query.phase).toHaveText('Ready');
  await restarted.query.button('Load records').click();
  await expect(restarted.results.cell('failed')).toHaveCount(3);
  await restarted.query.button('Remove the filter status = "failed"').click();
  await restarted.query.expectFigures('100 rows');
});

test('inspect, copy, save and compare records', async ({ riffle, kafka, topic, folder }) => {
  const { page, sidebar, browser, query, results } = riffle;
  const { inspector } = results;
  const section = (name: string) => inspector.getByRole('region', { name, exact: true });
  const show = (view: string) => inspector.getByRole('radio', { name: view }).click();
  const press = (name: string) => inspector.getByRole('button', { name, exact: true }).click();
  const large = JSON.stringify({ readings: Array.from({ length: 100_000 }, (_, n) => n) });
  const binary = Buffer.from([0xff, 0x00, 0x41]);
  await kafka.createTopic(topic);
  await kafka.send(topic, [
    {
      key: 'first',
      value: '{"id":9007199254740993, "items":[{"unit price":1.10}]}',
      headers: [
        ['try', '1'],
        ['try', null],
      ],
    },
    { key: 'second', value: '{"id":9007199254740992,"items":[{"unit price":1.10}]}', headers: [['try', '1']] },
    { key: 'large', value: large },
    { key: 'binary', value: binary },
    { key: 'gone', value: null },
  ]);
  await sidebar.connect(BROKER);
  await sidebar.openTopic(topic);
  await expect(results.cell('tombstone')).toBeVisible();

  await results.cell('first').click();
  await expect(section('Value')).toContainText('JSON · 54 bytes');
  await expect(section('Headers').getByRole('listitem')).toHaveText(['try1', 'tryNULL']);
  await press('More for unit price');
  await page.getByRole('menuitem', { name: 'Copy ksql path' }).click();
  await expect.poll(() => riffle.clipboard()).toBe('items[1]->`unit price`');
  await press('Show id as a column');
  await expect(results.cell('9007199254740993')).toBeVisible();
  await show('Raw');
  await expect(section('Value')).toContainText('9007199254740993, "items"');

  await press('Pin to compare');
  await results.cell('second').click();
  await expect(section('Value').getByRole('listitem')).toHaveText(['id90071992547409939007199254740992']);
  await expect(section('Headers').getByRole('listitem')).toHaveText(['tryNULLmissing']);
  await inspector.getByRole('button', { name: /^Unpin/ }).click();

  await browser.chooseForCell(results.grid.getByRole('gridcell', { name: /^shortened/ }), 'Copy');
  await expect.poll(() => riffle.clipboard()).toBe(large);
  await results.cell('large').click();
  for (const branch of ['readings 100,000 items', '90,000 to 99,999', '99,900 to 99,999']) await press(branch);
  await expect(section('Value').getByRole('listitem').last()).toHaveText('9999999999');

  await results.cell('binary').click();
  await show('Hex');
  await expect(section('Value')).toContainText('ff 00 41');
  const path = join(folder, 'value.bin');
  await riffle.choosePath(path);
  await press("Save the value's bytes");
  await expect(riffle.message('Saved to')).toBeVisible();
  expect(await readFile(path)).toEqual(binary);

  await query.button(/^Value/).click();
  await page.getByRole('menuitemradio', { name: 'Int64' }).click();
  await expect(results.grid.getByText('undecoded')).toHaveCount(4);
  await expect(section('Value').getByRole('status')).toContainText('8 bytes');
});
