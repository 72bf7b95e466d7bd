import { join } from 'node:path';
import { buildIfStale } from './build.ts';
import { runInForeground, runScript, SetupError, say } from './commands.ts';
import { requireCommand } from './debian.ts';
import { prepareApp } from './electron/prepare.ts';
import provideBroker from './kafka/global-setup.ts';
import { brokerObstacle } from './kafka/jars.ts';
import { ROOT } from './root.mjs';

await runScript(async () => {
  const obstacle = brokerObstacle();
  if (obstacle && process.env.CI === 'true') throw new SetupError(`${obstacle} CI may not skip the tests that use it.`);
  if (obstacle) warnOfSkipping(obstacle);
  else await requireCommand('The test suite', 'kcat');

  await buildIfStale();
  await prepareApp();
  const stopBroker = obstacle ? undefined : await provideBroker();
  try {
    const vitest = await runTool('vitest/vitest.mjs', 'run', ...(obstacle ? ['--project=unit'] : []));
    if (wasInterrupted(vitest)) return vitest;
    const playwright = await runTool('@playwright/test/cli.js', 'test');

    say(`\nVitest ${outcome(vitest)}. Playwright ${outcome(playwright)}.`);
    if (obstacle) warnOfSkipping(obstacle);
    return vitest || playwright;
  } finally {
    await stopBroker?.();
  }
});

function runTool(script: string, ...args: string[]): Promise<number> {
  return runInForeground(process.execPath, [join(ROOT, 'node_modules', script), ...args]);
}

function wasInterrupted(status: number): boolean {
  return status > 128;
}

function outcome(status: number): string {
  return status === 0 ? 'passed' : 'FAILED';
}

function warnOfSkipping(obstacle: string): void {
  const rule = '!'.repeat(80);
  say(`\n${rule}\nSKIPPED: every test that needs Kafka.\n${obstacle}\n${rule}\n`);
}
