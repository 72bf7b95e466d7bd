// Takes the README's picture: `npx tsx e2e/screenshot.ts`.
import { join } from 'node:path';
import { ROOT } from '../scripts/root.mjs';
import { temporaryFolder } from '../scripts/temporary.ts';
import { Riffle } from './pages/riffle.ts';

const riffle = await Riffle.open(temporaryFolder('screenshot'), 'UTC');
try {
  const { page, query, results } = riffle;
  await query.button('Run').click();
  await query.phase.filter({ hasText: 'Live' }).waitFor();
  await results.legend.first().waitFor();
  // The rate settles from the history's to the live feed's.
  await page.waitForTimeout(3000);
  await page.mouse.move(0, 0);
  await page.screenshot({ path: join(ROOT, 'docs/images/riffle.png') });
} finally {
  await riffle.quit();
}
