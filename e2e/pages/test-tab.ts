import type { Locator, Page } from '@playwright/test';

type Pane = 'Statements' | 'Input records' | 'Expected records';

/** The test tab in front. */
export class TestTab {
  readonly result: Locator;
  readonly verdict: Locator;
  /** The fields that the diff marks, the expected one before the actual one. */
  readonly marked: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.result = page.getByRole('region', { name: 'Result' });
    this.verdict = this.result.getByRole('status').first();
    this.marked = this.result.getByRole('mark');
  }

  async open(choice: 'New test' | 'Open a test file…' | 'Example test: movies'): Promise<void> {
    await this.page.getByRole('button', { name: 'More kinds of tab' }).click();
    await this.page.getByRole('menuitem', { name: choice }).click();
  }

  editor(pane: Pane): Locator {
    return this.page.getByRole('region', { name: pane }).getByRole('textbox');
  }

  async write(pane: Pane, ...lines: string[]): Promise<void> {
    await this.editor(pane).click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(lines.join('\n'));
  }

  async run(): Promise<void> {
    // Just after the window has opened, the tab's code may still be loading.
    await this.editor('Statements').waitFor();
    await this.page.keyboard.press('ControlOrMeta+Enter');
  }

  async capture(topic: string, count: number, connection = 'Sandbox'): Promise<void> {
    await this.page.getByRole('button', { name: 'Capture…' }).click();
    const dialog = this.page.getByRole('dialog', { name: 'Capture input records' });
    await dialog.getByLabel('Connection').selectOption({ label: connection });
    await dialog.getByLabel('Topic').fill(topic);
    await dialog.getByLabel('Newest records').fill(String(count));
    await dialog.getByRole('button', { name: 'Capture' }).click();
  }
}
