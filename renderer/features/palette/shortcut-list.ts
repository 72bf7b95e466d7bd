import { commandInfo, commandsIn, MENUS } from '../../../shared/commands.ts';

interface Shortcut {
  readonly label: string;
  /** Several are separated by a comma and a space. */
  readonly keys: string;
}

export interface ShortcutGroup {
  readonly name: string;
  readonly shortcuts: readonly Shortcut[];
}

/** Keys that a part of the window handles by itself while it has the focus. */
const OF_PARTS: readonly ShortcutGroup[] = [
  {
    name: 'In the editor',
    shortcuts: [
      { label: 'Suggest', keys: 'Ctrl+Space' },
      { label: 'Comment or uncomment', keys: 'Mod+/' },
      { label: 'Find and replace', keys: 'Mod+F' },
      { label: 'Next error', keys: 'F8' },
    ],
  },
  {
    name: 'In the sidebar and the grid',
    shortcuts: [
      { label: 'Open the item, or inspect the row', keys: 'Enter' },
      { label: 'Collapse or expand the item', keys: 'Left, Right' },
      { label: 'From the filter into the list', keys: 'Down' },
    ],
  },
  {
    name: 'In the grid',
    shortcuts: [
      { label: "Open the column's menu", keys: 'Alt+Down' },
      { label: 'First or last row', keys: 'Home, End' },
      { label: 'Extend the selection', keys: 'Shift+Arrows' },
      { label: 'Select whole rows', keys: 'Shift+Space' },
      { label: 'Select the column', keys: 'Ctrl+Space' },
      { label: 'Select everything', keys: 'Mod+A' },
    ],
  },
  {
    name: "On a column's header",
    shortcuts: [
      { label: 'Sort, or also sort', keys: 'Enter, Shift+Enter' },
      { label: 'Move', keys: 'Shift+Left, Shift+Right' },
      { label: 'Resize', keys: 'Alt+Left, Alt+Right' },
    ],
  },
];

function shortcutsIn(menu: (typeof MENUS)[number]): Shortcut[] {
  return commandsIn(menu).flatMap((command) => {
    const { label, keys } = commandInfo(command);
    if (command === 'tab1') return [{ label: 'Go to tab 1 to 8', keys: `${keys}…8` }];
    return keys === undefined || /^tab\d$/.test(command) ? [] : [{ label: label.replace(/…$/, ''), keys }];
  });
}

/** What the sheet and the manual list. */
export const SHORTCUT_GROUPS: readonly ShortcutGroup[] = [
  ...MENUS.map((name) => ({ name, shortcuts: shortcutsIn(name) })),
  ...OF_PARTS,
];
