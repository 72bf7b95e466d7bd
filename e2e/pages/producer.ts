import type { Locator, Page } from '@playwright/test';

/** The dialogs that produce and resend. */
export class Producer {
  readonly dialog: Locator;

  constructor(page: Page) {
    this.dialog = page.getByRole('dialog');
  }

  field(label: string): Locator {
    const named = { name: label, exact: true };
    return this.dialog.getByRole('textbox', named).or(this.dialog.getByRole('combobox', named));
  }

  press(button: string): Promise<void> {
    return this.dialog.getByRole('button', { name: button, exact: true }).click();
  }

  async addHeader(number: number, name: string, format: 'Text' | 'Hex' | 'Null', value?: string): Promise<void> {
    await this.press('Add header');
    await this.field(`Header ${number} name`).fill(name);
    await this.field(`Header ${number} format`).selectOption({ label: format });
    if (value !== undefined) await this.field(`Header ${number} value`).fill(value);
  }
}
