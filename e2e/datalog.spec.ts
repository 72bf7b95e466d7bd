import { expect, test } from './fixtures.ts';

test('Datalog and SQL are completed, corrected and run', async ({ riffle }) => {
  const { page, query, results } = riffle;
  await page.getByRole('radio', { name: 'Datalog' }).click();
  await query.chooseRange('Last 5 minutes');
  await query.write('');
  await expect(query.editor).toContainText(':kafka.record/topic');
  await page.keyboard.type('[:find ?region (count ?o) :where [?o :kafka.record/topic "orde');
  await query.suggestions.filter({ hasText: /^orders/ }).click();
  await page.keyboard.type('"] [?o :regi');
  await query.suggestions.filter({ hasText: /^:region/ }).click();
  await expect(query.underlined).toHaveText('?region');
  await page.keyboard.insertText(' ?region');
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(results.cell('eu-west').first()).toBeVisible();
  await expect(query.editor.locator('.syntax-function')).toHaveText('count');

  await query.run('[:find ?o :where [?o :kafka.record/topic "orders"] [?o :regoin]]');
  await expect(query.underlined).toHaveText(':regoin');

  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.write('SELECT $$;$$; /* a /* nested; */ note */ FROM orders o SELECT DISTINCT o.payment');
  await page.keyboard.type('.meth');
  await expect(query.suggestions).toHaveText([/^method.*STRING$/]);
  await query.suggestions.click();
  await page.keyboard.press('ControlOrMeta+Enter');
  await expect(results.cell('card')).toBeVisible();
  await expect(query.underlined).toHaveCount(0);

  await query.run("SELECT 'rank ' || range FROM range(500) ORDER BY range DESC");
  await query.expectFigures('500 rows');
  await expect(results.cell('rank 499')).toBeVisible();
});
