import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { startKurrentDouble } from './doubles/kurrent.ts';
import { BROKER, expect, test } from './fixtures.ts';

const MINUTE = 60_000;
/** 17:30 in the zone that the app runs in. */
const NOON = Date.parse('2024-03-01T12:00:00Z');
/** The broker would delete records this old. */
const KEEP = { 'retention.ms': -1 };

test('connect, watch a windowed query, export it, restart, join it with events, and leave no trace', async ({
  open,
  kafka,
  topic,
  folder,
}) => {
  const sent: { region: string; timestamp: number }[] = [];
  const produce = (count: number, regions: string[], from: number) => {
    const sales = Array.from({ length: count }, (_, n) => ({
      region: regions[((n * n) % 7) % regions.length] ?? '',
      timestamp: from + n * 170,
    }));
    sent.push(...sales);
    return kafka.send(
      topic,
      sales.map(({ region, timestamp }, n) => ({ partition: n % 3, timestamp, value: JSON.stringify({ region }) })),
    );
  };
  const tally = () => {
    const counts = new Map<string, number>();
    for (const { region, timestamp } of sent) {
      const group = `${region},${timestamp - (timestamp % MINUTE)}`;
      counts.set(group, (counts.get(group) ?? 0) + 1);
    }
    return counts;
  };
  await kafka.createTopic(topic, 3, KEEP);
  await produce(700, ['north', 'south'], NOON);
  const before = { topics: await kafka.topics(), groups: await kafka.groups() };

  const riffle = await open();
  const { sidebar, query, results } = riffle;
  await sidebar.describeConnection('Local', BROKER);
  await sidebar.testConnection();
  await expect(sidebar.dialog).toContainText('Connected: 1 broker');
  await sidebar.saveConnection();
  await sidebar.queryTopic(topic);
  await query.expectFigures('100 rows', 'Live');

  const sql = `SELECT region, WINDOWSTART, COUNT(*) AS n FROM ${topic} WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY region EMIT CHANGES;`;
  await query.chooseRange('Everything');
  await query.run(sql);
  const shown = (region: string, minute: number) => [
    region,
    `2024-03-01 17:3${minute}:00`,
    String(tally().get(`${region},${NOON + minute * MINUTE}`)),
  ];
  await expect
    .poll(() => results.rows())
    .toEqual([shown('north', 0), shown('south', 0), shown('north', 1), shown('south', 1)]);
  await expect(results.legend).toHaveText([`north ${shown('north', 1)[2]}`, `south ${shown('south', 1)[2]}`]);
  const picture = await results.picture();

  await produce(300, ['north', 'west'], NOON + MINUTE);
  await expect
    .poll(() => results.rows())
    .toEqual([shown('north', 0), shown('south', 0), shown('north', 1), shown('south', 1), shown('west', 1)]);
  await expect(results.legend).toHaveText(
    ['north', 'south', 'west'].map((region) => `${region} ${shown(region, 1)[2]}`),
  );
  expect(await results.picture()).not.toBe(picture);

  // Far more rows than the grid has loaded, so that the export has to reach past them.
  await produce(20_000, ['north', 'south', 'east', 'west'], NOON + 2 * MINUTE);
  await query.expectFigures('21,000 read', '21,000 matched', '0 undecodable', '0 late');
  const path = join(folder, 'sales.csv');
  await riffle.exportTo(path);
  await expect(riffle.message(`Exported ${tally().size} rows`)).toBeVisible();
  const [header, ...rows]: string[][] = parse(await readFile(path));
  expect(header?.map((name) => name.toLowerCase())).toEqual(['region', 'windowstart', 'n']);
  expect(rows.map(String).sort()).toEqual([...tally()].map(String).sort());

  const restarted = await open();
  await expect(restarted.frontTab).toHaveText(topic);
  await expect(restarted.query.editor).toHaveText(sql);
  await expect(restarted.query.phase).toHaveText('Ready');
  await expect(restarted.sidebar.item('Local')).toHaveAttribute('aria-expanded', 'false');
  await restarted.query.button('Run').click();
  await restarted.query.expectFigures('21,000 read');

  const server = await startKurrentDouble();
  try {
    for (const stream of ['order-a/b #1', 'cart-1']) {
      const data = Buffer.from('{"region":"west","total":9007199254740993}');
      const event = { id: crypto.randomUUID(), type: 'Placed', isJson: true, data, metadata: Buffer.of() };
      await server.store.append(stream, [event], 'any', new AbortController().signal);
    }
    const connection = { kind: 'kurrent', id: 'events', name: 'Events', hosts: server.address };
    await restarted.page.evaluate((saved) => window.riffle.call('connection.save', saved), { connection, secrets: {} });
    await restarted.query.run(
      `SELECT e.ROWSTREAM, e.total, COUNT(*) FROM \`Events/$ce-order\` e JOIN ${topic} s WITHIN 36500 DAYS ON e.region = s.region GROUP BY e.ROWSTREAM, e.total EMIT CHANGES;`,
    );
    const west = sent.filter(({ region }) => region === 'west').length;
    await expect.poll(() => restarted.results.rows()).toEqual([['order-a/b #1', '9007199254740993', String(west)]]);
  } finally {
    await server.stop();
  }

  expect({ topics: await kafka.topics(), groups: await kafka.groups() }).toEqual(before);
});

