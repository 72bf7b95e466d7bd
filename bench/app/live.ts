/// <reference lib="dom" />
import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import type { Riffle } from '../../e2e/pages/riffle.ts';
import { exitStatus } from '../../scripts/commands.ts';
import type { Topic } from '../dataset.ts';
import { delaysOf, type Frame } from './delays.ts';
import { cell, listMillis, pause, phase, timeClick, withRiffle, writeQuery } from './driving.ts';

/** LoadOrders.java's, for a live topic. */
const RECORDS_A_SECOND = 100_000;
const PARTITIONS = 4;
/** The producer needs these to reach its pace. */
const WARM_UP_SECONDS = 5;
const WATCHED_SECONDS = 15;

/** Has Kafka's Java producer make a topic and feed it, until it has sent `records` or `use` ends. */
async function whileProducing<Value>(
  { sidebar }: Riffle,
  { java: [java = '', ...javaArgs], broker, name, records }: Topic,
  use: () => Promise<Value>,
): Promise<Value> {
  const job = [join(import.meta.dirname, '../LoadOrders.java'), broker, 'flat', `${PARTITIONS}`];
  const producer = spawn(java, ['-XX:+UseSerialGC', ...javaArgs, ...job, `${name}=${records}=none`], {
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const ended = exitStatus(producer);
  try {
    await sidebar.filter(name);
    await expect(async () => {
      await sidebar.root.getByRole('button', { name: 'Refresh Local' }).click();
      await expect(sidebar.item(name)).toBeVisible({ timeout: 500 });
    }).toPass({ timeout: 60_000 });
    await sidebar.filter('');
    return await use();
  } finally {
    producer.kill();
    await ended;
  }
}

/** Runs in the page: each frame that changes the grid, until a second after the status bar has counted `rows`. */
function watchFrames(rows: string): Promise<Frame[]> {
  return new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error(`The result did not reach ${rows}.`)), 180_000);
    const frames: Frame[] = [];
    const status = document.querySelector('.tab-panel:not([inert]) .status-bar');
    const ending = setInterval(() => {
      if (!status?.textContent.includes(rows)) return;
      clearInterval(ending);
      setTimeout(() => resolve(frames), 1000);
    }, 500);
    const grid = document.querySelector('.tab-panel:not([inert]) .result-grid') as Element;
    let due = false;
    new MutationObserver(() => {
      if (due) return;
      due = true;
      requestAnimationFrame(() => {
        due = false;
        const times = grid.textContent.match(/\d{4}-\d\d-\d\dT[\d:.]{12}Z/g)?.sort();
        setTimeout(() => {
          if (times) frames.push({ drawnAt: Date.now(), newest: Date.parse(times.at(-1) ?? '') });
        });
      });
    }).observe(grid, { childList: true, characterData: true, subtree: true });
  });
}

/** Follows one topic from its first record to its last, all of which must become rows. */
function timeDelays(riffle: Riffle, cluster: Topic): Promise<string> {
  const topic = { ...cluster, name: 'live_tail', records: (WARM_UP_SECONDS + WATCHED_SECONDS) * RECORDS_A_SECOND };
  const { page, query, results } = riffle;
  return whileProducing(riffle, topic, async () => {
    await writeQuery(riffle, `SELECT * FROM ${topic.name} EMIT CHANGES;`, { range: 'Everything', live: true });
    await timeClick(query.button(/^Run/), 'click', cell());
    const rows = `${topic.records.toLocaleString('en')} rows`;
    const frames = await page.evaluate(watchFrames, rows);
    await query.expectFigures(rows, '0 undecodable');
    await results.goToRow('1');
    const first =
      (await results
        .rowNumber('1')
        .locator('xpath=ancestor::*[@role="row"]')
        .filter({ hasText: 'SKU-' })
        .textContent()) ?? '';

    const began = Date.parse(/\d{4}-\d\d-\d\dT[\d:.]{12}Z/.exec(first)?.[0] ?? '');
    const rate = Math.round(topic.records / ((frames.at(-1)?.newest ?? 0) - began)) * 1000;
    const delays = delaysOf(frames.filter(({ newest }) => newest >= began + WARM_UP_SECONDS * 1000));
    delays.sort((one, other) => one - other);
    const [median, high, most] = [0.5, 0.95, 1].map((part) => delays[Math.ceil(part * delays.length) - 1]);
    return (
      `At ${rate.toLocaleString('en')} records a second, from produce to screen: ${median} ms at the median, ` +
      `${high} at the 95th percentile and ${most} at most.`
    );
  });
}

function timeRunAndStop(riffle: Riffle, cluster: Topic, rounds: number): Promise<string> {
  const topic = { ...cluster, name: 'live_runs', records: 600 * RECORDS_A_SECOND };
  const { query } = riffle;
  return whileProducing(riffle, topic, async () => {
    await writeQuery(riffle, `SELECT * FROM ${topic.name} EMIT CHANGES;`, { range: 'New records only', live: true });
    await sleep(WARM_UP_SECONDS * 1000);
    const firstRows: number[] = [];
    const stops: number[] = [];
    while (stops.length < rounds + 2) {
      firstRows.push(await timeClick(query.button(/^Run/), 'click', cell('SKU-')));
      await pause();
      stops.push(await timeClick(query.button(/^Stop/), 'click', phase('Stopped')));
      await pause();
    }
    await riffle.page.keyboard.press('ControlOrMeta+W');
    return `First rows ${listMillis(firstRows)} after Run. Stopped after ${listMillis(stops)}.`;
  });
}

/** Tails every record of a busy topic in the real app. */
export function timeLive(cluster: Topic, rounds: number): Promise<string> {
  return withRiffle(async (riffle) => {
    await riffle.sidebar.connect(cluster.broker);
    await pause();
    // Chromium reports each task of over 50 ms.
    const longTasks = await riffle.page.evaluateHandle(() => {
      const millis: number[] = [];
      new PerformanceObserver((tasks) => millis.push(...tasks.getEntries().map(({ duration }) => duration))).observe({
        type: 'longtask',
      });
      return millis;
    });
    const remarks = [await timeRunAndStop(riffle, cluster, rounds), await timeDelays(riffle, cluster)];
    const longest = (await longTasks.jsonValue()).sort((one, other) => other - one).slice(0, 5);
    return `${remarks.join(' ')} The window's longest tasks: ${longest.length > 0 ? listMillis(longest) : 'none over 50 ms'}.`;
  });
}
