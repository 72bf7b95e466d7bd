import { readFileSync } from 'node:fs';
import type { Riffle } from '../../e2e/pages/riffle.ts';
import { processTree } from '../../e2e/soak/processes.ts';

/** Linux's USER_HZ. */
const TICKS_PER_SECOND = 100;

/** One of /proc's files for each of the app's processes. */
function readEach({ app }: Riffle, file: string): string[] {
  return processTree(app.process().pid as number).map(({ pid }) => readFileSync(`/proc/${pid}/${file}`, 'utf8'));
}

const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

/** In millions of bytes. RSS counts a page once for each process that shares it, and PSS once in all. */
export function memoryOf(riffle: Riffle): { rss: number; pss: number } {
  const rollups = readEach(riffle, 'smaps_rollup');
  const total = (figure: RegExp): number => (sum(rollups.map((text) => Number(figure.exec(text)?.[1]))) * 1024) / 1e6;
  return { rss: total(/^Rss:\s*(\d+)/m), pss: total(/^Pss:\s*(\d+)/m) };
}

/** User and system time, with that of children that have ended. */
export function processorSeconds(riffle: Riffle): number {
  const ticks = readEach(riffle, 'stat').flatMap((text) => text.split(') ').at(-1)?.split(' ').slice(11, 15) ?? []);
  return sum(ticks.map(Number)) / TICKS_PER_SECOND;
}
