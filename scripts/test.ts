import type { StdioOptions } from 'node:child_process';
import { join } from 'node:path';
import { buildIfStale } from './build.ts';
import { runInForeground, runScript, SetupError, say } from './commands.ts';
import { requireCommand } from './debian.ts';
import { prepareApp } from './electron/prepare.ts';
import provideBroker from './kafka/global-setup.ts';
import { kafkaTestsObstacle } from './kafka/jars.ts';
import { ROOT } from './root.mjs';

const VITEST = 'vitest/vitest.mjs';
const PLAYWRIGHT = '@playwright/test/cli.js';

const statuses = new Map<string, number>();

await runScript(async () => {
  const obstacle = kafkaTestsObstacle();
  if (obstacle && process.env.CI === 'true') throw new SetupError(`${obstacle} CI may not skip the tests that use it.`);
  if (obstacle) warnOfSkipping(obstacle);
  else await requireCommand('The test suite', 'kcat');

  await buildIfStale();
  await prepareApp();
  const stopBroker = obstacle ? undefined : await provideBroker();
  try {
    // Two lanes keep two cores busy. The broker and the display each serve one suite at a time.
    const onBroker = obstacle ? Promise.resolve() : runSuite('Kafka tests', VITEST, 'run', '--project=kafka');
    const onDisplay = runSuite('App', PLAYWRIGHT, 'test', '--project=app').then(() =>
      runSuite('Packaged app', PLAYWRIGHT, 'test', '--project=packaged'),
    );
    await Promise.all([
      onBroker.then(() => runSuite('Unit tests', VITEST, 'run', '--project=unit', '--project=isolated')),
      Promise.all([onBroker, onDisplay]).then(() =>
        obstacle ? undefined : runSuite('App on Kafka', PLAYWRIGHT, 'test', '--project=kafka'),
      ),
    ]);

    say(`\n${[...statuses].map(([suite, status]) => `${suite}: ${status === 0 ? 'passed' : 'FAILED'}.`).join(' ')}`);
    if (obstacle) warnOfSkipping(obstacle);
    return Math.max(...statuses.values());
  } finally {
    await stopBroker?.();
  }
});

async function runSuite(suite: string, script: string, ...args: string[]): Promise<void> {
  const wasInterrupted = [...statuses.values()].some((status) => status > 128);
  if (wasInterrupted) return;
  // Two suites share the terminal, and through a pipe neither redraws it.
  const stdio: StdioOptions = ['ignore', 'pipe', 'inherit'];
  statuses.set(
    suite,
    await runInForeground(process.execPath, [join(ROOT, 'node_modules', script), ...args], { stdio }),
  );
}

function warnOfSkipping(obstacle: string): void {
  const rule = '!'.repeat(80);
  say(`\n${rule}\nSKIPPED: every test that needs Kafka.\n${obstacle}\n${rule}\n`);
}
