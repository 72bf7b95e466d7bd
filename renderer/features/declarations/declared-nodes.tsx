import './declarations.css';
import { Braces, Ellipsis, Import, KeyRound, type LucideIcon, Pencil, Play, Table2, Trash2, Waves } from 'lucide-react';
import { type ReactNode, useEffect, useReducer, useState } from 'react';
import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';
import { useCall } from '../../lib/use-call.ts';
import { IconButton } from '../../ui/button.tsx';
import { Menu, MenuAction } from '../../ui/menu.tsx';
import { TreeItem } from '../connections/tree.tsx';
import { openDeclaredTab, openStatementTab } from '../tabs/actions.ts';
import { DropDialog } from './drop-dialog.tsx';
import { labelOf, useDeclarations } from './store.ts';

const ICONS: Record<WorkspaceDeclaration['kind'], LucideIcon> = {
  STREAM: Waves,
  TABLE: Table2,
  TYPE: Braces,
  INSERT: Import,
};

/** They come from the workspace, so they show without a connection. `filter` is in lower case. */
export function DeclaredNodes({ connectionId, filter }: { connectionId: string; filter: string }): ReactNode {
  return useDeclarations(connectionId)
    .filter(({ name }) => name.toLowerCase().includes(filter))
    .map((each) => <DeclaredNode key={each.text} declaration={each} />);
}

function DeclaredNode({ declaration }: { declaration: WorkspaceDeclaration }): ReactNode {
  const { connectionId, kind, name, text } = declaration;
  const [expanded, setExpanded] = useState(false);
  const [dropping, setDropping] = useState(false);
  const label = labelOf(declaration);
  const isSource = kind === 'STREAM' || kind === 'TABLE';
  const query = (): void => openDeclaredTab(connectionId, name);
  const edit = (): void => void openStatementTab(connectionId, label, text);
  return (
    <>
      <TreeItem
        level={2}
        icon={ICONS[kind]}
        label={label}
        title={text}
        expanded={isSource ? expanded : undefined}
        onActivate={isSource ? query : edit}
        onToggle={() => setExpanded(!expanded)}
      >
        <Menu trigger={<IconButton icon={Ellipsis} label={`Actions for ${label}`} />}>
          {isSource && <MenuAction icon={Play} label="Query" onSelect={query} />}
          <MenuAction icon={Pencil} label="Edit" onSelect={edit} />
          <MenuAction icon={Trash2} label="Drop…" onSelect={() => setDropping(true)} />
        </Menu>
      </TreeItem>
      {expanded && <CurrentColumns declaration={declaration} />}
      {dropping && <DropDialog declaration={declaration} onClose={() => setDropping(false)} />}
    </>
  );
}

/** A source's columns change with those that it reads, and with their samples. */
function CurrentColumns({ declaration }: { declaration: WorkspaceDeclaration }): ReactNode {
  const [version, renew] = useReducer((count: number) => count + 1, 0);
  useEffect(() => window.riffle.on('declarations.changed', renew), []);
  useEffect(() => window.riffle.on('language.learned', renew), []);
  return <Columns key={version} declaration={declaration} />;
}

function Columns({ declaration: { connectionId, name } }: { declaration: WorkspaceDeclaration }): ReactNode {
  const reply = useCall('declaration.columns', () => ({ connectionId, name }));
  if (!reply) return undefined;
  if (!reply.ok) return <p className="declared-columns prose muted">{reply.error.message}</p>;
  const { columns, open } = reply.value;
  return (
    <ul className="declared-columns" aria-label={`Columns of ${name}`}>
      {columns.map((column) => (
        <li key={column.name} title={`${column.name} ${column.type}`}>
          <span className="truncate">{column.name}</span>
          {column.key && <KeyRound role="img" aria-label="Key" />}
          <span className="fill truncate muted">{column.type}</span>
        </li>
      ))}
      {open && <li className="muted">Inferred from its records</li>}
    </ul>
  );
}
