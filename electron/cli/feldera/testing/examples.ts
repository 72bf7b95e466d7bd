import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { startFelderaDouble } from '../../../../e2e/doubles/feldera.ts';
import { startRiffle } from '../../testing/riffle.ts';

export function examplePath(name: string): string {
  return fileURLToPath(new URL(`../../../../examples/feldera/${name}`, import.meta.url));
}

export function exampleText(name: string): string {
  return readFileSync(examplePath(name), 'utf8');
}

/** Runs a program on a new double, as the examples' comments say to. */
export async function startProgram(program: string, ...options: string[]) {
  const double = await startFelderaDouble({ apiKey: false });
  onTestFinished(() => double.stop());
  return { double, ...startRiffle('query', '--feldera', double.url, '--allow-writes', ...options, '--', program) };
}
