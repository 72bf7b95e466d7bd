import { Menu } from 'electron';
import { COMMAND_IDS, type Command } from '../../shared/commands.ts';
import type { Notify } from '../runs/run-manager.ts';
import { menuTemplate, type RecentWorkspaces } from './menu-template.ts';

/** The app has one menu, whichever workspace is open. */
const shown: { enabled: ReadonlySet<Command>; recent?: RecentWorkspaces; notify?: Notify } = { enabled: new Set() };

export function applicationMenu(notify: Notify): Menu {
  shown.notify = notify;
  const choose = (command: Command): void => notify('menu.chosen', { command });
  return Menu.buildFromTemplate(menuTemplate({ ...shown, isMac: process.platform === 'darwin', choose }));
}

/** Electron cannot take an item out of a menu, so it is built anew. */
export function showRecentWorkspaces(recent: RecentWorkspaces): void {
  shown.recent = recent;
  if (shown.notify) Menu.setApplicationMenu(applicationMenu(shown.notify));
}

export function enableCommands(commands: readonly Command[]): void {
  shown.enabled = new Set(commands);
  const menu = Menu.getApplicationMenu();
  for (const command of COMMAND_IDS) {
    const item = menu?.getMenuItemById(command);
    if (item) item.enabled = shown.enabled.has(command);
  }
}
