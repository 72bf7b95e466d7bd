import { FileCode2, Folder, Users } from 'lucide-react';
import type { ReactNode } from 'react';
import { isSaved } from '../../../shared/connections.ts';
import { assertNever } from '../../../shared/errors.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { Button } from '../../ui/button.tsx';
import { DeclaredColumns, DeclaredNode } from '../declarations/declared-nodes.tsx';
import { PipelineRow } from '../feldera/pipeline-row.tsx';
import { FileNode, NoFiles } from '../files/file-nodes.tsx';
import { ServerRow } from '../ksqldb/server-row.tsx';
import { StoreRow } from '../streams/store-row.tsx';
import { openGroupsTab, openSchemasTab } from '../tabs/actions.ts';
import { ConnectionNode } from './connection-node.tsx';
import { openDialog } from './dialog-store.ts';
import { EnterSecretsButton } from './enter-secrets-button.tsx';
import type { Row } from './rows.ts';
import { loadListing } from './store.ts';
import { TopicNode } from './topic-node.tsx';
import { TreeItem } from './tree-item.tsx';

export function SidebarRow({ row, onToggle }: { row: Row; onToggle: (expanded: boolean) => void }): ReactNode {
  const { connection } = row;
  switch (row.kind) {
    case 'connection':
      return <ConnectionNode connection={connection} list={row.list} onToggle={onToggle} />;
    case 'groups':
      return (
        <TreeItem
          icon={Users}
          label="Consumer groups"
          title="Double-click to open."
          onActivate={() => openGroupsTab(connection.id)}
        />
      );
    case 'schemas':
      return (
        <TreeItem
          icon={FileCode2}
          label="Schemas"
          title="Double-click to open."
          onActivate={() => openSchemasTab(connection.id)}
        />
      );
    case 'declaration':
      return (
        <DeclaredNode declaration={row.declaration} expanded={row.expanded} onToggle={() => onToggle(!row.expanded)} />
      );
    case 'columns':
      return <DeclaredColumns declaration={row.declaration} />;
    case 'topic':
      return <TopicNode connection={connection} topic={row.topic} />;
    case 'file':
      return <FileNode {...row.listed} />;
    case 'noFiles':
      return <NoFiles />;
    case 'ksqldb':
      return <ServerRow connectionId={connection.id} content={row.content} onToggle={onToggle} />;
    case 'feldera':
      return <PipelineRow connectionId={connection.id} content={row.content} onToggle={onToggle} />;
    case 'events':
      return <StoreRow connectionId={connection.id} content={row.content} onToggle={onToggle} />;
    case 'folder':
      return (
        <TreeItem
          icon={Folder}
          label={`${row.label} (${groupDigits(row.count)})`}
          expanded={row.expanded}
          onActivate={() => onToggle(!row.expanded)}
        />
      );
    case 'note':
      return <p className="tree-note">{row.text}</p>;
    case 'error':
      return (
        <div className="tree-error" role="alert">
          <p className="prose">{row.error.message}</p>
          {row.error.hint && <p className="prose muted">{row.error.hint}</p>}
          <EnterSecretsButton connectionId={connection.id} error={row.error} />
          {row.error.code !== 'SECRET_NEEDED' && (
            <div className="actions">
              <Button onClick={() => loadListing(connection.id)}>Retry</Button>
              {isSaved(connection) && <Button onClick={() => openDialog({ kind: 'edit', connection })}>Edit…</Button>}
            </div>
          )}
        </div>
      );
    default:
      return assertNever(row);
  }
}
