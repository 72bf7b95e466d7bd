import './sidebar.css';
import { Plus, Search } from 'lucide-react';
import { type ReactNode, useDeferredValue, useEffect, useRef, useState } from 'react';
import { SANDBOX, type SavedConnection } from '../../../shared/connections.ts';
import { shortcutLabel, useShortcut } from '../../lib/shortcuts.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { ConnectionDialog } from './connection-dialog.tsx';
import { ConnectionNode } from './connection-node.tsx';
import { RemoveDialog } from './remove-dialog.tsx';
import { loadTopics, useConnections } from './store.ts';
import { Tree } from './tree.tsx';

type OpenDialog = { kind: 'edit'; connection?: SavedConnection } | { kind: 'remove'; connection: SavedConnection };

export function Sidebar(): ReactNode {
  const connections = useConnections();
  const [filter, setFilter] = useState('');
  const settledFilter = useDeferredValue(filter.trim().toLowerCase());
  const [dialog, setDialog] = useState<OpenDialog>();
  const filterInput = useRef<HTMLInputElement>(null);
  const tree = useRef<HTMLDivElement>(null);
  const add = (): void => setDialog({ kind: 'edit' });
  const closeDialog = (): void => setDialog(undefined);

  useEffect(() => void loadTopics(SANDBOX.id), []);
  useShortcut('findTopic', () => {
    filterInput.current?.focus();
    filterInput.current?.select();
  });

  return (
    <nav className="sidebar column" aria-label="Connections">
      <header className="bar">
        <h1 className="fill">Connections</h1>
        <IconButton icon={Plus} label="Add connection" onClick={add} />
      </header>
      <div className="topic-filter">
        <Search />
        <input
          ref={filterInput}
          className="input"
          type="search"
          aria-label="Filter topics"
          placeholder="Filter topics"
          title={`Filter topics (${shortcutLabel('findTopic')})`}
          spellCheck={false}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
            event.preventDefault();
            tree.current?.querySelector<HTMLElement>('[role="treeitem"][data-opens="true"]')?.focus();
          }}
        />
      </div>
      <Tree ref={tree} label="Connections and topics">
        {connections.map((connection) => (
          <ConnectionNode
            key={connection.id}
            connection={connection}
            filter={settledFilter}
            onEdit={(connection) => setDialog({ kind: 'edit', connection })}
            onRemove={(connection) => setDialog({ kind: 'remove', connection })}
          />
        ))}
      </Tree>
      {connections.length === 1 && (
        <footer className="sidebar-invitation">
          <p className="muted">The Sandbox holds made-up data. Add a cluster to query your own.</p>
          <Button icon={Plus} onClick={add}>
            Connect to Kafka
          </Button>
        </footer>
      )}
      {dialog?.kind === 'edit' && <ConnectionDialog connection={dialog.connection} onClose={closeDialog} />}
      {dialog?.kind === 'remove' && <RemoveDialog connection={dialog.connection} onClose={closeDialog} />}
    </nav>
  );
}
