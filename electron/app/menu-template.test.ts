import { expect, it, vi } from 'vitest';
import { COMMAND_IDS } from '../../shared/commands.ts';
import { menuTemplate } from './menu-template.ts';

function build(contents) {
  const menus = menuTemplate({ isMac: false, enabled: new Set(['run']), choose: () => {}, ...contents });
  return { menus, items: menus.flatMap(({ submenu }) => submenu ?? []) };
}

it.each([true, false])('lists each command once, and leaves its keys to the page (macOS: %s)', (isMac) => {
  const commands = build({ isMac }).items.filter(({ id }) => id);
  expect(commands.map(({ id }) => id).sort()).toEqual(COMMAND_IDS.toSorted());
  expect(commands.filter(({ enabled }) => enabled)).toMatchObject([{ accelerator: 'CommandOrControl+Enter' }]);
  expect(commands.filter((item) => item.registerAccelerator !== false)).toEqual([]);
  // It would keep Edit > Copy from text fields.
  expect(commands.map(({ accelerator }) => accelerator)).not.toContain('CommandOrControl+C');
});

it("has macOS's own menus there, and Quit in the File menu elsewhere", () => {
  const mac = build({ isMac: true });
  expect(mac.menus.map(({ label, role }) => role ?? label).join(' ')).toBe(
    'appMenu File editMenu View Query Result Tab windowMenu help',
  );
  expect(mac.items).not.toContainEqual({ role: 'quit' });
  expect(build({}).menus[0].submenu.at(-1)).toEqual({ role: 'quit' });
});

it('writes labels as titles', () => {
  expect(build({}).items.map(({ label }) => label)).toEqual(
    expect.arrayContaining(["Reset the Chart's Zoom", 'Copy as TSV with Column Names', 'Save Workspace As…']),
  );
});

it('opens a recent workspace, and shows its path as it is', () => {
  const open = vi.fn();
  const { items } = build({ recent: { paths: ['/R&D/a.riffle'], open } });
  const [item] = items.find(({ label }) => label === 'Open Recent').submenu;
  item.click();
  expect(item.label).toBe('/R&&D/a.riffle');
  expect(open).toHaveBeenCalledWith('/R&D/a.riffle');
});
