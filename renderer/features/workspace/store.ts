import { create } from 'zustand';
import type { WorkspaceStatus } from '../../../shared/calls/workspaces.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Tabs, Workspace } from '../../../shared/workspace.ts';

interface WorkspaceState extends Workspace {
  readonly loading: { kind: 'pending' } | { kind: 'done' } | { kind: 'failed'; error: ErrorInfo };
  /** Why the saved file could not be used. */
  readonly problem?: ErrorInfo;
  /** Why this page had to take another's place. */
  readonly crash?: ErrorInfo;
  readonly saveError?: ErrorInfo;
  /** Why New, Open, Reload or Save As failed. */
  readonly fileError?: ErrorInfo;
  readonly status: WorkspaceStatus;
}

/** Listed here, as asking the schema would bring zod into the window. */
const SAVED: Record<keyof Tabs, true> = {
  tabs: true,
  activeTabId: true,
  layout: true,
  timeZone: true,
  topicViews: true,
  savedQueries: true,
};
const PARTS = Object.keys(SAVED) as (keyof Tabs)[];

export const useWorkspace = create<WorkspaceState>(() => ({
  loading: { kind: 'pending' },
  status: { name: '', changedOnDisk: false, settingsKeys: {}, withheld: [], recent: [] },
  tabs: [],
  connections: [],
}));

export async function loadWorkspace(): Promise<void> {
  const reply = await window.riffle.call('workspace.load', {});
  if (!reply.ok) {
    useWorkspace.setState({ loading: { kind: 'failed', error: reply.error } });
    return;
  }
  const { workspace, ...notices } = reply.value;
  const activeTab = workspace.tabs.find((tab) => tab.id === workspace.activeTabId) ?? workspace.tabs[0];
  useWorkspace.setState({ ...workspace, activeTabId: activeTab?.id, ...notices, loading: { kind: 'done' } });
  window.riffle.on('workspace.status', (latest) => useWorkspace.setState({ status: latest }));
  window.riffle.on('workspace.openFailed', ({ error }) => useWorkspace.setState({ fileError: error }));
  // Main coalesces the writes. Holding a change back here could lose it when the window closes.
  useWorkspace.subscribe((state, before) => {
    if (PARTS.some((part) => state[part] !== before[part])) void saveTabs();
  });
}

export async function saveTabs(): Promise<void> {
  const state = useWorkspace.getState();
  const parts = Object.fromEntries(PARTS.map((part) => [part, state[part]])) as Tabs;
  const reply = await window.riffle.call('workspace.saveTabs', parts);
  useWorkspace.setState({ saveError: reply.ok ? undefined : reply.error });
}
