/// <reference lib="dom" />
import { setTimeout as sleep } from 'node:timers/promises';
import { Riffle } from '../e2e/pages/riffle.ts';
import { temporaryFolder } from '../scripts/temporary.ts';
import type { Topic } from './dataset.ts';
import { sales } from './snapshot-scenarios.ts';

/** As a user would before running. Meanwhile the app starts the process for that run. */
const PAUSE_MS = 2000;

/** Runs in the page: the milliseconds between frames, from the next click to the grid's first cell. */
function framesUntilCell(): Promise<number[]> {
  return new Promise((resolve) => {
    const gaps: number[] = [];
    let last: number | undefined;
    const watch = {
      frame(): void {
        const now = performance.now();
        if (last !== undefined) gaps.push(now - last);
        last = now;
        if (document.querySelector('[role="gridcell"]')) resolve(gaps);
        else requestAnimationFrame(watch.frame);
      },
    };
    addEventListener('click', watch.frame, { capture: true, once: true });
  });
}

/** Runs the first query on a topic in the real app, and watches the window's frames until the answer shows. */
export async function timeSqlInApp(topic: Topic): Promise<string> {
  const riffle = await Riffle.open(temporaryFolder('bench-app'));
  try {
    const { page, sidebar, query } = riffle;
    await sidebar.connect(topic.broker);
    // It has a topic of the same name.
    await sidebar.item('Sandbox').click();
    await sidebar.choose(topic.name, 'Query');
    await page.getByRole('radio', { name: 'SQL', exact: true }).click();
    await query.chooseRange('Everything');
    await query.write(sales(topic).sql);
    // The app asks first about a topic of over a gigabyte.
    const asks = topic.records >= 5_000_000;
    if (asks) await query.button(/^Run/).click();
    const start = query.button(asks ? 'Read anyway' : /^Run/);
    await start.waitFor();
    await sleep(PAUSE_MS);
    const [gaps] = await Promise.all([page.evaluate(framesUntilCell), start.click()]);
    const seconds = gaps.reduce((sum, gap) => sum + gap) / 1000;
    gaps.sort((one, other) => one - other);
    const [median, longest] = [gaps[gaps.length >> 1], gaps.at(-1)].map((gap) => gap?.toFixed(0));
    return `SQL answered in the app after ${seconds.toFixed(2)} s. Between frames: ${median} ms at the median, and ${longest} ms at most.`;
  } finally {
    await riffle.quit();
  }
}
