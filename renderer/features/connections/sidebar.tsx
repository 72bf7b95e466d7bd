import { usePaletteItems } from '../palette/sources.ts';
import { SnapshotList } from '../snapshots/snapshot-list.tsx';
import { connectionItems } from './palette-items.ts';
import './sidebar.css';
import { FilePlus2, Plus, Search } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useRef, useState } from 'react';
import { isSaved, SANDBOX } from '../../../shared/connections.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { deferred } from '../../lib/deferred.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { addFiles } from '../files/store.ts';
import { SavedQueryList } from '../saved-queries/saved-query-list.tsx';
import { useWorkspace } from '../workspace/store.ts';
import { WorkspaceMenu } from '../workspace/workspace-menu.tsx';
import { openDialog, useDialog } from './dialog-store.ts';
import { connectionRows } from './rows.ts';
import { SidebarRow } from './sidebar-row.tsx';
import { loadListing, useAdded, useConnections, useListings } from './store.ts';
import { Tree, type TreeHandle } from './tree.tsx';

/** Of a new connection, enough to show that it has topics. */
const REVEALED_ROWS = 6;

const SidebarDialogs = deferred(async () => (await import('./sidebar-dialogs.tsx')).SidebarDialogs);

export function Sidebar(): ReactNode {
  const hasDialog = useDialog(({ dialog }) => dialog !== undefined);
  const connections = useConnections();
  const declarations = useWorkspace((state) => state.declarations);
  const lists = useListings();
  const [filter, setFilter] = useState('');
  const [toggled, setToggled] = useState<Readonly<Record<string, boolean>>>({});
  const rows = useMemo(
    () =>
      connections.flatMap((connection) =>
        connectionRows(connection, { list: lists[connection.id], declarations: declarations ?? [], toggled, filter }),
      ),
    [connections, declarations, lists, toggled, filter],
  );
  const filterInput = useRef<HTMLInputElement>(null);
  const tree = useRef<TreeHandle>(null);
  const add = (): void => openDialog({ kind: 'edit' });

  useEffect(() => void loadListing(SANDBOX.id), []);
  const added = useAdded().id;
  useEffect(() => {
    if (added === undefined) return;
    const index = rows.findIndex(({ connection }) => connection.id === added);
    if (index >= 0) tree.current?.reveal(Math.min(index + REVEALED_ROWS, rows.length - 1));
    if (lists[added]?.kind !== 'loading') useAdded.setState({ id: undefined });
  }, [added, rows, lists]);
  // A dialog cannot give the focus back to the menu that opened it.
  useEffect(
    () =>
      useDialog.subscribe(({ dialog }) => {
        if (!dialog) requestAnimationFrame(() => document.activeElement === document.body && tree.current?.focusRow());
      }),
    [],
  );
  usePaletteItems(() => connections.flatMap(connectionItems));
  useCommand('addConnection', add);
  useCommand('focusSidebar', () => tree.current?.focusRow());
  useCommand('findTopic', () => {
    filterInput.current?.focus();
    filterInput.current?.select();
  });

  return (
    <nav className="sidebar column" aria-label="Connections">
      <header className="bar">
        <WorkspaceMenu />
        <IconButton
          icon={FilePlus2}
          label="Add files"
          title={`Add files (${shortcutLabel('addFiles')})`}
          onClick={addFiles}
        />
        <IconButton
          icon={Plus}
          label="Add connection"
          title={`Add connection (${shortcutLabel('addConnection')})`}
          onClick={add}
        />
      </header>
      <div className="sidebar-filter">
        <Search />
        <input
          ref={filterInput}
          className="input"
          type="search"
          aria-label="Filter the sidebar"
          placeholder="Filter by name"
          title={`Filter topics, streams, tables, pipelines and files by name (${shortcutLabel('findTopic')})`}
          spellCheck={false}
          value={filter}
          onChange={(event) => {
            setFilter(event.target.value);
            tree.current?.scrollToTop();
          }}
          onKeyDown={(event) => {
            if (event.key !== 'ArrowDown' && event.key !== 'Enter') return;
            event.preventDefault();
            const first = rows.findIndex(({ kind }) =>
              ['topic', 'file', 'declaration', 'ksqldb', 'feldera', 'events'].includes(kind),
            );
            if (first >= 0) tree.current?.focusRow(first);
          }}
        />
      </div>
      <Tree ref={tree} label="Connections and topics" rows={rows}>
        {(row) => (
          <div className="tree-branch" data-colour={isSaved(row.connection) ? row.connection.colour : undefined}>
            <SidebarRow row={row} onToggle={(expanded) => setToggled({ ...toggled, [row.key]: expanded })} />
          </div>
        )}
      </Tree>
      <SavedQueryList />
      <SnapshotList />
      {!connections.some(isSaved) && (
        <footer className="sidebar-invitation">
          <p className="muted">The Sandbox holds made-up data. Add Kafka, ksqlDB, KurrentDB or Feldera for your own.</p>
          <Button icon={Plus} onClick={add}>
            Connect to a server
          </Button>
        </footer>
      )}
      {hasDialog && <SidebarDialogs />}
    </nav>
  );
}
