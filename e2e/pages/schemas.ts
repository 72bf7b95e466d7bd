import type { Locator, Page } from '@playwright/test';

/** The schema viewer in front, and a topic's decoder menus. */
export class Schemas {
  readonly subjects: Locator;
  readonly text: Locator;
  readonly added: Locator;
  readonly removed: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.subjects = page.getByRole('listbox', { name: 'subjects' }).getByRole('option');
    this.text = page.getByRole('region', { name: 'Schema', exact: true });
    const difference = page.getByRole('region', { name: 'Difference' });
    this.added = difference.getByRole('insertion');
    this.removed = difference.getByRole('deletion');
  }

  decoder(side: 'Key' | 'Value'): Locator {
    return this.page.getByRole('button', { name: new RegExp(`^${side}: .* decoder$`) });
  }

  async chooseFile(side: 'Key' | 'Value'): Promise<void> {
    await this.decoder(side).click();
    await this.page.getByRole('menuitem', { name: 'Schema file…' }).click();
  }

  /** The first that the filter leaves. */
  async find(list: 'subjects' | 'messages', filter: string): Promise<void> {
    const box = this.page.getByRole('combobox', { name: `Filter ${list}` });
    await box.fill(filter);
    await box.press('Enter');
  }

  async compareWith(version: number): Promise<void> {
    await this.page.getByRole('button', { name: 'Compare with:' }).click();
    await this.page.getByRole('menuitemradio', { name: `Version ${version}` }).click();
  }

  async follow(reference: string): Promise<void> {
    await this.page.getByRole('navigation', { name: 'References' }).getByRole('button', { name: reference }).click();
  }
}
