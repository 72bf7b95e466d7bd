import type { TestContext } from 'vitest';
import { say } from '../../commands.ts';
import { pythonObstacle, pythonWith } from '../environment.ts';

/** Leaves time to fetch the packages. */
export const PYTHON_TIMEOUT = 300_000;

/** Without a Python that the packages support, the test is skipped, and says so. With CI=true it fails. */
export function pythonForTest({ skip, task }: TestContext, name: string) {
  const obstacle = process.env.CI === 'true' ? undefined : pythonObstacle(name);
  if (obstacle) {
    const rule = '!'.repeat(80);
    say(`\n${rule}\nSKIPPED, as it needs Python: ${task.name}\n${obstacle}\n${rule}\n`);
    skip(obstacle);
  }
  return pythonWith(name);
}
