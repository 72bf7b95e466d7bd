import { type ChildProcess, type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { basename, delimiter, join } from 'node:path';
import { terminateWhenOrphaned } from './orphan.mjs';

/** A failure whose message says all that a developer needs, so it is shown without a stack. */
export class SetupError extends Error {}

export const isRoot = process.getuid?.() === 0;

/** Progress goes to standard error, because standard output may be carrying a query's result. */
export function say(message: string): void {
  process.stderr.write(`${message}\n`);
}

export function hasCommand(name: string): boolean {
  const extensions = process.platform === 'win32' ? ['.exe', '.cmd'] : [''];
  const folders = (process.env.PATH ?? '').split(delimiter);
  return folders.some((folder) => extensions.some((extension) => existsSync(join(folder, name + extension))));
}

/** The status as a shell would report it. */
export async function exitStatus(child: ChildProcess): Promise<number> {
  const [code, signal] = (await once(child, 'close')) as [number | null, NodeJS.Signals];
  return code ?? 128 + constants.signals[signal];
}

/** Runs a set-up command with all its output on standard error. */
export async function run(command: string, args: readonly string[], options: SpawnOptions = {}): Promise<void> {
  const status = await exitStatus(spawn(command, args, { stdio: ['ignore', 2, 2], ...options }));
  if (status !== 0) throw new SetupError(`${basename(command)} failed with status ${status}.`);
}

/** Runs a command in this terminal, passing on requests to stop, and gives its exit status. */
export async function runInForeground(
  command: string,
  args: readonly string[],
  options: SpawnOptions = {},
): Promise<number> {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  child.stdout?.pipe(process.stdout);
  const stopListening = onStopRequest((signal) => child.kill(signal));
  return exitStatus(child).finally(stopListening);
}

/** Calls `listener` in place of dying on Ctrl+C, SIGTERM or a closed terminal, until the returned function is called. */
function onStopRequest(listener: (signal: NodeJS.Signals) => void): () => void {
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  for (const signal of signals) process.on(signal, listener);
  return () => {
    for (const signal of signals) process.off(signal, listener);
  };
}

/** Dying of a signal would skip the 'exit' listeners that remove temporary data. */
export function exitOnStopRequest(status: number): void {
  onStopRequest(() => process.exit(status));
}

/** The body of a script that npm runs, which resolves to its exit status. */
export function runScript(main: () => Promise<number>): Promise<void> {
  terminateWhenOrphaned();
  return runMain(main);
}

/** The same for a program that may outlive the shell that started it. */
export async function runMain(main: () => Promise<number>): Promise<void> {
  try {
    process.exitCode = await main();
  } catch (error) {
    if (!(error instanceof SetupError)) throw error;
    say(error.message);
    process.exitCode = 1;
  }
}
