import type { Tab } from '../../../shared/workspace.ts';

/** The connection that the tab acts on. A test runs in the app, wherever its records came from. */
export function connectionOf(tab: Tab): string | undefined {
  return tab.kind !== 'test' && 'connectionId' in tab ? tab.connectionId : undefined;
}
