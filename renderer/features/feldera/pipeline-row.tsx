import { Eye, FileCode2, Plus, Radio, SquareTerminal, Table2, Upload, Workflow } from 'lucide-react';
import type { ReactNode } from 'react';
import type { PipelineStatus, Relation } from '../../../shared/feldera.ts';
import { CopyName, MenuAction } from '../../ui/menu.tsx';
import { openDialog } from '../connections/dialog-store.ts';
import { loadListing } from '../connections/store.ts';
import { TreeItem } from '../connections/tree-item.tsx';
import { openAdHocTab, openViewTab } from '../feldera-views/actions.ts';
import { ACTIONS, controlPipeline, labelOf, openPipelineTab } from './actions.ts';
import type { PipelineContent } from './content.ts';
import { wantRelations } from './listing.ts';
import { actionsFor } from './state.ts';
import { StateMark } from './state-mark.tsx';

interface NodeProps {
  readonly connectionId: string;
  readonly status: PipelineStatus;
  readonly expanded: boolean;
  readonly onToggle: (expanded: boolean) => void;
}

function PipelineNode({ connectionId, status, expanded, onToggle }: NodeProps): ReactNode {
  const { name } = status;
  const open = (): void => openPipelineTab(connectionId, name);
  const toggle = (): void => {
    onToggle(!expanded);
    if (expanded) return;
    wantRelations(connectionId, name);
    void loadListing(connectionId);
  };
  const menu = (
    <>
      <MenuAction icon={FileCode2} label="Open" onSelect={open} />
      <MenuAction icon={SquareTerminal} label="Ad-hoc query" onSelect={() => openAdHocTab(connectionId, name)} />
      <CopyName name={name} />
      {actionsFor(status).map((action) => (
        <MenuAction
          key={action}
          icon={ACTIONS[action].icon}
          label={labelOf(action)}
          onSelect={() => controlPipeline({ connectionId, name, action })}
        />
      ))}
    </>
  );
  return (
    <TreeItem
      icon={Workflow}
      label={name}
      title={`${name}. Double-click to open.`}
      expanded={expanded}
      onActivate={open}
      onToggle={toggle}
      menu={menu}
    >
      <StateMark status={status} quiet />
    </TreeItem>
  );
}

function RelationNode(props: NodeProps & { kind: 'table' | 'view'; relation: Relation }): ReactNode {
  const { connectionId, status, kind, relation, expanded, onToggle } = props;
  const { name, materialized } = relation;
  const listen = (): void => openViewTab(connectionId, status.name, name);
  const query = (): void => openAdHocTab(connectionId, status.name, `SELECT * FROM "${name.replaceAll('"', '""')}"`);
  const feed = (): void => openDialog({ kind: 'feedTable', connectionId, name: status.name, table: relation });
  const menu = (
    <>
      <MenuAction icon={Radio} label="Listen" onSelect={listen} />
      {materialized && <MenuAction icon={SquareTerminal} label="Query" onSelect={query} />}
      {kind === 'table' && <MenuAction icon={Upload} label="Feed…" onSelect={feed} />}
      <CopyName name={name} />
    </>
  );
  return (
    <TreeItem
      icon={kind === 'table' ? Table2 : Eye}
      label={name}
      title={`${name}: a ${materialized ? 'materialized ' : ''}${kind}. Double-click to listen.`}
      expanded={expanded}
      onActivate={listen}
      onToggle={() => onToggle(!expanded)}
      menu={menu}
    />
  );
}

export function PipelineRow({
  content,
  ...row
}: Pick<NodeProps, 'connectionId' | 'onToggle'> & { content: PipelineContent }): ReactNode {
  if (content.kind === 'pipeline') return <PipelineNode {...row} {...content} />;
  if (content.kind === 'new')
    return (
      <TreeItem
        icon={Plus}
        label="New pipeline"
        title="Double-click to write one."
        onActivate={() => openPipelineTab(row.connectionId)}
      />
    );
  if (content.kind !== 'column') return <RelationNode {...row} {...content} />;
  const { name, typeText, nullable } = content.column;
  return (
    <p className="server-field" title={`${name} ${typeText}${nullable ? '' : ' NOT NULL'}`}>
      <span className="truncate">{name}</span>
      <span className="fill truncate muted">{typeText}</span>
    </p>
  );
}
