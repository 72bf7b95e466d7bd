import './declarations.css';
import { Braces, Import, KeyRound, type LucideIcon, Pencil, Play, Table2, Trash2, Waves } from 'lucide-react';
import { type ReactNode, useEffect, useReducer } from 'react';
import type { WorkspaceDeclaration } from '../../../shared/workspace.ts';
import { useReply } from '../../lib/use-reply.ts';
import { MenuAction } from '../../ui/menu.tsx';
import { openDialog } from '../connections/dialog-store.ts';
import { TreeItem } from '../connections/tree-item.tsx';
import { openDeclaredTab, openStatementTab } from '../tabs/actions.ts';
import { labelOf } from './store.ts';

const ICONS: Record<WorkspaceDeclaration['kind'], LucideIcon> = {
  STREAM: Waves,
  TABLE: Table2,
  TYPE: Braces,
  INSERT: Import,
};

interface DeclaredNodeProps {
  readonly declaration: WorkspaceDeclaration;
  readonly expanded: boolean;
  readonly onToggle: () => void;
}

export function DeclaredNode({ declaration, expanded, onToggle }: DeclaredNodeProps): ReactNode {
  const { connectionId, kind, name, text } = declaration;
  const label = labelOf(declaration);
  const isSource = kind === 'STREAM' || kind === 'TABLE';
  const query = (): void => openDeclaredTab(connectionId, name);
  const edit = (): void => void openStatementTab(connectionId, label, text);
  return (
    <TreeItem
      icon={ICONS[kind]}
      label={label}
      title={text}
      expanded={isSource ? expanded : undefined}
      onActivate={isSource ? query : edit}
      onToggle={onToggle}
      menu={
        <>
          {isSource && <MenuAction icon={Play} label="Query" onSelect={query} />}
          <MenuAction icon={Pencil} label="Edit" onSelect={edit} />
          <MenuAction icon={Trash2} label="Drop…" onSelect={() => openDialog({ kind: 'drop', declaration })} />
        </>
      }
    />
  );
}

/** A source's columns change with those that it reads, and with their samples. */
export function DeclaredColumns({ declaration }: { declaration: WorkspaceDeclaration }): ReactNode {
  const [version, renew] = useReducer((count: number) => count + 1, 0);
  useEffect(() => window.riffle.on('declarations.changed', renew), []);
  useEffect(() => window.riffle.on('language.learned', renew), []);
  return <Columns key={version} declaration={declaration} />;
}

function Columns({ declaration: { connectionId, name } }: { declaration: WorkspaceDeclaration }): ReactNode {
  const reply = useReply('declaration.columns', { connectionId, name });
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
