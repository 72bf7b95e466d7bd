export const MENUS = ['File', 'View', 'Query', 'Result', 'Tab', 'Help'] as const;

export interface CommandInfo {
  readonly label: string;
  /** `Mod` is Cmd on macOS and Ctrl elsewhere. */
  readonly keys?: string;
  readonly menu: (typeof MENUS)[number];
  /** It has a line above it in its menu. */
  readonly startsGroup?: true;
  /** The keys mean this only in the part that has the focus, so the window and the menu leave them alone. */
  readonly ownKeys?: true;
  /** It is done again and again while the keys are held. */
  readonly repeats?: true;
}

/** All that the palette, the menus and the keyboard can ask for. */
export const COMMANDS = {
  newWorkspace: { label: 'New workspace…', menu: 'File' },
  openWorkspace: { label: 'Open workspace…', keys: 'Mod+Shift+O', menu: 'File' },
  recentWorkspaces: { label: 'Switch workspace…', menu: 'File' },
  saveWorkspaceAs: { label: 'Save workspace as…', keys: 'Mod+Shift+S', menu: 'File' },
  addConnection: { label: 'Add connection…', keys: 'Mod+Shift+N', menu: 'File', startsGroup: true },
  addFiles: { label: 'Add files…', keys: 'Mod+O', menu: 'File' },
  addUrl: { label: 'Add URL…', menu: 'File' },
  openTest: { label: 'Open a test file…', menu: 'File', startsGroup: true },
  save: { label: 'Save the query or test', keys: 'Mod+S', menu: 'File' },

  run: { label: 'Run', keys: 'Mod+Enter', menu: 'Query' },
  stop: { label: 'Stop', keys: 'Mod+.', menu: 'Query' },
  live: { label: 'Turn Live on or off', keys: 'Mod+Shift+L', menu: 'Query' },
  history: { label: 'Query history', keys: 'Mod+Shift+H', menu: 'Query', startsGroup: true },
  savedQueries: { label: 'Saved queries', menu: 'Query' },

  showGrid: { label: 'Show the grid', keys: 'Mod+Shift+D', menu: 'Result' },
  showChart: { label: 'Show the chart', keys: 'Mod+Shift+G', menu: 'Result' },
  showBoth: { label: 'Show the chart and the grid', keys: 'Mod+Shift+B', menu: 'Result' },
  showPlan: { label: 'Show the plan', keys: 'Mod+Shift+X', menu: 'Result' },
  resetChartZoom: { label: "Reset the chart's zoom", menu: 'Result' },
  saveChart: { label: 'Save the chart as PNG…', menu: 'Result' },
  search: { label: 'Search the records or streams', keys: 'Mod+F', menu: 'Result', startsGroup: true },
  findInResult: { label: 'Find in the result', keys: 'Mod+Shift+F', menu: 'Result' },
  filterRows: { label: 'Filter the rows…', menu: 'Result' },
  showAllRows: { label: 'Remove the filters and the sort', menu: 'Result' },
  goTo: { label: 'Go to a revision or time…', keys: 'Mod+G', menu: 'Result' },
  profile: { label: 'Profile a column', keys: 'Mod+Shift+P', menu: 'Result' },
  copy: { label: 'Copy', keys: 'Mod+C', menu: 'Result', startsGroup: true, ownKeys: true },
  copyWithNames: { label: 'Copy as TSV with column names', keys: 'Mod+Shift+C', menu: 'Result' },
  copyJson: { label: 'Copy as JSON', menu: 'Result' },
  copyMarkdown: { label: 'Copy as Markdown', menu: 'Result' },
  goToRow: { label: 'Go to row…', keys: 'Mod+L', menu: 'Result' },
  columns: { label: 'Choose columns…', menu: 'Result' },
  export: { label: 'Export…', keys: 'Mod+Shift+E', menu: 'Result' },

  palette: { label: 'Command palette', keys: 'Mod+K', menu: 'View' },
  timeZone: { label: 'Switch times between UTC and local', keys: 'Mod+U', menu: 'View' },
  findTopic: { label: 'Filter the sidebar', keys: 'Mod+P', menu: 'View' },
  focusSidebar: { label: 'Go to the sidebar', keys: 'Mod+B', menu: 'View', startsGroup: true },
  focusEditor: { label: 'Go to the editor', keys: 'Mod+E', menu: 'View' },
  focusResult: { label: 'Go to the result', keys: 'Mod+R', menu: 'View' },
  inspector: { label: 'Show or hide the inspector', keys: 'Mod+I', menu: 'View', startsGroup: true },
  activity: { label: 'Show or hide the activity panel', keys: 'Mod+J', menu: 'View' },

  newTab: { label: 'New tab', keys: 'Mod+T', menu: 'Tab' },
  newFluent: { label: 'New Fluent query', menu: 'Tab' },
  newTest: { label: 'New test', menu: 'Tab' },
  closeTab: { label: 'Close tab', keys: 'Mod+W', menu: 'Tab', startsGroup: true },
  reopenTab: { label: 'Reopen closed tab', keys: 'Mod+Shift+T', menu: 'Tab' },
  renameTab: { label: 'Rename tab', keys: 'F2', menu: 'Tab' },
  nextTab: { label: 'Next tab', keys: 'Ctrl+Tab', menu: 'Tab', repeats: true, startsGroup: true },
  previousTab: { label: 'Previous tab', keys: 'Ctrl+Shift+Tab', menu: 'Tab', repeats: true },
  tab1: { label: 'Go to tab 1', keys: 'Mod+1', menu: 'Tab', startsGroup: true },
  tab2: { label: 'Go to tab 2', keys: 'Mod+2', menu: 'Tab' },
  tab3: { label: 'Go to tab 3', keys: 'Mod+3', menu: 'Tab' },
  tab4: { label: 'Go to tab 4', keys: 'Mod+4', menu: 'Tab' },
  tab5: { label: 'Go to tab 5', keys: 'Mod+5', menu: 'Tab' },
  tab6: { label: 'Go to tab 6', keys: 'Mod+6', menu: 'Tab' },
  tab7: { label: 'Go to tab 7', keys: 'Mod+7', menu: 'Tab' },
  tab8: { label: 'Go to tab 8', keys: 'Mod+8', menu: 'Tab' },
  lastTab: { label: 'Go to the last tab', keys: 'Mod+9', menu: 'Tab' },

  welcome: { label: 'Get started', menu: 'Help' },
  shortcuts: { label: 'Keyboard shortcuts', keys: 'F1', menu: 'Help' },
} as const satisfies Record<string, CommandInfo>;

export type Command = keyof typeof COMMANDS;

export const COMMAND_IDS = Object.keys(COMMANDS) as Command[];

export function commandInfo(command: Command): CommandInfo {
  return COMMANDS[command];
}

export function commandsIn(menu: CommandInfo['menu']): Command[] {
  return COMMAND_IDS.filter((command) => COMMANDS[command].menu === menu);
}
