import type { MenuItemConstructorOptions as Item } from 'electron';
import { type Command, type CommandInfo, commandInfo, commandsIn } from '../../shared/commands.ts';

export interface RecentWorkspaces {
  readonly paths: readonly string[];
  readonly open: (path: string) => void;
}

interface MenuContents {
  readonly isMac: boolean;
  readonly enabled: ReadonlySet<Command>;
  readonly recent?: RecentWorkspaces;
  readonly choose: (command: Command) => void;
}

const LINE: Item = { type: 'separator' };
const SMALL_WORDS = new Set(['a', 'and', 'as', 'in', 'or', 'the', 'to', 'with']);

function titleCase(label: string): string {
  return label.replace(/\S+/g, (word) => (SMALL_WORDS.has(word) ? word : word.charAt(0).toUpperCase() + word.slice(1)));
}

function recentItem(recent: RecentWorkspaces | undefined): Item {
  const submenu = (recent?.paths ?? []).map((path) => ({
    // A single ampersand would mark the next letter as the item's key.
    label: path.replaceAll('&', '&&'),
    click: () => recent?.open(path),
  }));
  return { label: 'Open Recent', enabled: submenu.length > 0, submenu };
}

/** Has no Close Window item, because Ctrl/Cmd+W closes a tab. */
export function menuTemplate({ isMac, enabled, recent, choose }: MenuContents): Item[] {
  const itemsOf = (command: Command): Item[] => {
    const { label, keys, startsGroup, ownKeys } = commandInfo(command);
    const item: Item = {
      id: command,
      label: titleCase(label),
      enabled: enabled.has(command),
      accelerator: ownKeys ? undefined : keys?.replace('Mod', 'CommandOrControl'),
      // The page acts on the keys, so the menu only shows them. macOS ignores this, but hands its menus only the
      // presses that the page has left alone.
      registerAccelerator: false,
      click: () => choose(command),
    };
    return [...(startsGroup ? [LINE] : []), item, ...(command === 'openWorkspace' ? [recentItem(recent)] : [])];
  };
  const menu = (name: CommandInfo['menu'], ...more: Item[]): Item => ({
    label: isMac ? name : `&${name}`,
    submenu: [...commandsIn(name).flatMap(itemsOf), ...more],
  });
  const onMac = (...items: Item[]): Item[] => (isMac ? items : []);
  return [
    ...onMac({ role: 'appMenu' }),
    isMac ? menu('File') : menu('File', LINE, { role: 'quit' }),
    { role: 'editMenu' },
    menu(
      'View',
      LINE,
      { role: 'resetZoom' },
      { role: 'zoomIn', accelerator: 'CommandOrControl+=' },
      { role: 'zoomOut' },
      LINE,
      { role: 'togglefullscreen' },
    ),
    menu('Query'),
    menu('Result'),
    menu('Tab'),
    ...onMac({ role: 'windowMenu' }),
    { ...menu('Help'), role: 'help' },
  ];
}
