import { expect, test } from './fixtures.ts';

test('a Fluent query is completed, corrected, run, charted and opened as ksql', async ({ riffle }) => {
  const { page, query, results, frontTab } = riffle;
  const generated = page.getByRole('region', { name: 'Generated ksql' });
  await page.getByRole('button', { name: 'More kinds of tab' }).click();
  await page.getByRole('menuitem', { name: 'New Fluent query' }).click();
  await expect(generated).toContainText('WINDOW TUMBLING (SIZE 1 MINUTE');
  await expect(query.editor.locator('.syntax-function').first()).toHaveText('from');
  const example = (await query.editor.locator('.cm-line').allTextContents()).join('\n');

  await query.write('');
  await page.keyboard.type("from('orde");
  await query.suggestions.filter({ hasText: /^orders/ }).click();
  await page.keyboard.type("').where(o => o.");
  await query.suggestions.filter({ hasText: /^payment/ }).click();
  await page.keyboard.type('.meth');
  await expect(query.suggestions).toHaveText([/^method.*STRING$/]);
  await query.suggestions.click();
  await page.keyboard.type(" === 'card'");
  await expect(generated).toContainText("WHERE payment->method = 'card'");

  await page.keyboard.insertText(' && o.total++');
  await expect(query.underlined).toHaveText('o.total++');
  await expect(generated).toContainText('At line 1');
  await expect(generated).toContainText("WHERE payment->method = 'card'");

  await query.run(`from('half').where(\n${example}`);
  await expect(results.cell('eu-west').first()).toBeVisible();
  await expect(results.chart).toBeVisible();

  await query.write(example);
  await expect(generated).toContainText('GROUP BY region');
  await query.button('Copy the ksql').click();
  await expect.poll(() => riffle.clipboard()).toMatch(/^SELECT region.*;$/s);
  await query.button('Open as a test').click();
  await expect(page.getByRole('tabpanel')).toContainText('GROUP BY region');
  await page.getByRole('tab', { name: 'Fluent 1', exact: true }).click();
  await query.button('Open as ksql').click();
  await expect(frontTab).toHaveText('Fluent 1 as ksql');
  await expect(generated).toBeHidden();
  await page.getByRole('radio', { name: 'Fluent' }).click();
  await expect(generated).toBeVisible();
  await expect(query.editor).toContainText('GROUP BY region');
});
