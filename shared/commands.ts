export interface CommandInfo {
  readonly label: string;
  /** `Mod` is Cmd on macOS and Ctrl elsewhere. */
  readonly keys?: string;
  readonly menu: 'File' | 'Query' | 'Result' | 'View' | 'Tab' | 'Help';
}

/** All that the palette, the menus and the keyboard can ask for. */
export const COMMANDS = {
  newWorkspace: { label: 'New workspace…', menu: 'File' },
  openWorkspace: { label: 'Open workspace…', keys: 'Mod+Shift+O', menu: 'File' },
  saveWorkspaceAs: { label: 'Save workspace as…', keys: 'Mod+Shift+S', menu: 'File' },
  addConnection: { label: 'Add connection…', keys: 'Mod+Shift+N', menu: 'File' },
  addFiles: { label: 'Add files…', keys: 'Mod+O', menu: 'File' },
  save: { label: 'Save the query or test', keys: 'Mod+S', menu: 'File' },

  run: { label: 'Run', keys: 'Mod+Enter', menu: 'Query' },
  stop: { label: 'Stop', keys: 'Mod+.', menu: 'Query' },
  history: { label: 'Query history', keys: 'Mod+Shift+H', menu: 'Query' },
  savedQueries: { label: 'Saved queries', menu: 'Query' },

  search: { label: 'Search', keys: 'Mod+F', menu: 'Result' },
  findInResult: { label: 'Find in the result', keys: 'Mod+Shift+F', menu: 'Result' },
  goTo: { label: 'Go to…', keys: 'Mod+G', menu: 'Result' },
  profile: { label: 'Profile a column', keys: 'Mod+Shift+P', menu: 'Result' },
  copy: { label: 'Copy', keys: 'Mod+C', menu: 'Result' },
  copyWithNames: { label: 'Copy as TSV with column names', keys: 'Mod+Shift+C', menu: 'Result' },
  copyJson: { label: 'Copy as JSON', menu: 'Result' },
  copyMarkdown: { label: 'Copy as Markdown', menu: 'Result' },
  goToRow: { label: 'Go to row…', keys: 'Mod+L', menu: 'Result' },
  columns: { label: 'Choose columns…', menu: 'Result' },
  export: { label: 'Export…', keys: 'Mod+Shift+E', menu: 'Result' },

  palette: { label: 'Command palette', keys: 'Mod+K', menu: 'View' },
  timeZone: { label: 'Switch times between UTC and local', keys: 'Mod+Shift+U', menu: 'View' },
  findTopic: { label: 'Filter the sidebar', keys: 'Mod+P', menu: 'View' },

  newTab: { label: 'New tab', keys: 'Mod+T', menu: 'Tab' },
  closeTab: { label: 'Close tab', keys: 'Mod+W', menu: 'Tab' },
  reopenTab: { label: 'Reopen closed tab', keys: 'Mod+Shift+T', menu: 'Tab' },
  renameTab: { label: 'Rename tab', keys: 'F2', menu: 'Tab' },
  nextTab: { label: 'Next tab', keys: 'Ctrl+Tab', menu: 'Tab' },
  previousTab: { label: 'Previous tab', keys: 'Ctrl+Shift+Tab', menu: 'Tab' },

  welcome: { label: 'Welcome', menu: 'Help' },
  shortcuts: { label: 'Keyboard shortcuts', keys: 'F1', menu: 'Help' },
} as const satisfies Record<string, CommandInfo>;

export type Command = keyof typeof COMMANDS;
