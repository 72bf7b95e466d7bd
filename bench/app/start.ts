import { spawn } from 'node:child_process';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { exitStatus } from '../../scripts/commands.ts';
import { type AppCommand, commandFor } from '../../scripts/electron/command.ts';
import { prepareApp } from '../../scripts/electron/prepare.ts';
import { temporaryFolder } from '../../scripts/temporary.ts';
import { median } from '../report.ts';
import { listMillis } from './driving.ts';

const GIVE_UP_MS = 60_000;

async function timeLaunch({ executable, args, env }: AppCommand, profile: string, typed = ''): Promise<number> {
  const probe = join(import.meta.dirname, 'start-probe.cjs');
  const began = performance.now();
  const child = spawn(executable, ['--require', probe, ...args, `--user-data-dir=${profile}`], {
    env: { ...env, PROBE_TYPES: typed },
    stdio: ['ignore', 'pipe', 'ignore'],
    timeout: GIVE_UP_MS,
  });
  let millis: number | undefined;
  createInterface(child.stdout).on('line', (line) => {
    if (line === 'usable') millis = performance.now() - began;
  });
  await exitStatus(child);
  if (millis === undefined) throw new Error(`The window of ${args[0]} did not become usable.`);
  return millis;
}

/** Riffle and a blank window take turns, each on a profile of its own that its first start makes. */
export async function timeStart(_: unknown, rounds: number): Promise<string> {
  const riffle = await prepareApp();
  const blank = await commandFor(riffle.executable, join(import.meta.dirname, 'blank-window.cjs'));
  const profiles = temporaryFolder('bench-start');
  // Untimed, so that neither pays for a cold disk cache.
  await timeLaunch(blank, join(profiles, 'unused'));
  const ours: number[] = [];
  const theirs: number[] = [];
  for (let round = 0; round <= 2 * rounds; round++) {
    theirs.push(await timeLaunch(blank, join(profiles, 'blank')));
    ours.push(await timeLaunch(riffle, join(profiles, 'riffle'), `/*${round}*/`));
  }
  const [ourFirst, theirFirst] = [ours.splice(0, 1), theirs.splice(0, 1)];
  return (
    `The editor showed typing ${listMillis(ours)} after launch, and a blank window drew after ${listMillis(theirs)}: ` +
    `${(median(ours) / median(theirs)).toFixed(2)}x its time. On new profiles: ${listMillis(ourFirst)} and ${listMillis(theirFirst)}.`
  );
}
