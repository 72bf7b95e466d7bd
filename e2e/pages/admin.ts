import { expect, type Locator, type Page } from '@playwright/test';

/** The tables and dialogs for topics and consumer groups. */
export class Admin {
  readonly dialog: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.dialog = page.getByRole('dialog').or(page.getByRole('alertdialog'));
  }

  /** Counts from 0, below the headings. */
  row(table: string, index: number): Locator {
    return this.page
      .getByRole('table', { name: table, exact: true })
      .getByRole('row')
      .nth(index + 1);
  }

  /** Checks the row's first cells. */
  async expectRow(table: string, index: number, cells: readonly string[]): Promise<void> {
    const shown = async (): Promise<string[]> => this.row(table, index).getByRole('cell').allInnerTexts();
    await expect.poll(async () => (await shown()).slice(0, cells.length)).toEqual(cells);
  }

  button(name: string): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  choose(segment: string): Promise<void> {
    return this.page.getByRole('radio', { name: segment, exact: true }).click();
  }

  fill(label: string, text: string): Promise<void> {
    return this.dialog.getByLabel(label, { exact: true }).and(this.page.locator('input, textarea')).fill(text);
  }
}
