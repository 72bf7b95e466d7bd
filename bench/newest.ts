/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { setTimeout as sleep } from 'node:timers/promises';
import { Riffle } from '../e2e/pages/riffle.ts';
import { temporaryFolder } from '../scripts/temporary.ts';
import type { Topic } from './dataset.ts';

/** As a user would between topics. Meanwhile the app starts the process for its next run. */
const PAUSE_MS = 2000;

/** Runs in the page: the milliseconds from the next double-click to the frame after the grid draws this text. */
function timeUntilCell(text: string): Promise<number> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`The grid did not show ${text}.`)), 10_000);
    let clickedAt = 0;
    addEventListener('dblclick', (event) => (clickedAt = event.timeStamp), { capture: true, once: true });
    const observer = new MutationObserver(() => {
      if (![...document.querySelectorAll('[role="gridcell"]')].some((cell) => cell.textContent.includes(text))) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now() - clickedAt));
    });
    observer.observe(document.body, { childList: true, characterData: true, subtree: true });
  });
}

/** Opens the topic in the real app, again and again, and times each until its very last order is on screen. */
export async function timeNewest({ broker, name, records }: Topic, rounds: number): Promise<string> {
  const lastOrderId = String(70_000_000 + records - 1);
  const riffle = await Riffle.open(temporaryFolder('bench-app'));
  try {
    const { page, sidebar } = riffle;
    await sidebar.connect(broker);
    await sidebar.filter(name);
    const millis: number[] = [];
    while (millis.length < rounds + 2) {
      await sleep(PAUSE_MS);
      const [elapsed] = await Promise.all([page.evaluate(timeUntilCell, lastOrderId), sidebar.item(name).dblclick()]);
      millis.push(elapsed);
      await page.keyboard.press('ControlOrMeta+W');
    }
    const times = millis.map((each) => each.toFixed(0)).join(', ');
    return `The newest 100 of ${records.toLocaleString('en')} records showed in the app after ${times} ms.`;
  } finally {
    await riffle.quit();
  }
}
