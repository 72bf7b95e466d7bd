import { expect, test } from './fixtures.ts';

test('a newcomer presses Run and watches the grid and the chart move', async ({ riffle: { query, results } }) => {
  await expect(query.editor).toContainText('WINDOW TUMBLING');
  await expect(query.phase).toHaveText('Ready');
  await query.button('Run').click();

  await expect(query.phase).toHaveText('Live');
  await query.expectFigures('Last hour, then live', '0 undecodable');
  await expect(results.legend).toHaveText([/^ap-south/, /^eu-west/, /^sa-east/, /^us-east/, /^us-west/]);
  await expect(results.chart).toContainText('per minute, by record timestamp (Asia/Colombo)');
  await expect(results.grid.getByRole('gridcell', { name: 'us-west' }).first()).toBeVisible();
  const [rows, picture] = [await results.rows(), await results.picture()];
  await expect.poll(() => results.rows()).not.toEqual(rows);
  await expect.poll(() => results.picture()).not.toBe(picture);

  await query.button('Stop').click();
  await expect(query.phase).toHaveText('Stopped');
  const latest = await results.chart.innerText();
  await results.chart.getByRole('img').hover();
  await expect.poll(() => results.chart.innerText()).not.toBe(latest);

  await (await query.choices('Measure')).last().click();
  await expect(query.button(/^Measure: lost_sales$/i)).toBeVisible();
  await results.show('Chart');
  await expect(results.grid).toBeHidden();
});

test('tabs keep their text and their runs, and a closed one can be reopened', async ({ open }) => {
  const { app, page, sidebar, query, results, tabs, frontTab } = await open();
  await page.keyboard.press('ControlOrMeta+P');
  await page.keyboard.type('ORD');
  await expect(sidebar.item('pageviews')).toBeHidden();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Enter');
  await query.expectFigures('Newest 100, then live');
  await query.button('Open as query').click();
  await expect(query.editor).toHaveText(/^SELECT \*\s*FROM orders/);
  await query.expectFigures('Newest 100, then live');

  await query.run('SELECT region, COUNT(*) FROM orders GROUP BY region EMIT CHANGES;');
  await expect(results.root).toContainText('This aggregate covers only the newest 100 records');
  await query.button('Use everything').click();
  await query.expectFigures('Everything, then live', '5 rows');

  await page.keyboard.press('ControlOrMeta+T');
  await expect(query.phase).toHaveText('Ready');
  await query.write('-- a thought');
  await page.keyboard.press('F2');
  await page.keyboard.type('Notes\n');
  await page.keyboard.press('ControlOrMeta+W');
  await expect(tabs).toHaveText(['Failed payments', 'Get started', 'orders', 'orders query']);
  await expect(results.cell('eu-west')).toBeVisible();
  await expect(query.phase).toHaveText('Live');

  await page.keyboard.press('ControlOrMeta+Shift+T');
  await expect(frontTab).toHaveText('Notes');
  await expect(query.editor).toBeFocused();
  await page.keyboard.type(', unfinished');

  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].setSize(1024, 700));
  await expect.poll(() => page.evaluate(() => outerWidth)).toBe(1024);

  const restarted = await open();
  expect(await restarted.page.evaluate(() => outerWidth)).toBe(1024);
  await expect(restarted.tabs).toHaveText(['Failed payments', 'Get started', 'orders', 'orders query', 'Notes']);
  await expect(restarted.query.editor).toHaveText('-- a thought, unfinished');
});

test("an event's id leads to its record in a topic", async ({ riffle: { page, sidebar, browser, results } }) => {
  await sidebar.item('Event store').click();
  await sidebar.root
    .getByRole('treeitem', { name: /^order-/ })
    .first()
    .dblclick();
  await page.getByRole('option', { name: /OrderPlaced/ }).click();
  const id = await results.inspector.getByText(/^ord-\d+$/).innerText();
  await results.inspector.getByRole('button', { name: 'More for order_id' }).click();
  await page.getByRole('menuitem', { name: 'Find in a topic…' }).click();
  await page
    .getByRole('dialog')
    .getByRole('option', { name: /^orders/ })
    .click();
  await expect(browser.searchBox).toHaveValue(id);
  await expect(results.cell(id)).toBeVisible();
});

test('Run takes the statement at the cursor, or the selection', async ({ riffle: { page, query, results } }) => {
  await query.run('SELECT region FROM orders LIMIT 1;\nSELECT currency FROM orders LIMIT 23;');
  await query.expectFigures('23 rows');
  await expect(results.headers.last()).toContainText(/currency/i);

  for (const key of ['ArrowLeft', 'ArrowLeft', 'Shift+Home', 'ControlOrMeta+Enter']) await page.keyboard.press(key);
  await query.expectFigures('2 rows');

  for (const key of ['ArrowLeft', 'ArrowUp', 'ControlOrMeta+Enter']) await page.keyboard.press(key);
  await query.expectFigures('1 row');
  await expect(results.headers.last()).toContainText(/region/i);
});

test('the time field picker names the field that a declaration chose', async ({ riffle: { query } }) => {
  await query.run(`CREATE STREAM o WITH (KAFKA_TOPIC='orders', TIMESTAMP='placed_at');
    SELECT region, COUNT(*) FROM o WINDOW TUMBLING (SIZE 1 MINUTE) GROUP BY region;`);
  await expect(query.button('Time field: placed_at')).toBeVisible();
  await query.write('SELECT * FROM orders;');
  await expect(query.button('Time field: Record timestamp')).toBeVisible();
});
