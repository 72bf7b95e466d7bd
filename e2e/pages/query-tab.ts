import { expect, type Locator, type Page } from '@playwright/test';

/** The toolbar, editor and status bar of the tab in front. */
export class QueryTab {
  readonly editor: Locator;
  /** The text that is underlined as wrong. */
  readonly underlined: Locator;
  /** The text that is underlined as doubtful. */
  readonly doubted: Locator;
  readonly suggestions: Locator;
  readonly tooltip: Locator;
  readonly currentState: Locator;
  readonly live: Locator;
  readonly status: Locator;
  readonly phase: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.editor = page.getByRole('textbox', { name: 'Query' });
    this.underlined = this.editor.locator('.cm-lintRange-error');
    this.doubted = this.editor.locator('.cm-lintRange-warning');
    this.suggestions = page.getByRole('listbox', { name: 'Completions' }).getByRole('option');
    this.tooltip = page.locator('.cm-tooltip-hover');
    this.currentState = page.getByRole('switch', { name: 'Join tables as they are now' });
    this.live = page.getByRole('switch', { name: 'Live' });
    this.status = page.getByRole('region', { name: 'Run status' });
    this.phase = this.status.getByRole('status');
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('tabpanel').getByRole('button', { name, exact: true });
  }

  async write(text: string): Promise<void> {
    await this.editor.click();
    await this.page.keyboard.press('ControlOrMeta+A');
    await this.page.keyboard.insertText(text);
  }

  async run(text: string): Promise<void> {
    await this.write(text);
    await this.page.keyboard.press('ControlOrMeta+Enter');
  }

  async chooseRange(preset: string): Promise<void> {
    await this.button(/^Range:/).click();
    await this.page.getByRole('dialog', { name: 'Range' }).getByRole('button', { name: preset }).click();
  }

  /** Times are as a `datetime-local` input takes them. */
  async chooseSpan(from: string, to: string): Promise<void> {
    await this.button(/^Range:/).click();
    const picker = this.page.getByRole('dialog', { name: 'Range' });
    await picker.getByLabel('From', { exact: true }).fill(from);
    await picker.getByLabel('To', { exact: true }).fill(to);
    await picker.getByRole('button', { name: 'Use this span' }).click();
  }

  /** Opens a picker, and gives its choices. */
  async choices(picker: 'Connection' | 'Time field' | 'Measure' | 'Series' | 'Chart type'): Promise<Locator> {
    await this.button(new RegExp(`^${picker}:`)).click();
    return this.page.getByRole('menuitemradio');
  }

  /** Each figure as the status bar words it, such as "3 rows" or "0 late". */
  async expectFigures(...figures: string[]): Promise<void> {
    for (const figure of figures) await expect(this.status.getByText(figure, { exact: true })).toBeVisible();
  }
}
