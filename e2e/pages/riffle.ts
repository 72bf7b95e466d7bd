import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { chromium, type ElectronApplication, type Locator, type Page } from '@playwright/test';
import { type LaunchOptions, launchRiffle } from '../launch.ts';
import { Browser } from './browser.ts';
import { QueryTab } from './query-tab.ts';
import { Results } from './results.ts';
import { Sidebar } from './sidebar.ts';

/** Half an hour off UTC's hours, so that a time shown in the wrong zone cannot pass. */
const TIME_ZONE = 'Asia/Colombo';

export class Riffle {
  readonly app: ElectronApplication;
  readonly page: Page;
  readonly sidebar: Sidebar;
  readonly query: QueryTab;
  readonly browser: Browser;
  readonly results: Results;
  /** Uncaught exceptions and logged errors, which no test expects. */
  readonly pageErrors: string[] = [];

  private constructor(app: ElectronApplication, page: Page) {
    this.app = app;
    this.page = page;
    this.sidebar = new Sidebar(page);
    this.query = new QueryTab(page);
    this.browser = new Browser(page);
    this.results = new Results(page);
    page.on('pageerror', (error) => this.pageErrors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && this.pageErrors.push(message.text()));
  }

  static async open(userDataDir: string, env?: LaunchOptions['env']): Promise<Riffle> {
    const app = await launchRiffle({ userDataDir, env: { TZ: TIME_ZONE, ...env } });
    const riffle = new Riffle(app, await app.firstWindow());
    await riffle.page.getByRole('tablist').waitFor({ state: 'attached' });
    return riffle;
  }

  /** Playwright gives up on a page that has crashed, so the one in its place is reached by a new connection. */
  async afterCrash(): Promise<Riffle> {
    const profile = await this.app.evaluate(({ app }) => app.getPath('userData'));
    const [port] = (await readFile(join(profile, 'DevToolsActivePort'), 'utf8')).split('\n');
    const browser = await chromium.connectOverCDP(`http://127.0.0.1:${port}`);
    return new Riffle(this.app, browser.contexts()[0]?.pages()[0] as Page);
  }

  get tabs(): Locator {
    return this.page.getByRole('tab');
  }

  get frontTab(): Locator {
    return this.page.getByRole('tab', { selected: true });
  }

  /** A message of any tone, wherever it shows. */
  message(text: string | RegExp): Locator {
    return this.page.getByRole('alert').or(this.page.getByRole('status')).filter({ hasText: text });
  }

  /** The system's file dialogs cannot be driven, so a double answers them with `path`. */
  async choosePath(path: string): Promise<void> {
    await this.app.evaluate(({ dialog }, filePath) => {
      dialog.showSaveDialog = async () => ({ canceled: false, filePath });
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [filePath] });
    }, path);
  }

  /** As the system does it, since a `File` that a page makes has no path. */
  async drop(files: string[], target: Locator): Promise<void> {
    const { x = 0, y = 0 } = (await target.boundingBox()) ?? {};
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const) {
      await session.send('Input.dispatchDragEvent', { type, x: x + 10, y: y + 10, data });
    }
  }

  /** In the format that the path's extension names. `choices` are other radio buttons of the dialog. */
  async exportTo(path: string, ...choices: string[]): Promise<void> {
    await this.choosePath(path);
    await this.query.button('Export…').click();
    const dialog = this.page.getByRole('dialog', { name: 'Export', exact: true });
    const format = path.endsWith('.parquet') ? 'Parquet' : path.endsWith('.ndjson') ? 'NDJSON' : 'CSV';
    for (const name of [format, ...choices]) await dialog.getByRole('radio', { name, exact: true }).check();
    await dialog.getByRole('button', { name: 'Export', exact: true }).click();
  }

  clipboard(): Promise<string> {
    return this.app.evaluate(({ clipboard }) => clipboard.readText());
  }

  quit(): Promise<void> {
    return this.app.close();
  }
}
