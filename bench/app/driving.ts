/// <reference lib="dom" />
/// <reference lib="dom.iterable" />
import { setTimeout as sleep } from 'node:timers/promises';
import type { Locator } from '@playwright/test';
import { Riffle } from '../../e2e/pages/riffle.ts';
import { temporaryFolder } from '../../scripts/temporary.ts';
import type { Topic } from '../dataset.ts';

/** As a user would between runs. Meanwhile the app starts the process for its next one. */
const PAUSE_MS = 2000;
const GIVE_UP_MS = 600_000;

/** An element that holds this text. */
export interface Sight {
  readonly selector: string;
  readonly text: string;
}

export const cell = (text = ''): Sight => ({ selector: '[role="gridcell"]', text });
export const phase = (text: string): Sight => ({ selector: '.status-bar [role="status"]', text });

/** Opens the real app on a new profile. */
export async function withRiffle<Value>(use: (riffle: Riffle) => Promise<Value>): Promise<Value> {
  const riffle = await Riffle.open(temporaryFolder('bench-app'));
  try {
    return await use(riffle);
  } finally {
    await riffle.quit();
  }
}

/** A new tab on the one saved connection, ready to run. */
export async function writeQuery(
  { sidebar, query }: Riffle,
  text: string,
  { range, live }: { range: string; live: boolean },
): Promise<void> {
  await sidebar.choose('Local', 'New query');
  await query.chooseRange(range);
  if ((await query.live.isChecked()) !== live) await query.live.click();
  await query.write(text);
}

/** The button that starts reading all of a topic. The app asks first about one of over a gigabyte. */
export async function startButton({ query }: Riffle, { records }: Topic): Promise<Locator> {
  const run = query.button(/^Run/);
  if (records < 5_000_000) return run;
  await run.click();
  const anyway = query.button('Read anyway');
  await anyway.waitFor();
  return anyway;
}

export function pause(): Promise<void> {
  return sleep(PAUSE_MS);
}

/** Runs in the page. What the last run left there goes with the click, before the first look. */
function watchFor({ event, sights, giveUpMs }: { event: string; sights: Sight[]; giveUpMs: number }): {
  millis: Promise<number>;
} {
  const millis = new Promise<number>((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`The app did not show ${JSON.stringify(sights)}.`)), giveUpMs);
    let clickedAt = 0;
    const observer = new MutationObserver(() => {
      const allShow = sights.every(({ selector, text }) =>
        [...document.querySelectorAll(selector)].some(
          (element) => element.textContent.includes(text) && element.checkVisibility({ visibilityProperty: true }),
        ),
      );
      if (!allShow) return;
      observer.disconnect();
      clearTimeout(timer);
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - clickedAt)));
    });
    addEventListener(
      event,
      ({ timeStamp }) => {
        clickedAt = timeStamp;
        observer.observe(document.body, { childList: true, characterData: true, subtree: true });
      },
      { capture: true, once: true },
    );
  });
  return { millis };
}

/** The milliseconds from a click to the end of the first frame that has all of `sights`, by the page's own clock. */
export async function timeClick(target: Locator, event: 'click' | 'dblclick', ...sights: Sight[]): Promise<number> {
  const watch = await target.page().evaluateHandle(watchFor, { event, sights, giveUpMs: GIVE_UP_MS });
  await target[event]();
  return watch.evaluate(({ millis }) => millis);
}

export function listMillis(millis: readonly number[]): string {
  return `${millis.map((each) => each.toFixed(0)).join(', ')} ms`;
}
