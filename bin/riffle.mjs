#!/usr/bin/env node
import { isFresh } from '../scripts/build/freshness.mjs';
import { terminateWhenOrphaned } from '../scripts/orphan.mjs';
import { ROOT } from '../scripts/root.mjs';

// npm moves to the package's folder, but the user's relative paths start where they typed the command.
if (process.env.npm_lifecycle_event === 'riffle') {
  process.chdir(process.env.INIT_CWD ?? '.');
  terminateWhenOrphaned();
}

if (process.argv.length === 2) {
  process.exit(await runScript('scripts/start.ts'));
}
if (!isFresh('cli')) {
  const status = await runScript('scripts/build/main.ts', 'cli');
  if (status !== 0) process.exit(status);
}
await import(new URL('../dist/cli/main.js', import.meta.url).href);

/**
 * In a process of its own, so that a query never shares one with the TypeScript loader or the bundler.
 * @param {string[]} command
 */
async function runScript(...command) {
  const { spawn } = await import('node:child_process');
  const env = { ...process.env, INIT_CWD: process.cwd() };
  const child = spawn(process.execPath, ['--import', 'tsx', ...command], { cwd: ROOT, env, stdio: ['ignore', 2, 2] });
  return new Promise((resolve) => child.on('close', (status) => resolve(status ?? 1)));
}
