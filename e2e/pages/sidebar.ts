import { expect, type Locator, type Page } from '@playwright/test';

export class Sidebar {
  readonly root: Locator;
  readonly dialog: Locator;
  private readonly page: Page;

  constructor(page: Page) {
    this.page = page;
    this.root = page.getByRole('navigation', { name: 'Connections' });
    this.dialog = page.getByRole('dialog');
  }

  item(name: string): Locator {
    return this.root.getByRole('treeitem', { name, exact: true });
  }

  async describeConnection(name: string, bootstrap: string): Promise<void> {
    await this.root.getByRole('button', { name: 'Add connection' }).click();
    await this.dialog.getByRole('textbox', { name: 'Name' }).fill(name);
    await this.dialog.getByRole('textbox', { name: 'Bootstrap servers' }).fill(bootstrap);
  }

  async testConnection(): Promise<void> {
    await this.dialog.getByRole('button', { name: 'Test connection' }).click();
  }

  async saveConnection(): Promise<void> {
    await this.dialog.getByRole('button', { name: 'Save' }).click();
    await expect(this.dialog).toBeHidden();
  }

  async choose(item: string, action: 'New query' | 'Edit…' | 'Remove…' | 'Edit' | 'Drop…'): Promise<void> {
    await this.root.getByRole('button', { name: `Actions for ${item}` }).click();
    await this.page.getByRole('menuitem', { name: action }).click();
  }

  /** Adds the broker as a connection, and opens one of its topics. */
  async connectAndOpen(bootstrap: string, topic: string): Promise<void> {
    await this.describeConnection('Local', bootstrap);
    await this.saveConnection();
    await this.item(topic).dblclick();
  }
}
