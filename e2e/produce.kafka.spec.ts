import { readBack } from '../electron/kafka/testing/read-back.ts';
import { BROKER, expect, test } from './fixtures.ts';
import { Producer } from './pages/producer.ts';

const NOT_UTF8 = Buffer.from([0xc3, 0x28]);
const FAILED = 40;

test('produce a record, resend one edited, and resend a search across a restart', async ({ open, kafka, topic }) => {
  const dead = `${topic}.dlt`;
  await kafka.createTopic(topic, 2);
  await kafka.createTopic(dead, 2);
  const failed = Array.from({ length: FAILED }, (_, n) => `{"n":${n},"status":"failed"}`);
  await kafka.send(dead, [
    ...failed.map((value, n) => ({ partition: n % 2, key: `k${n}`, value, headers: [['error', 'boom'] as const] })),
    { partition: 1, key: NOT_UTF8, value: '{\r\n  "note": "tpyo"\r\n}', headers: [['trace', NOT_UTF8]] },
  ]);

  let riffle = await open();
  const { page, sidebar, browser, results } = riffle;
  const producer = new Producer(page);
  await sidebar.connect(BROKER);
  await sidebar.openTopic(dead);

  await browser.chooseForCell(results.cell('{"note":"tpyo"}'), 'Resend this record…');
  await producer.field('Value').fill('{\n  "note": "typo"\n}');
  await producer.press('Allow writes');
  await producer.dialog.getByRole('button', { name: 'Send' }).dblclick({ delay: 150 });
  await expect(riffle.message('partition 1, offset 21.')).toBeVisible();
  expect(readBack(dead).at(-1)).toMatchObject({
    key: NOT_UTF8,
    value: Buffer.from('{\r\n  "note": "typo"\r\n}'),
    headers: 'trace=\xc3(',
  });
  await page.keyboard.press('Escape');

  await page.getByRole('button', { name: 'Produce', exact: true }).click();
  await producer.field('Topic').fill(topic);
  await page.mouse.click(5, 5);
  await producer.field('Value').fill('draft');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Produce', exact: true }).click();
  await expect(producer.field('Value')).toHaveValue('draft');
  await expect(producer.field('Topic')).toHaveValue(dead);
  await producer.field('Key format').selectOption({ label: 'Int64' });
  await producer.field('Key').fill('9007199254740993');
  await producer.field('Value').fill('{"price": 1.10');
  await producer.field('Partition').fill('0');
  await producer.addHeader(1, 'a', 'Hex', 'ff');
  await producer.addHeader(2, 'a', 'Null');
  await expect(producer.dialog.getByRole('button', { name: 'Send' })).toBeEnabled();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(riffle.message(/Value: /)).toBeVisible();
  await producer.field('Value').fill('{"price": 1.10}');
  await producer.press('Send');
  await producer.press('Show record');
  await expect(results.cell('{"price":1.10}')).toBeVisible();
  expect(readBack(dead)[20]).toMatchObject({ key: Buffer.from('0020000000000001', 'hex'), headers: 'a=\xff,a=NULL' });
  await page.keyboard.press('ControlOrMeta+W');

  await browser.search('failed');
  await expect(browser.matches).toContainText(String(FAILED));
  await page.getByRole('button', { name: 'Resend all' }).click();
  await producer.field('Topic').fill(dead);
  await expect(riffle.message('hold each of them twice')).toBeVisible();
  await producer.field('Topic').fill(topic);
  await producer.field('Records a second').fill('10');
  await producer.dialog.getByRole('checkbox', { name: 'error' }).check();
  await producer.press(`Send ${FAILED} records`);
  await expect(riffle.message(`Sending from ${dead}`)).toContainText(/[1-9]\d* of 40/);

  riffle = await open();
  await expect(riffle.message('Stopped sending')).toBeVisible();
  expect(readBack(topic).length).toBeLessThan(FAILED);
  await riffle.page.getByRole('button', { name: 'Allow writes and resume' }).click();
  await expect(riffle.message(`Sent ${FAILED} records`)).toBeVisible();
  expect(readBack(topic).map(({ value, headers }) => [String(value), headers])).toEqual(
    [0, 1].flatMap((partition) => failed.filter((_, n) => n % 2 === partition)).map((value) => [value, '']),
  );
});
