import { expect, test } from './fixtures.ts';

test('the editor completes, explains and corrects a query', async ({ riffle: { page, query } }) => {
  await query.write('');
  await page.keyboard.type('SELECT * FROM orde');
  await expect(query.suggestions).toHaveText([/^orders/]);

  await query.write('SELECT * FROM orders o WHERE o.payment');
  await page.keyboard.type('->meth');
  await expect(query.suggestions).toHaveText([/^method.*STRING$/]);
  await query.suggestions.click();
  await expect(query.editor).toHaveText(/o\.payment->method$/);

  await query.write('SELECT UCASE(region), totl FROM orders;\nSELECT LCAS(region) FROM orders;');
  await expect(query.doubted).toHaveText('totl');
  await expect(query.underlined).toHaveText('LCAS');
  await query.doubted.hover();
  await expect(query.tooltip).toContainText('Did you mean "total"?');
  await query.editor.getByText('UCASE').hover();
  await expect(query.tooltip).toContainText('UCASE(text STRING) → STRING');
});

test('a declared table outlives a restart, joins in another tab, and can be dropped', async ({ open }) => {
  const first = await open();
  await first.query.run('CREATE TABLE busy AS SELECT region, COUNT(*) AS sales FROM orders GROUP BY region;');
  await first.sidebar.item('BUSY').press('ArrowRight');
  await expect(first.sidebar.root.getByRole('list', { name: 'Columns of BUSY' })).toContainText('SALES');
  await expect(first.query.currentState).toBeHidden();
  await first.query.write(
    'SELECT o.order_id, b.sales FROM orders o LEFT JOIN busy b ON o.region = b.region EMIT CHANGES;',
  );
  await first.query.currentState.check();

  const { page, sidebar, query, results, frontTab } = await open();
  await expect(query.currentState).toBeChecked();
  await query.button('Run').click();
  await expect(query.phase).toHaveText('Live');
  await expect(query.status).toContainText('0 unmatched');
  await results.show('Plan');
  const join = results.planSteps.filter({ hasText: 'Left join' });
  await expect(join).toContainText('0 unmatched');
  const counts = await join.innerText();
  await expect.poll(() => join.innerText()).not.toBe(counts);

  await sidebar.item('BUSY').dblclick();
  await expect(frontTab).toHaveText('BUSY');
  await expect(results.cell('eu-west')).toBeVisible();
  await sidebar.item('Sandbox').click();
  await expect(sidebar.item('BUSY')).toBeHidden();
  await sidebar.item('Sandbox').click();
  await sidebar.choose('BUSY', 'Edit');
  await expect(query.editor).toHaveText(/^CREATE TABLE busy/i);
  await sidebar.choose('BUSY', 'Drop…');
  await page.getByRole('alertdialog').getByRole('button', { name: 'Drop' }).click();
  await expect(sidebar.item('BUSY')).toBeHidden();
});
