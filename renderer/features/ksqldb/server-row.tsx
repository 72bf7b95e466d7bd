import { Info, Play, Plus, Rows3, ScrollText, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import type { ServerQuery, ServerSource, ServerTopic } from '../../../shared/ksqldb.ts';
import { typeName } from '../../../shared/types.ts';
import { counted } from '../../../shared/wording.ts';
import { CopyName, MenuAction } from '../../ui/menu.tsx';
import { openDialog } from '../connections/dialog-store.ts';
import { TreeItem } from '../connections/tree-item.tsx';
import { openDetailsTab } from '../tabs/actions.ts';
import { openPrint, openSourceQuery, queryActions } from './actions.ts';
import type { ServerContent } from './content.ts';
import { QueryState, RoleMark, SOURCE_ICONS } from './marks.tsx';

interface OnServer {
  readonly connectionId: string;
}

function SourceNode({
  connectionId,
  source,
  expanded,
  onToggle,
}: OnServer & { source: ServerSource; expanded: boolean; onToggle: () => void }): ReactNode {
  const { name, kind, topic, valueFormat, windowType } = source;
  const query = (): void => openSourceQuery(connectionId, name);
  const menu = (
    <>
      <MenuAction icon={Play} label="Query" onSelect={query} />
      <MenuAction icon={Info} label="Describe" onSelect={() => openDetailsTab(connectionId, 'source', name)} />
      {!windowType && (
        <MenuAction
          icon={Plus}
          label="Insert a row…"
          onSelect={() => openDialog({ kind: 'insertRow', connectionId, source })}
        />
      )}
      <CopyName name={name} />
    </>
  );
  return (
    <TreeItem
      icon={SOURCE_ICONS[kind]}
      label={name}
      title={`${name}: ${valueFormat} on the topic ${topic}. Double-click to query.`}
      expanded={expanded}
      onActivate={query}
      onToggle={onToggle}
      menu={menu}
    />
  );
}

function QueryNode({ connectionId, query }: OnServer & { query: ServerQuery }): ReactNode {
  const explain = (): void => openDetailsTab(connectionId, 'query', query.id);
  const menu = (
    <>
      <MenuAction icon={Info} label="Explain" onSelect={explain} />
      <CopyName name={query.id} />
      {queryActions(connectionId, query).map(({ label, icon, run }) => (
        <MenuAction key={label} icon={icon} label={label} onSelect={run} />
      ))}
    </>
  );
  return (
    <TreeItem icon={Workflow} label={query.id} title={query.text} onActivate={explain} menu={menu}>
      <QueryState state={query.state} quiet />
    </TreeItem>
  );
}

function TopicNode({ connectionId, topic: { name, partitions } }: OnServer & { topic: ServerTopic }): ReactNode {
  const print = (): void => openPrint(connectionId, name);
  const menu = (
    <>
      <MenuAction icon={ScrollText} label="Print" onSelect={print} />
      <MenuAction
        icon={Plus}
        label="Create a stream or table…"
        onSelect={() => openDialog({ kind: 'createSource', connectionId, topic: name })}
      />
      <CopyName name={name} />
    </>
  );
  const title = `${name}: ${counted(partitions, 'partition')}. Double-click to print its records.`;
  return <TreeItem icon={Rows3} label={name} title={title} onActivate={print} menu={menu} />;
}

export function ServerRow({
  connectionId,
  content,
  onToggle,
}: OnServer & { content: ServerContent; onToggle: (expanded: boolean) => void }): ReactNode {
  switch (content.kind) {
    case 'source':
      return <SourceNode connectionId={connectionId} {...content} onToggle={() => onToggle(!content.expanded)} />;
    case 'field': {
      const { name, type, role } = content.field;
      return (
        <p className="server-field" title={`${name} ${typeName(type)}`}>
          <span className="truncate">{name}</span>
          <RoleMark role={role} />
          <span className="fill truncate muted">{typeName(type)}</span>
        </p>
      );
    }
    case 'query':
      return <QueryNode connectionId={connectionId} query={content.query} />;
    case 'topic':
      return <TopicNode connectionId={connectionId} topic={content.topic} />;
    default:
      return assertNever(content);
  }
}
