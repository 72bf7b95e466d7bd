import './workspace.css';
import { FilePlus, FolderOpen, Save } from 'lucide-react';
import { DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import { PickerButton } from '../../ui/button.tsx';
import { Menu, MenuAction, MenuChoice } from '../../ui/menu.tsx';
import { newWorkspace, openRecent, openWorkspace, saveWorkspaceAs } from './actions.ts';
import { useWorkspace } from './store.ts';

/** The last folder alone, which tells two checkouts apart. */
function folderOf(path: string | undefined): string | undefined {
  return path?.split(/[\\/]/).at(-2);
}

/** The sidebar's head. */
export function WorkspaceMenu(): ReactNode {
  const { name, path, recent } = useWorkspace((state) => state.status);
  return (
    <h1 className="workspace-menu fill">
      <Menu trigger={<PickerButton label="Workspace" value={name} title={path ?? 'Workspace'} />}>
        <MenuAction icon={FilePlus} label="New workspace…" onSelect={newWorkspace} />
        <MenuAction icon={FolderOpen} label="Open workspace…" onSelect={openWorkspace} />
        <MenuAction icon={Save} label="Save workspace as…" onSelect={saveWorkspaceAs} />
        <DropdownMenu.Label className="caption">Recent</DropdownMenu.Label>
        {recent.map((place) => (
          <MenuChoice
            key={place.path ?? ''}
            label={place.name}
            detail={folderOf(place.path)}
            chosen={place.path === path}
            onSelect={() => openRecent(place.path)}
          />
        ))}
      </Menu>
    </h1>
  );
}
