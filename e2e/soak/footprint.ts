import { readdirSync } from 'node:fs';
import { expect } from '@playwright/test';
import type { Riffle } from '../pages/riffle.ts';
import { type ProcessFacts, processTree } from './processes.ts';

/** Figures by name. Those that end in "MB" are memory, and the rest are counts. */
export type Footprint = Record<string, number>;

const megabytes = (bytes: number) => Math.round(bytes / 2 ** 20 / 0.1) / 10;

function processesOf({ app }: Riffle): ProcessFacts[] {
  return processTree(app.process().pid as number);
}

function isRun({ commandLine }: ProcessFacts): boolean {
  return commandLine.includes('node.mojom.NodeService');
}

export function runsOf(riffle: Riffle): ProcessFacts[] {
  return processesOf(riffle).filter(isRun);
}

/** What a closed tab must give back, to the last one. `temporary` is the app's `TMPDIR`. */
export function resourcesOf(riffle: Riffle, temporary: string): Footprint {
  const processes = processesOf(riffle);
  const open = processes.flatMap((process) => process.open);
  return {
    processes: processes.length,
    sockets: open.filter((target) => target.startsWith('socket:')).length,
    // A spool has no name, so only its descriptor shows it.
    'temporary files': [...readdirSync(temporary), ...open.filter((target) => target.startsWith(temporary))].filter(
      (path) => /(^|\/)riffle-[^/]*$/.test(path),
    ).length,
  };
}

/** Main's and the page's heaps after a collection, and each process's memory. Runs are numbered by age. */
export async function memoryOf(riffle: Riffle): Promise<Footprint> {
  const main = await riffle.app.evaluate(({ BrowserWindow }) => {
    process.getBuiltinModule('v8').setFlagsFromString('--expose-gc');
    process.getBuiltinModule('vm').runInNewContext('gc')();
    return { ...process.memoryUsage(), pagePid: BrowserWindow.getAllWindows()[0].webContents.getOSProcessId() };
  });
  const session = await riffle.page.context().newCDPSession(riffle.page);
  await session.send('HeapProfiler.collectGarbage');
  const page = await session.send('Runtime.getHeapUsage');
  const { nodes, jsEventListeners } = await session.send('Memory.getDOMCounters');
  await session.detach();
  const processes = processesOf(riffle);
  const [runs, renderer] = [processes.filter(isRun), processes.filter(({ pid }) => pid === main.pagePid)];
  const others = processes.slice(1).filter((process) => !runs.includes(process) && !renderer.includes(process));
  const total = (some: ProcessFacts[]) => some.reduce((sum, process) => sum + process.megabytes, 0);
  return {
    'main heap MB': megabytes(main.heapUsed + main.arrayBuffers),
    'page heap MB': megabytes(page.usedSize),
    'DOM nodes': nodes,
    listeners: jsEventListeners,
    descriptors: processes.flatMap((process) => process.open).length,
    'main MB': processes[0].megabytes,
    'renderer MB': total(renderer),
    ...Object.fromEntries(runs.map((run, index) => [`run ${index + 1} MB`, run.megabytes])),
    'others MB': total(others),
  };
}

const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** How far a figure may drift. An allocator keeps some of what is freed, so a process gets more than a heap. */
function allowance(name: string, early: number): number {
  if (name.endsWith('heap MB')) return 2 + early / 10;
  if (name.endsWith('MB')) return 20 + early / 10;
  return ['DOM nodes', 'listeners', 'descriptors'].includes(name) ? early / 10 : 0;
}

/** Compares the second quarter of the samples with the last. The first is for caches to fill and code to compile. */
export function expectFlat(samples: readonly Footprint[]): void {
  const quarter = Math.ceil(samples.length / 4);
  const figures = Object.keys(samples[0]).map((name) => {
    const values = samples.map((sample) => sample[name]);
    return { name, early: median(values.slice(quarter, 2 * quarter)), late: median(values.slice(-quarter)) };
  });
  console.table(figures);
  expect(figures.filter(({ name, early, late }) => !(late <= early + allowance(name, early)))).toEqual([]);
}
