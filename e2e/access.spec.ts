import { expect, test } from './fixtures.ts';
import { expectAccessible } from './pages/access.ts';

test('a small window is used by keyboard alone, and axe finds nothing serious in either theme', async ({ riffle }) => {
  const { app, page, sidebar, query, results } = riffle;
  const press = async (...keys: string[]) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0]?.setSize(1024, 700));

  await expect(query.editor).toBeFocused();
  await press('ControlOrMeta+Enter');
  await expect(query.phase).toHaveText('Live');
  await expect(results.legend.first()).toBeVisible();
  await press('ControlOrMeta+.');
  await expect(query.phase).toHaveText('Stopped');
  await expectAccessible(page);

  await press('ControlOrMeta+P');
  await page.keyboard.type('example.movies');
  await press('Enter', 'Enter');
  await expect(results.grid.getByRole('gridcell').first()).toBeVisible();
  await press('ControlOrMeta+R', 'Enter');
  await expect(results.inspector.getByRole('region', { name: 'Value', exact: true })).toBeVisible();
  await expectAccessible(page);

  // The item that opens the dialog is gone with its menu, so the focus goes back to the menu's row.
  await press('ControlOrMeta+B', 'Home', 'Tab', 'Tab', 'Enter');
  await expect(page.getByRole('menuitem', { name: 'New query' })).toBeFocused();
  await press('End');
  await expect(page.getByRole('menuitem', { name: 'Create topic…' })).toBeFocused();
  await press('Enter');
  await expect(sidebar.dialog.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await expectAccessible(page);
  await press('Escape');
  await expect(sidebar.item('Sandbox')).toBeFocused();
});
