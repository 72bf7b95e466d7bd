import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { buildIfStale } from '../../../scripts/build.ts';
import { tempFolder } from '../../system/testing/temp-folder.ts';

export const PROGRAM = fileURLToPath(new URL('../../../dist/cli/main.js', import.meta.url));

await buildIfStale('cli');

/** On Windows every signal kills outright, so a message stands in for one that the command should hear. */
function spawnWithSignalDouble(args: string[]) {
  const relay = 'data:text/javascript,process.on("message", (signal) => process.emit(signal)).channel.unref()';
  const child = spawn(process.execPath, ['--import', relay, PROGRAM, ...args], {
    stdio: ['pipe', 'pipe', 'pipe', 'ipc'],
  });
  const kill = child.kill.bind(child);
  child.kill = (signal = 'SIGTERM') => (signal === 'SIGKILL' ? kill(signal) : child.send(signal));
  return child;
}

/** Starts the built command. What it has printed so far is in `seen`. */
export function startRiffle(...args: string[]) {
  const child =
    process.platform === 'win32' ? spawnWithSignalDouble(args) : spawn(process.execPath, [PROGRAM, ...args]);
  onTestFinished(() => void child.kill('SIGKILL'));
  const seen = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const) {
    child[name].setEncoding('utf8').on('data', (text) => {
      seen[name] += text;
    });
  }
  return {
    child,
    ended: once(child, 'close').then(([status]) => ({ status, ...seen })),
    prints: (text: string) => vi.waitUntil(() => seen.stdout.includes(text), { timeout: 20_000 }),
  };
}

export function riffleQuery(...args: string[]) {
  return startRiffle('query', ...args).ended;
}

/** The options that make `lines` the topic `name`. */
export function fileOption(name: string, lines: readonly string[]): string[] {
  const path = join(tempFolder(), `${name}.ndjson`);
  writeFileSync(path, lines.map((line) => `${line}\n`).join(''));
  return ['--file', `${name}=${path}`];
}

export function jsonRows(stdout: string) {
  return stdout
    .split('\n')
    .slice(0, -1)
    .map((line) => JSON.parse(line));
}
