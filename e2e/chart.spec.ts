import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';

test('a chart is stacked, zoomed and saved, and a point opens the records that it counts', async ({ riffle }, info) => {
  const { query, results, frontTab } = riffle;
  await query.button('Run').click();
  await expect(query.phase).toHaveText('Live');
  await (await query.choices('Series')).filter({ hasText: 'Top 3' }).click();
  await expect(results.chart).toContainText('Other: sum of 2 smaller groups.');
  await (await query.choices('Chart type')).filter({ hasText: 'Stacked' }).click();

  const plot = results.chart.getByRole('img', { name: /^Stacked chart of/ });
  await plot.dragTo(plot, { sourcePosition: { x: 550, y: 30 }, targetPosition: { x: 700, y: 30 } });
  await expect(query.button('Reset zoom')).toBeVisible();

  const path = info.outputPath('chart.png');
  await riffle.choosePath(path);
  await query.button('Save as PNG').click();
  await expect(riffle.message('Saved the chart')).toBeVisible();
  expect(readFileSync(path).toString('latin1', 1, 4)).toBe('PNG');

  // Above the stack, which means all its series.
  const position = { x: 400, y: 11 };
  await plot.hover({ position });
  const values = await results.legend.allInnerTexts();
  const count = values.reduce((sum, text) => sum + Number(text.replace(/\D/g, '')), 0);
  await plot.click({ position });
  await expect(frontTab).toContainText('Records at');
  await expect(query.phase).toHaveText('Done', { timeout: 60_000 });
  await query.expectFigures(`${count} rows`);

  await riffle.page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.run(`SELECT DATE '2024-03-01' + i::INT AS day, i FROM range(3) t(i)`);
  await results.show('Chart');
  await expect(results.chart).toContainText('by day (UTC)');
  await expect(results.chart).toContainText('2024-03-03 00:00:00');
});
