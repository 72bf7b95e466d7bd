import type { Locator, Page } from '@playwright/test';

/** The grid, chart and inspector of the tab in front. */
export class Results {
  readonly root: Locator;
  readonly grid: Locator;
  readonly headers: Locator;
  readonly chart: Locator;
  readonly legend: Locator;
  readonly planSteps: Locator;
  readonly inspector: Locator;
  readonly newRows: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.root = page.getByRole('region', { name: 'Result' });
    this.grid = this.root.getByRole('grid');
    this.headers = this.grid.getByRole('columnheader').and(page.locator(':not(.gutter)'));
    this.chart = this.root.getByRole('figure');
    this.legend = this.chart.getByRole('list', { name: 'Legend' }).getByRole('button');
    this.planSteps = this.root.getByRole('list', { name: 'Plan' }).getByRole('listitem');
    this.inspector = page.getByRole('complementary', { name: 'Inspector' });
    this.newRows = this.root.getByRole('button', { name: /new rows?$/ });
  }

  cell(text: string): Locator {
    return this.grid.getByRole('gridcell', { name: text, exact: true });
  }

  rowNumber(text: string): Locator {
    return this.grid.getByRole('rowheader', { name: text, exact: true });
  }

  header(name: string): Locator {
    return this.headers.filter({ has: this.page.getByTitle(`Menu of ${name}`, { exact: true }) });
  }

  async chooseForColumn(name: string, item: string): Promise<void> {
    await this.header(name).press('Alt+ArrowDown');
    await this.page.getByRole('menuitem', { name: item, exact: true }).press('Enter');
  }

  async goToRow(number: string): Promise<void> {
    await this.page.keyboard.press('ControlOrMeta+L');
    await this.page.getByRole('textbox', { name: 'Row' }).fill(number);
    await this.page.keyboard.press('Enter');
  }

  /** The text of the rows that are drawn, without their numbers, top to bottom. The grid keeps them in another order in the page. */
  rows(): Promise<string[][]> {
    return this.grid.getByRole('gridcell').evaluateAll((cells) => {
      const rows: string[][] = [];
      for (const cell of cells) {
        const index = Number(cell.closest('[role="row"]')?.ariaRowIndex);
        rows[index] ??= [];
        rows[index][Number(cell.ariaColIndex) - 2] = cell.textContent;
      }
      // A hidden column keeps its index.
      return Object.values(rows).map((row) => Object.values(row));
    });
  }

  /** What the chart has painted. */
  picture(): Promise<string> {
    return this.chart.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  async scroll(pixels: number): Promise<void> {
    await this.grid.hover();
    await this.page.mouse.wheel(0, pixels);
  }

  async show(view: 'Grid' | 'Chart' | 'Both' | 'Plan'): Promise<void> {
    await this.root.getByRole('radio', { name: view }).click();
  }
}
