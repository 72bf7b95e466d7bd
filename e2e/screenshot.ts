// Takes the README's pictures: `npm run screenshot`.
import { join } from 'node:path';
import { ROOT } from '../scripts/root.mjs';
import { temporaryFolder } from '../scripts/temporary.ts';
import { Riffle } from './pages/riffle.ts';

const riffle = await Riffle.open(temporaryFolder('screenshot'), { TZ: 'UTC' });
try {
  const { page, sidebar, browser, query, results } = riffle;
  await query.button('Run').click();
  await query.phase.filter({ hasText: 'Live' }).waitFor();
  await results.legend.first().waitFor();
  // Late in a minute, the newest window is nearly full, and by then the rate is the live feed's.
  do await page.waitForTimeout(3000);
  while (new Date().getSeconds() < 50);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, 'docs/images/riffle.png') });

  await page.emulateMedia({ colorScheme: 'dark' });
  await sidebar.openTopic('orders');
  await results.grid.getByRole('gridcell').first().waitFor();
  await browser.search('failed');
  await page.waitForTimeout(3000);
  await results.grid
    .getByRole('gridcell', { name: /failed/ })
    .nth(7)
    .dblclick();
  await results.inspector.waitFor();
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, 'docs/images/browser.png') });
} finally {
  await riffle.quit();
}
