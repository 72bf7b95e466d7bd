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
    await this.dialog.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
    await this.dialog.getByRole('textbox', { name: 'Bootstrap servers' }).fill(bootstrap);
  }

  async describeServer(name: string, url: string, kind = 'ksqlDB'): Promise<void> {
    await this.root.getByRole('button', { name: 'Add connection' }).click();
    await this.dialog.getByRole('radio', { name: kind }).click();
    await this.dialog.getByRole('textbox', { name: 'URL' }).fill(url);
    await this.dialog.getByRole('textbox', { name: 'Name', exact: true }).fill(name);
  }

  async testConnection(): Promise<void> {
    await this.dialog.getByRole('button', { name: 'Test connection' }).click();
  }

  async saveConnection(): Promise<void> {
    await this.dialog.getByRole('button', { name: 'Save' }).click();
    await expect(this.dialog).toBeHidden();
  }

  async choose(item: string, action: string): Promise<void> {
    await this.root.getByRole('button', { name: `Actions for ${item}`, exact: true }).click();
    await this.page.getByRole('menuitem', { name: action, exact: true }).click();
  }

  async filter(text: string): Promise<void> {
    await this.root.getByRole('searchbox', { name: 'Filter the sidebar' }).fill(text);
  }

  /** Only the rows in view exist, so the topic is found by the filter. */
  async withTopic(name: string, act: (item: Locator) => Promise<unknown>): Promise<void> {
    await this.filter(name);
    await act(this.item(name));
    await this.filter('');
  }

  /** In the record browser. */
  openTopic(name: string): Promise<void> {
    return this.withTopic(name, (item) => item.dblclick());
  }

  queryTopic(name: string): Promise<void> {
    return this.withTopic(name, () => this.choose(name, 'Query'));
  }

  async connect(bootstrap: string): Promise<void> {
    await this.describeConnection('Local', bootstrap);
    await this.saveConnection();
  }

  async connectAndQuery(bootstrap: string, topic: string): Promise<void> {
    await this.connect(bootstrap);
    await this.queryTopic(topic);
  }
}
