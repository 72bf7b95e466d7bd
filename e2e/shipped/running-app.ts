import { type SpawnOptions, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { chromium, expect, type Page } from '@playwright/test';
import { QueryTab } from '../pages/query-tab.ts';
import { Results } from '../pages/results.ts';

export interface RunningApp {
  readonly page: Page;
  readonly query: QueryTab;
  readonly results: Results;
}

/**
 * Starts the app in `cwd`, has `use` drive it, and closes its window. Playwright's own way into Electron needs Node's
 * inspector, which a fuse turns off, so this goes by Chromium's debugging port.
 */
export async function withApp(
  command: string,
  args: readonly string[],
  options: SpawnOptions & { cwd: string },
  use: (app: RunningApp) => Promise<void>,
): Promise<void> {
  const switches = [`--user-data-dir=${join(options.cwd, 'profile')}`, '--remote-debugging-port=0'];
  const child = spawn(command, [...args, ...switches], { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  const ended = once(child, 'exit');
  let log = '';
  child.stderr.setEncoding('utf8').on('data', (text) => {
    log += text;
  });
  try {
    await expect.poll(() => log).toMatch(/DevTools listening on \S+\s/);
    const [context] = (await chromium.connectOverCDP(/DevTools listening on (\S+)/.exec(log)[1])).contexts();
    const page = context.pages()[0] ?? (await context.waitForEvent('page'));
    await page.getByRole('tablist').waitFor({ state: 'attached' });
    await use({ page, query: new QueryTab(page), results: new Results(page) });
    await page.close();
    await expect.poll(() => child.exitCode).toBe(0);
  } finally {
    child.kill();
    await ended;
  }
}

/** Runs each language in a new tab. SQL and Datalog load DuckDB and start worker threads, each from a file of its own. */
export async function runEachLanguage({ page, query, results }: RunningApp): Promise<void> {
  await page.getByRole('button', { name: 'New tab', exact: true }).click();
  await query.chooseRange('Last 5 minutes');
  await query.run("SELECT UCASE(region) AS place FROM orders WHERE region = 'eu-west' EMIT CHANGES LIMIT 1;");
  await expect(results.cell('EU-WEST')).toBeVisible();

  await page.getByRole('radio', { name: 'Datalog' }).click();
  await query.run('[:find ?region :where [?o :kafka.record/topic "orders"] [?o :region ?region]]');
  await expect(results.cell('us-east')).toBeVisible();

  await page.getByRole('radio', { name: 'SQL', exact: true }).click();
  await query.run("SELECT DISTINCT region, 9007199254740993 AS n FROM orders WHERE region = 'eu-west'");
  await expect.poll(() => results.rows()).toEqual([['eu-west', '9007199254740993']]);
  await expect(page.getByRole('region', { name: 'Snapshots read' })).toContainText('orders');
}
