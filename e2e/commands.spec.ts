import { freePort, LOOPBACK } from '../scripts/kafka/ports.ts';
import { expect, test } from './fixtures.ts';

test('the palette, keys and menus drive the window, a colour marks production, and a tab survives a crash', async ({
  riffle,
}) => {
  const { app, page, sidebar, query, results, tabs, frontTab } = riffle;
  const press = (keys) => page.keyboard.press(`ControlOrMeta+${keys}`);
  const palette = page.getByRole('dialog', { name: 'Command palette' });
  const choose = async (text, option) => {
    await press('K');
    await palette.getByRole('combobox').fill(text);
    await expect(palette.getByRole('option', { selected: true })).toContainText(option);
    await page.keyboard.press('Enter');
  };
  const isEnabled = (id) => app.evaluate(({ Menu }, id) => Menu.getApplicationMenu().getMenuItemById(id).enabled, id);
  const before = await tabs.count();

  await test.step('keys reach every part', async () => {
    await press('T');
    await expect(tabs).toHaveCount(before + 1);
    await expect.poll(() => isEnabled('stop')).toBe(false);
    await press('Shift+L');
    await expect(query.live).not.toBeChecked();
    await query.run('SELECT region FROM orders LIMIT 3;');
    await expect(results.grid.getByRole('gridcell').first()).toBeVisible();
    await press('R');
    await page.keyboard.press('ArrowDown');
    await expect(results.inspector).toBeVisible();
    await expect.poll(() => isEnabled('inspector')).toBe(true);
    await press('I');
    await expect(results.inspector).toBeHidden();
    await press('Shift+X');
    await expect(results.planSteps.first()).toBeVisible();
    await press('B');
    await expect(sidebar.item('Sandbox')).toBeFocused();
    await press('E');
    await expect(query.editor).toBeFocused();
  });

  await test.step('the palette and the menu', async () => {
    await choose('orders topics', 'orders');
    await expect(frontTab).toHaveText('orders');
    await app.evaluate(({ Menu }) => Menu.getApplicationMenu().getMenuItemById('closeTab').click());
    await expect(tabs).toHaveCount(before + 1);
    await choose('shortcuts', 'F1');
    await expect(page.getByRole('dialog', { name: 'Keyboard shortcuts' })).toContainText('Reopen closed tab');
    await expect.poll(() => isEnabled('newTab')).toBe(false);
    await page.keyboard.press('Escape');
  });

  await test.step('a colour', async () => {
    await sidebar.describeConnection('Production', `${LOOPBACK}:${await freePort()}`);
    await sidebar.dialog.getByRole('radio', { name: 'Red' }).click();
    await sidebar.saveConnection();
    await sidebar.choose('Production', 'Create topic…');
    await expect(sidebar.dialog.getByRole('note', { name: 'Connection' })).toContainText('Production');
    await page.keyboard.press('Escape');
    await choose('new production', 'New query on Production');
    await expect(page.getByRole('note', { name: 'Connection' })).toHaveAttribute('data-colour', 'red');
  });

  await test.step('a crash', async () => {
    // A fault that only this tab's text sets off, in a function that its view calls as it is drawn.
    await page.evaluate(() => {
      const { trim } = String.prototype;
      String.prototype.trim = function () {
        if (String(this) === '-- my only copy' && !globalThis.mended) throw new Error('a planted fault');
        return trim.call(this);
      };
    });
    await query.write('-- my only copy');
    await expect(riffle.message('This tab could not be drawn: a planted fault')).toBeVisible();
    await query.button('Copy the text').click();
    await expect.poll(() => riffle.clipboard()).toBe('-- my only copy');
    await press(`${before + 1}`);
    await query.run('SELECT region FROM orders LIMIT 5;');
    await query.expectFigures('5 rows');
    await press('9');
    await page.evaluate(() => Object.assign(globalThis, { mended: true }) && undefined);
    await query.button('Try again').click();
    await expect(query.editor).toHaveText('-- my only copy');
    expect(riffle.pageErrors.splice(0).filter((error) => !error.includes('a planted fault'))).toEqual([]);
  });
});
