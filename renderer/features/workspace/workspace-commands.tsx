import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { useCommand } from '../../lib/commands.ts';
import { usePaletteItems } from '../palette/sources.ts';
import { newWorkspace, openRecent, openWorkspace, saveWorkspaceAs, showDialog, useWorkspaceDialog } from './actions.ts';
import { PasswordsDialog, RecentDialog, ReviewDialog } from './dialogs.tsx';
import { useWorkspace } from './store.ts';

const DIALOGS = { recent: RecentDialog, review: ReviewDialog, passwords: PasswordsDialog };

export function WorkspaceCommands(): ReactNode {
  useCommand('newWorkspace', newWorkspace);
  useCommand('openWorkspace', openWorkspace);
  useCommand('recentWorkspaces', () => showDialog('recent'));
  useCommand('saveWorkspaceAs', saveWorkspaceAs);
  usePaletteItems(() => {
    const { recent, path: current } = useWorkspace.getState().status;
    return recent
      .filter(({ path }) => path !== current)
      .map(({ name, path }) => ({
        group: 'Recent workspaces',
        label: name,
        detail: path,
        icon: FolderOpen,
        open: () => openRecent(path),
      }));
  });
  const Dialog = useWorkspaceDialog(({ dialog }) => dialog && DIALOGS[dialog]);
  return Dialog && <Dialog onClose={() => showDialog(undefined)} />;
}
