import './saved-queries.css';
import { Bookmark, History, Pencil, Play, SquareTerminal, Trash2 } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import type { SavedQuery } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { MenuAction } from '../../ui/menu.tsx';
import type { Point } from '../../ui/point-menu.tsx';
import { RowMenu } from '../../ui/row-menu.tsx';
import { afterKey } from '../../ui/row-selection.ts';
import { ColourShape, useSavedConnection } from '../connections/colour.tsx';
import { onConnection } from '../connections/palette-items.ts';
import { usePaletteItems } from '../palette/sources.ts';
import { showQueryLog } from '../query-log/actions.ts';
import { useWorkspace } from '../workspace/store.ts';
import { openSaved, runSaved, showDialog, useSavedDialog } from './actions.ts';
import { SavedQueryDialogs } from './dialogs.tsx';

export function SavedQueryList(): ReactNode {
  const queries = useWorkspace((state) => state.savedQueries) ?? [];
  const section = useRef<HTMLElement>(null);
  const [currentId, setCurrentId] = useState<string>();
  const current = queries.find(({ id }) => id === currentId) ?? queries[0];

  useCommand('savedQueries', () => focusCurrent(section.current));
  useCommand('history', showQueryLog);
  usePaletteItems(() =>
    queries.map((query) => ({
      group: 'Saved queries',
      label: query.title,
      ...onConnection(query.connectionId),
      icon: Bookmark,
      open: () => runSaved(query),
    })),
  );
  // A dialog cannot give the focus back to a menu, or to a row that it has deleted.
  useEffect(
    () =>
      useSavedDialog.subscribe(({ dialog }, before) => {
        if (dialog || (before.dialog?.kind !== 'delete' && before.dialog?.kind !== 'rename')) return;
        requestAnimationFrame(() => focusCurrent(section.current));
      }),
    [],
  );

  const move = (event: KeyboardEvent): void => {
    const ids = queries.map(({ id }) => id);
    const [next] = afterKey({ keys: current ? [current.id] : [] }, ids, event) ?? [];
    if (next === undefined) return;
    event.preventDefault();
    section.current?.querySelectorAll<HTMLElement>('.saved-name')[ids.indexOf(String(next))]?.focus();
  };

  return (
    <section ref={section} className="saved-queries" aria-label="Saved queries" tabIndex={-1}>
      <header>
        <h2 className="fill">Saved queries</h2>
        <IconButton
          icon={History}
          label="Query history"
          title={`Query history (${shortcutLabel('history')})`}
          onClick={showQueryLog}
        />
      </header>
      {queries.length === 0 && (
        <p className="muted">
          <kbd>{shortcutLabel('save')}</kbd> keeps a query here.
        </p>
      )}
      <ul>
        {queries.map((query) => (
          <SavedRow
            key={query.id}
            query={query}
            current={query === current}
            onFocus={() => setCurrentId(query.id)}
            onMove={move}
          />
        ))}
      </ul>
      <SavedQueryDialogs />
    </section>
  );
}

function focusCurrent(section: HTMLElement | null): void {
  (section?.querySelector<HTMLElement>('.saved-name[tabindex="0"]') ?? section)?.focus();
}

interface SavedRowProps {
  readonly query: SavedQuery;
  /** Tab stops only here. */
  readonly current: boolean;
  readonly onFocus: () => void;
  readonly onMove: (event: KeyboardEvent) => void;
}

function SavedRow({ query, current, onFocus, onMove }: SavedRowProps): ReactNode {
  const [menuAt, setMenuAt] = useState<Point>();
  const connection = useSavedConnection(query.connectionId);
  const tabIndex = current ? 0 : -1;
  const remove = (): void => showDialog({ kind: 'delete', query });
  return (
    <li>
      <button
        type="button"
        className="saved-name"
        aria-label={query.title}
        title={`Double-click, or press Enter, to run it${connection ? ` on ${connection.name}` : ''}.`}
        tabIndex={tabIndex}
        onFocus={onFocus}
        // A key gives a click with no count. One click of the mouse only selects, as in the tree above.
        onClick={({ detail }) => (detail === 0 || detail === 2) && runSaved(query)}
        onContextMenu={({ clientX, clientY }) => setMenuAt({ x: clientX, y: clientY })}
        onKeyDown={(event) => (event.key === 'Delete' || event.key === 'Backspace' ? remove() : onMove(event))}
      >
        <Bookmark />
        <span className="truncate">{query.title}</span>
        {connection?.colour && <ColourShape colour={connection.colour} />}
      </button>
      <RowMenu rowName={query.title} tabIndex={tabIndex} at={menuAt} onChange={setMenuAt}>
        <MenuAction icon={Play} label="Run" onSelect={() => runSaved(query)} />
        <MenuAction icon={SquareTerminal} label="Open without running" onSelect={() => openSaved(query)} />
        <MenuAction icon={Pencil} label="Rename…" onSelect={() => showDialog({ kind: 'rename', query })} />
        <MenuAction icon={Trash2} label="Delete…" onSelect={remove} />
      </RowMenu>
    </li>
  );
}
