// What the command does first in a checkout, where the sources may be newer than the bundles. It is not packed.
import { isFresh } from '../scripts/build/freshness.mjs';
import { terminateWhenOrphaned } from '../scripts/orphan.mjs';
import { ROOT } from '../scripts/root.mjs';

// npm moves to the package's folder, but the user's relative paths start where they typed the command.
if (process.env.npm_lifecycle_event === 'riffle') {
  process.chdir(process.env.INIT_CWD ?? '.');
  terminateWhenOrphaned();
}

/** @type {(args: string[]) => Promise<never>} */
export const startApp = async (args) => process.exit(await runScript('scripts/start.ts', ...args));

export async function buildCommandLine() {
  const status = isFresh('cli') ? 0 : await runScript('scripts/build/main.ts', 'cli');
  if (status !== 0) process.exit(status);
}

/**
 * In a process of its own, so that a query never shares one with the TypeScript loader or the bundler.
 * @param {string[]} command
 * @returns {Promise<number>}
 */
async function runScript(...command) {
  const { spawn } = await import('node:child_process');
  const env = { ...process.env, INIT_CWD: process.cwd() };
  const child = spawn(process.execPath, ['--import', 'tsx', ...command], { cwd: ROOT, env, stdio: ['ignore', 2, 2] });
  return new Promise((resolve) => child.on('close', (status) => resolve(status ?? 1)));
}
