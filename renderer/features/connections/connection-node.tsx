import { Pencil, Plus, RefreshCw, Search, SquareTerminal, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { rulesOf } from '../../../shared/connection-kinds.ts';
import { type Connection, holdsEvents, holdsTopics, isSaved } from '../../../shared/connections.ts';
import { IconButton } from '../../ui/button.tsx';
import { MenuAction } from '../../ui/menu.tsx';
import { Spinner } from '../../ui/states.tsx';
import { openPipelineTab } from '../feldera/actions.ts';
import { AddFileActions } from '../files/file-nodes.tsx';
import { openStreamsTab } from '../streams/actions.ts';
import { openBlankTab } from '../tabs/actions.ts';
import { WritesBadge, WritesMenuItem } from '../writes/switches.tsx';
import { ColourShape } from './colour.tsx';
import { openDialog } from './dialog-store.ts';
import type { Listing } from './rows.ts';
import { CONNECTION_ICONS, collapseConnection, loadListing } from './store.ts';
import { TreeItem } from './tree-item.tsx';

interface ConnectionNodeProps {
  readonly connection: Connection;
  readonly list: Listing | undefined;
  readonly onToggle: (expanded: boolean) => void;
}

export function ConnectionNode({ connection, list, onToggle }: ConnectionNodeProps): ReactNode {
  const { id, name } = connection;
  const toggle = (): void => {
    onToggle(!list);
    if (list) collapseConnection(id);
    else void loadListing(id);
  };
  const menu = (
    <>
      <MenuAction icon={SquareTerminal} label="New query" onSelect={() => openBlankTab(id)} />
      {connection.kind === 'feldera' && (
        <MenuAction icon={Plus} label="New pipeline" onSelect={() => openPipelineTab(id)} />
      )}
      {connection.kind === 'files' && <AddFileActions />}
      {holdsEvents(connection) && <MenuAction icon={Search} label="Find streams" onSelect={() => openStreamsTab(id)} />}
      {holdsTopics(connection) && (
        <MenuAction
          icon={Plus}
          label="Create topic…"
          onSelect={() => openDialog({ kind: 'createTopic', connectionId: id })}
        />
      )}
      {isSaved(connection) && (
        <>
          <WritesMenuItem connectionId={id} />
          <MenuAction icon={Pencil} label="Edit…" onSelect={() => openDialog({ kind: 'edit', connection })} />
          <MenuAction icon={Trash2} label="Remove…" onSelect={() => openDialog({ kind: 'remove', connection })} />
        </>
      )}
    </>
  );
  return (
    <TreeItem
      icon={CONNECTION_ICONS[connection.kind]}
      label={name}
      title={isSaved(connection) ? rulesOf(connection).address(connection) : undefined}
      expanded={list !== undefined}
      onActivate={toggle}
      menu={menu}
    >
      {isSaved(connection) && connection.colour && <ColourShape colour={connection.colour} />}
      {isSaved(connection) && <WritesBadge connection={connection} />}
      {list?.kind === 'loading' && <Spinner />}
      {list?.kind === 'loaded' && (
        <IconButton icon={RefreshCw} label={`Refresh ${name}`} onClick={() => loadListing(id)} />
      )}
    </TreeItem>
  );
}