test('the grid follows the tail until the user scrolls away', async ({ riffle, kafka, topic }) => {
  const { sidebar, query, results } = riffle;
  let produced = 0;
  const produce = (count: number) =>
    kafka.send(
      topic,
      Array.from({ length: count }, () => ({ value: `{"name":"n${++produced}"}` })),
    );
  await kafka.createTopic(topic);
  await produce(150);
  await sidebar.connectAndQuery(BROKER, topic);
  await expect(results.cell('n150')).toBeInViewport();
  await produce(250);
  await expect(results.cell('n400')).toBeInViewport();

  // The first turn of the wheel ends the rush, which gives the grid its full length back.
  await expect(async () => {
    await results.scroll(-100_000);
    await expect(results.cell('n51')).toBeInViewport({ timeout: 500 });
  }).toPass();
  await produce(75);
  await expect(results.newRows).toHaveText('75 new rows');
  await expect(results.cell('n51')).toBeInViewport();
  await query.expectFigures('425 rows');

  await riffle.tabs.first().click();
  await riffle.tabs.last().click();
  await expect(results.cell('n51')).toBeInViewport();

  await results.newRows.press('Enter');
  await expect(results.cell('n475')).toBeInViewport();
  await kafka.send(topic, [{ value: '{"name":"last","added":true}' }]);
  await expect(results.cell('last')).toBeInViewport();
  await expect(results.headers.last()).toContainText('added');
  await expect(results.newRows).toBeHidden();
  await riffle.page.keyboard.press('ArrowUp');
  await expect(results.grid.locator('.ag-row.selected:focus-within')).toContainText('last');

  await sidebar.filter(topic);
  await expect(sidebar.item(topic)).toBeVisible();
  await kafka.deleteTopic(topic);
  await query.expectFigures('Failed', 'Incomplete');
  await expect(sidebar.item(topic)).toBeHidden();
});

