import type { Locator, Page } from '@playwright/test';

/** The Records section of the topic tab in front. Its grid and inspector are those of `Results`. */
export class Browser {
  readonly searchBox: Locator;
  readonly matches: Locator;
  readonly coverage: Locator;
  readonly filters: Locator;
  readonly histogram: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.searchBox = page.getByRole('searchbox', { name: 'Search records' });
    this.matches = page.getByRole('region', { name: 'Matches' });
    this.coverage = page.getByRole('region', { name: 'Coverage' });
    this.filters = page.getByRole('list', { name: 'Filters' }).getByRole('listitem');
    this.histogram = page.getByRole('slider', { name: 'Volume over time' });
  }

  async search(text: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+F');
    await this.page.keyboard.insertText(text);
    await this.page.keyboard.press('Enter');
  }

  async chooseForCell(cell: Locator, action: string): Promise<void> {
    await cell.click({ button: 'right' });
    await this.page.getByRole('menuitem', { name: action, exact: true }).click();
  }

  async toggleColumn(field: string): Promise<void> {
    await this.page.getByRole('button', { name: 'Columns', exact: true }).click();
    await this.page.getByRole('dialog', { name: 'Columns' }).getByText(field, { exact: true }).click();
    await this.page.keyboard.press('Escape');
  }

  /** Between two shares of the histogram's width. */
  async drag(from: number, to: number): Promise<void> {
    const width = await this.histogram.evaluate((plot) => plot.clientWidth);
    await this.histogram.dragTo(this.histogram, {
      sourcePosition: { x: from * width, y: 10 },
      targetPosition: { x: to * width, y: 10 },
    });
  }
}
