import { Ellipsis, Folder, Pencil, RefreshCw, Rows3, SquareTerminal, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Connection, SavedConnection, TopicInfo } from '../../../shared/connections.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Menu, MenuAction } from '../../ui/menu.tsx';
import { Spinner } from '../../ui/states.tsx';
import { DeclaredNodes } from '../declarations/declared-nodes.tsx';
import { openBlankTab, openTopicTab } from '../tabs/actions.ts';
import { WritesBadge, WritesMenuItem } from '../writes/switches.tsx';
import { CONNECTION_ICONS, collapseConnection, loadTopics, type TopicList, useTopicLists } from './store.ts';
import { TreeItem } from './tree.tsx';

interface ConnectionNodeProps {
  readonly connection: Connection;
  /** In lower case. */
  readonly filter: string;
  readonly onEdit: (connection: SavedConnection) => void;
  readonly onRemove: (connection: SavedConnection) => void;
}

export function ConnectionNode({ connection, filter, onEdit, onRemove }: ConnectionNodeProps): ReactNode {
  const { id, name } = connection;
  const list = useTopicLists((lists) => lists[id]);
  // Declarations need no cluster, so they show from the start, until the connection is collapsed by hand.
  const [collapsed, setCollapsed] = useState(false);
  const toggle = (): void => {
    setCollapsed(list !== undefined);
    if (list) collapseConnection(id);
    else void loadTopics(id);
  };
  return (
    <>
      <TreeItem
        level={1}
        icon={CONNECTION_ICONS[connection.kind]}
        label={name}
        title={connection.kind === 'kafka' ? connection.bootstrap : undefined}
        expanded={list !== undefined}
        onActivate={toggle}
      >
        {list?.kind === 'loading' && <Spinner />}
        {list?.kind === 'loaded' && (
          <IconButton icon={RefreshCw} label={`Refresh ${name}`} onClick={() => loadTopics(id)} />
        )}
        <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${name}`} />}>
          <MenuAction icon={SquareTerminal} label="New query" onSelect={() => openBlankTab(id)} />
          {connection.kind !== 'sandbox' && (
            <>
              <WritesMenuItem connectionId={id} />
              <MenuAction icon={Pencil} label="Edit…" onSelect={() => onEdit(connection)} />
              <MenuAction icon={Trash2} label="Remove…" onSelect={() => onRemove(connection)} />
            </>
          )}
        </Menu>
        {connection.kind !== 'sandbox' && <WritesBadge connection={connection} />}
      </TreeItem>
      {(list || !collapsed) && <DeclaredNodes connectionId={id} filter={filter} />}
      {list && <Topics connectionId={id} list={list} filter={filter} />}
    </>
  );
}

function Topics({ connectionId, list, filter }: { connectionId: string; list: TopicList; filter: string }): ReactNode {
  const [showInternal, setShowInternal] = useState(false);
  if (list.kind === 'failed') {
    return (
      <div className="tree-error" role="alert">
        <p className="prose">{list.error.message}</p>
        {list.error.hint && <p className="prose muted">{list.error.hint}</p>}
        <Button onClick={() => loadTopics(connectionId)}>Retry</Button>
      </div>
    );
  }
  const matching = list.topics.filter(({ name }) => name.toLowerCase().includes(filter));
  if (matching.length === 0) {
    const none = list.topics.length > 0 ? 'No topic matches' : 'No topics';
    return <p className="tree-note">{list.kind === 'loading' ? 'Loading topics…' : none}</p>;
  }
  const internal = matching.filter((topic) => topic.internal);
  const item = ({ name, partitions }: TopicInfo, level: 2 | 3): ReactNode => (
    <TreeItem
      key={name}
      level={level}
      icon={Rows3}
      label={name}
      title={`${name}: ${counted(partitions, 'partition')}. Double-click to open.`}
      onActivate={() => openTopicTab(connectionId, name)}
    />
  );
  return (
    <>
      {matching.filter((topic) => !topic.internal).map((topic) => item(topic, 2))}
      {internal.length > 0 && (
        <TreeItem
          level={2}
          icon={Folder}
          label={`Internal (${groupDigits(internal.length)})`}
          expanded={showInternal}
          onActivate={() => setShowInternal(!showInternal)}
        />
      )}
      {showInternal && internal.map((topic) => item(topic, 3))}
    </>
  );
}
