import { readFileSync } from 'node:fs';
import { expect, test } from './fixtures.ts';

test('a chart is stacked, zoomed and saved, and a point opens the records that it counts', async ({ riffle }, info) => {
  const { page, query, results, frontTab } = riffle;
  await query.button('Run').click();
  await expect(query.phase).toHaveText('Live');
  await (await query.choices('Series')).filter({ hasText: 'Top 3' }).click();
  await expect(results.chart).toContainText('Other: sum of 2 smaller groups.');
  await (await query.choices('Chart type')).filter({ hasText: 'Stacked' }).click();

  const plot = results.chart.getByRole('img', { name: /^Stacked chart of/ });
  await plot.dragTo(plot, { sourcePosition: { x: 150, y: 30 }, targetPosition: { x: 350, y: 30 } });
  await expect(query.button('Reset zoom')).toBeVisible();

  const path = info.outputPath('chart.png');
  await riffle.choosePath(path);
  await query.button('Save as PNG').click();
  await expect(riffle.message('Saved the chart')).toBeVisible();
  expect(readFileSync(path).toString('latin1', 1, 4)).toBe('PNG');

  await results.chart.getByRole('application').press('ArrowUp');
  const count = (await results.legend.last().innerText()).replace(/\D/g, '');
  await page.keyboard.press('Enter');
  await expect(frontTab).toContainText('Other at');
  await expect(query.phase).toHaveText('Done');
  await query.expectFigures(`${count} rows`);
});
