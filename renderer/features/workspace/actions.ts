import { create } from 'zustand';
import type { Reply } from '../../../shared/ipc.ts';
import { withTypedSecrets } from '../../../shared/typed-secrets.ts';
import { saveTabs, useWorkspace } from './store.ts';

type Dialog = 'recent' | 'review' | 'passwords';

export const useWorkspaceDialog = create<{ readonly dialog?: Dialog }>(() => ({}));

export function showDialog(dialog?: Dialog): void {
  useWorkspaceDialog.setState({ dialog });
}

async function settle(call: Promise<Reply<unknown>>): Promise<void> {
  showDialog(undefined);
  useWorkspace.setState({ fileError: undefined });
  const reply = await call;
  if (!reply.ok) useWorkspace.setState({ fileError: reply.error });
  // Main takes no change while it tries another file, and a new file mends a failed save.
  await saveTabs();
}

export function newWorkspace(): Promise<void> {
  return settle(window.riffle.call('workspace.new', {}));
}

export function openWorkspace(): Promise<void> {
  return settle(window.riffle.call('workspace.open', {}));
}

export function openRecent(path: string | undefined): Promise<void> {
  return settle(window.riffle.call('workspace.openRecent', { path }));
}

export function reloadWorkspace(): Promise<void> {
  return settle(window.riffle.call('workspace.reload', {}));
}

export function allow(keys: string[]): Promise<void> {
  return settle(window.riffle.call('workspace.allow', { keys }));
}

export function saveAsItIs(): Promise<void> {
  return settle(window.riffle.call('workspace.saveAs', {}));
}

export function saveWorkspaceAs(): void {
  if (withTypedSecrets(useWorkspace.getState()).length > 0) showDialog('passwords');
  else void saveAsItIs();
}
