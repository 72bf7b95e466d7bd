import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { temporaryFolder } from '../../scripts/temporary.ts';
import { digestLines } from '../answer.ts';
import { riffle as commandLine } from '../contenders.ts';
import type { Topic } from '../dataset.ts';
import { measure } from '../measure.ts';
import { median } from '../report.ts';
import { salesPerMinute } from '../scenarios.ts';
import { cell, listMillis, pause, phase, startButton, timeClick, withRiffle, writeQuery } from './driving.ts';

const CHART = { selector: 'figure canvas', text: '' };

/** The app and the command line take turns at the tumbling aggregate, and the app's export is held to what that prints. */
export function timeWindowInApp(topic: Topic, rounds: number): Promise<string> {
  return withRiffle(async (riffle) => {
    const text = salesPerMinute(topic);
    await riffle.sidebar.connect(topic.broker);
    await writeQuery(riffle, text, { range: 'Everything', live: false });
    const inApp: number[] = [];
    const printed: number[] = [];
    while (inApp.length < rounds) {
      const start = await startButton(riffle, topic);
      await pause();
      inApp.push(await timeClick(start, 'click', phase('Done'), cell(), CHART));

      const path = join(temporaryFolder('bench-export'), 'sales.ndjson');
      await riffle.exportTo(path);
      await riffle.message('Exported').waitFor();
      await pause();
      const [peer] = await measure([commandLine(topic, text)], 1);
      expect(await digestLines(readFileSync(path, 'utf8').trimEnd().split('\n'))).toBe(peer?.answer);
      printed.push(1000 * (peer?.seconds[0] ?? 0));
    }
    return (
      `With grid and chart live, the window query took ${listMillis(inApp)} in the app, and ${listMillis(printed)} ` +
      `on the command line: ${(median(printed) / median(inApp)).toFixed(2)}x its speed.`
    );
  });
}
