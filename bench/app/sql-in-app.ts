/// <reference lib="dom" />
import type { Topic } from '../dataset.ts';
import { sales } from '../snapshot-scenarios.ts';
import { pause, startButton, withRiffle, writeQuery } from './driving.ts';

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
export function timeSqlInApp(topic: Topic): Promise<string> {
  return withRiffle(async (riffle) => {
    const { page, sidebar, query } = riffle;
    await sidebar.connect(topic.broker);
    await writeQuery(riffle, '', { range: 'Everything', live: false });
    await page.getByRole('radio', { name: 'SQL', exact: true }).click();
    await query.write(sales(topic).sql);
    const start = await startButton(riffle, topic);
    await pause();
    const [gaps] = await Promise.all([page.evaluate(framesUntilCell), start.click()]);
    const seconds = gaps.reduce((sum, gap) => sum + gap) / 1000;
    gaps.sort((one, other) => one - other);
    const [median, longest] = [gaps[gaps.length >> 1], gaps.at(-1)].map((gap) => gap?.toFixed(0));
    return `SQL answered in the app after ${seconds.toFixed(2)} s. Between frames: ${median} ms at the median, and ${longest} ms at most.`;
  });
}
