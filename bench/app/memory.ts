import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from '@playwright/test';
import { lastOrderId, type Topic } from '../dataset.ts';
import { pause, phase, startButton, timeClick, withRiffle, writeQuery } from './driving.ts';
import { memoryOf } from './usage.ts';

const SAMPLE_MS = 500;

/** Reads every record of a topic into the grid, and watches the memory of all the app's processes. */
export function measureMemory(topic: Topic): Promise<string> {
  return withRiffle(async (riffle) => {
    await riffle.sidebar.connect(topic.broker);
    await writeQuery(riffle, `SELECT * FROM ${topic.name} EMIT CHANGES;`, { range: 'Everything', live: false });
    const start = await startButton(riffle, topic);
    await pause();
    const samples = [memoryOf(riffle)];
    const reading = timeClick(start, 'click', phase('Done'));
    while (!(await Promise.race([reading, sleep(SAMPLE_MS)]))) samples.push(memoryOf(riffle));

    const rows = `${topic.records.toLocaleString('en')} rows`;
    await riffle.query.expectFigures(rows);
    await expect(riffle.results.cell(lastOrderId(topic))).toBeVisible();
    await pause();
    samples.push(memoryOf(riffle));
    const [pss, rss] = (['pss', 'rss'] as const).map((kind) => {
      const sizes = samples.map((sample) => Math.round(sample[kind]));
      return `${sizes[0]} MB before, ${Math.max(...sizes)} at most and ${sizes.at(-1)} after`;
    });
    return `A result of ${rows} took ${((await reading) / 1000).toFixed(1)} s. Summed PSS: ${pss}. Summed RSS: ${rss}.`;
  });
}