test('values keep every digit and their kind, and markup stays text', async ({ riffle, kafka, topic }) => {
  const { page, sidebar, results } = riffle;
  const markup = '<b>bold</b>';
  const long = 'x'.repeat(20_000);
  const nested = '{"b":12345678901234567890,"1":[1.10]}';
  const values = ['9007199254740993', 'null', '""', '"null"', `"${markup}"`, nested, `"${long}"`];
  await kafka.createTopic(topic, 1, KEEP);
  await kafka.send(topic, [
    ...values.map((value) => ({
      key: 'k',
      timestamp: NOON,
      value: `{"<i>a.b</i>":${value}}`,
      headers: [
        ['h', '1'],
        ['h', null],
      ] as const,
    })),
    { key: Buffer.from([0xff, 0]), timestamp: NOON, value: '{}' },
    { key: 'k', timestamp: NOON, value: null },
  ]);
  await sidebar.connectAndQuery(BROKER, topic);

  await expect
    .poll(async () => (await results.rows()).map((row) => row.at(-1)))
    .toEqual([
      '9007199254740993',
      'NULL',
      'empty',
      'null',
      markup,
      nested,
      `${long.slice(0, 400)}… 19,600 more characters`,
      'missing',
      'tombstone',
    ]);
  expect((await results.rows())[7]).toEqual(['2024-03-01 17:30:00.000', '0', '7', '0xff00', 'missing']);
  await expect(results.headers).toContainText(['Time Asia/Colombo', 'Partition', 'Offset', 'Key', '<i>a.b</i>']);
  await expect(results.grid.locator('b, i')).toHaveCount(0);

  await results.grid.getByRole('gridcell', { name: /more characters/ }).click();
  await page.keyboard.press('ControlOrMeta+C');
  await expect.poll(() => riffle.clipboard()).toBe(long);

  await page.keyboard.press('ArrowUp');
  const section = (name: string) => results.inspector.getByRole('region', { name });
  await expect(section('Values')).toContainText(/b12345678901234567890.*1\.10/);
  await expect(section('Record')).toContainText('Offset5');
  await expect(section('Headers').getByRole('listitem')).toHaveText(['h1', 'hNULL']);
  await section('Values').getByRole('button', { name: 'Copy b', exact: true }).click();
  await expect.poll(() => riffle.clipboard()).toBe('12345678901234567890');
});

test('the time field and the range decide the windows', async ({
  riffle: { sidebar, query, results },
  kafka,
  topic,
}) => {
  const click = (at: string, minute: number) => ({
    timestamp: NOON + minute * MINUTE,
    value: JSON.stringify({ page: 'home', meta: { at } }),
  });
  await kafka.createTopic(topic, 1, KEEP);
  await kafka.send(topic, [
    click('2023-05-05T00:10:00Z', 0),
    click('2023-05-05T00:20:00Z', 1),
    click('2023-05-05T03:00:00Z', 2),
  ]);
  await sidebar.connectAndQuery(BROKER, topic);
  await query.run(`SELECT page, COUNT(*) FROM ${topic} WINDOW TUMBLING (SIZE 1 HOUR) GROUP BY page EMIT CHANGES;`);
  await expect.poll(() => results.rows()).toEqual([['2024-03-01 17:30:00', 'home', '3']]);

  const fields = await query.choices('Time field');
  await expect(fields.nth(1)).toContainText('meta->at');
  await fields.nth(1).click();
  await query.button('Run').click();
  await expect
    .poll(() => results.rows())
    .toEqual([
      ['2023-05-05 05:30:00', 'home', '2'],
      ['2023-05-05 08:30:00', 'home', '1'],
    ]);
  await expect(results.chart).toContainText('by meta->at (Asia/Colombo)');

  await query.chooseSpan('2024-03-01T17:31', '2024-03-01T17:32');
  await expect(query.live).not.toBeChecked();
  await query.button('Run').click();
  await query.expectFigures('Done', 'From 2024-03-01 17:31:00 to 17:32:00');
  await expect.poll(() => results.rows()).toEqual([['2023-05-05 05:30:00', 'home', '1']]);
});

test('a malformed record is counted and can be opened, and the run goes on', async ({ riffle, kafka, topic }) => {
  const { page, sidebar, query, results } = riffle;
  await kafka.createTopic(topic);
  await kafka.send(
    topic,
    ['{"name":"before"}', '{"name":', '{"name":"after"}'].map((value) => ({ value })),
  );
  await sidebar.connectAndQuery(BROKER, topic);
  await expect(results.cell('after')).toBeVisible();
  await query.expectFigures('2 rows', '3 read', 'Live');

  await query.button('1 undecodable').click();
  const record = page.getByRole('dialog', { name: 'Undecodable records' }).getByRole('region', { name: 'Record' });
  await expect(record).toContainText('partition 0, offset 1');
  await expect(record).toContainText('{"name":');
  await record.getByRole('radio', { name: 'Hex' }).click();
  await expect(record).toContainText('7b 22 6e 61 6d 65 22 3a');
});
