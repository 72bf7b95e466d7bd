import { Rows3, Send, SquareTerminal, Trash2, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Connection, TopicInfo } from '../../../shared/connections.ts';
import { counted } from '../../../shared/wording.ts';
import { CopyName, MenuAction } from '../../ui/menu.tsx';
import { openTopicQueryTab, openTopicTab } from '../tabs/actions.ts';
import { openDialog } from './dialog-store.ts';
import { TreeItem } from './tree-item.tsx';

export function TopicNode({
  connection,
  topic: { name, partitions, internal, problem },
}: {
  connection: Connection;
  topic: TopicInfo;
}): ReactNode {
  const connectionId = connection.id;
  const browse = (): void => openTopicTab(connectionId, name);
  const menu = (
    <>
      <MenuAction icon={Rows3} label="Browse" onSelect={browse} />
      <MenuAction icon={SquareTerminal} label="Query" onSelect={() => openTopicQueryTab(connectionId, name)} />
      {!internal && (
        <MenuAction
          icon={Send}
          label="Produce…"
          onSelect={() => openDialog({ kind: 'produce', connectionId, topic: name })}
        />
      )}
      <CopyName name={name} />
      {!internal && (
        <MenuAction
          icon={Trash2}
          label="Delete…"
          onSelect={() => openDialog({ kind: 'deleteTopic', connectionId, topic: name })}
        />
      )}
    </>
  );
  return (
    <TreeItem
      icon={Rows3}
      label={name}
      title={`${name}: ${problem ?? `${counted(partitions, 'partition')}. Double-click to open.`}`}
      onActivate={browse}
      menu={menu}
    >
      {problem && (
        <span className="topic-problem" role="img" aria-label={`${name}: ${problem}`} title={problem}>
          <TriangleAlert />
        </span>
      )}
    </TreeItem>
  );
}
