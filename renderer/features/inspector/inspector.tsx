import './inspector.css';
import { Copy, History, Pin, PinOff, Route, Search, X } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { create } from 'zustand';
import type { RecordSearch } from '../../../shared/browse.ts';
import { IconButton } from '../../ui/button.tsx';
import { MenuAction } from '../../ui/menu.tsx';
import { type Point, PointMenu } from '../../ui/point-menu.tsx';
import { Scroller } from '../../ui/scroller.tsx';
import { Segments } from '../../ui/segments.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { openPalette } from '../palette/store.ts';
import { useRun } from '../runs/store.ts';
import { clipboardText } from '../values/display.ts';
import { ksqlOf, ksqlPath } from '../values/fields.ts';
import { markOf, textMark } from '../values/mark.ts';
import { Comparison } from './comparison.tsx';
import { PartView } from './part-view.tsx';
import { type Item, isSide, type PayloadName, type Subject, soughtText } from './subject.ts';

type View = 'Tree' | 'Raw' | 'Hex' | 'Changes' | 'Compare';

/** One for the window, so that a record can be compared with one of another search or another topic. */
const usePinned = create<{ pinned?: Subject }>(() => ({}));

/** What the inspector of a record or an event adds to a row's. */
interface RecordTools {
  readonly search?: RecordSearch;
  readonly actions: ReactNode;
  readonly notice: ReactNode;
  readonly itemButton?: (item: Item) => ReactNode;
  readonly itemMenu?: (item: Item) => ReactNode;
  /** A further view, which is mounted only while it is chosen. */
  readonly changes?: ReactNode;
  readonly onSave: (side: PayloadName) => void;
}

interface InspectorProps {
  /** Absent until the first one has loaded. */
  readonly subject: Subject | undefined;
  /** Another subject is on its way. */
  readonly busy?: boolean;
  readonly record?: RecordTools;
  /** The tab whose result it inspects, if the user can find text there. */
  readonly tabId?: string;
  readonly onHistory?: () => void;
  readonly onClose?: () => void;
}

function areAlike(a: Subject, b: Subject): boolean {
  return a.parts.at(-1)?.title === b.parts.at(-1)?.title;
}

function markIn(part: Subject['parts'][number], search: RecordSearch | undefined): RegExp | undefined {
  if (part.kind === 'headers') return markOf(search, 'headers');
  return part.kind === 'payload' && isSide(part.side) ? markOf(search, part.side) : undefined;
}

export function Inspector({ subject, busy, record, tabId = '', onHistory, onClose }: InspectorProps): ReactNode {
  const pinned = usePinned((state) =>
    state.pinned && subject && areAlike(state.pinned, subject) ? state.pinned : undefined,
  );
  const [chosenView, setView] = useState<View>(() => (usePinned.getState().pinned ? 'Compare' : 'Tree'));
  const sought = useRun(tabId, ({ status }) => status.find?.text);
  const found = sought ? textMark(sought) : undefined;
  const [menu, setMenu] = useState<{ item: Item; at: Point }>();
  // A query's row has values, but not the bytes that they came from.
  const views: View[] = record ? ['Tree', 'Raw', 'Hex'] : ['Tree', 'Raw'];
  if (record?.changes) views.push('Changes');
  if (pinned) views.push('Compare');
  const view = views.includes(chosenView) ? chosenView : 'Tree';
  const togglePin = (): void => {
    usePinned.setState({ pinned: pinned ? undefined : subject });
    if (!pinned) setView('Compare');
  };

  return (
    <aside className="column inspector" aria-label="Inspector" aria-busy={busy}>
      <header className="bar slim">
        <Segments label="Show as" options={views} value={view} onChange={setView} />
        <span className="fill" />
        {onHistory && <IconButton icon={History} label="Show history" disabled={busy} onClick={onHistory} />}
        {record?.actions}
        <IconButton
          icon={pinned ? PinOff : Pin}
          label={pinned ? `Unpin ${pinned.name}` : 'Pin to compare'}
          disabled={!subject || busy}
          onClick={togglePin}
        />
        {onClose && <IconButton icon={X} label="Close the inspector" onClick={onClose} />}
      </header>
      {record?.notice}
      <Scroller className="fill inspector-sections">
        {view === 'Changes' ? (
          record?.changes
        ) : view !== 'Compare' ? (
          subject?.parts.map((part) => (
            <PartView
              key={part.title}
              part={part}
              view={view}
              tombstone={subject.tombstone}
              tools={{
                mark: found ?? markIn(part, record?.search),
                button: record?.itemButton,
                onMenu: (item, at) => setMenu({ item, at }),
              }}
              onSave={record?.onSave}
            />
          ))
        ) : pinned && subject && pinned !== subject ? (
          <Comparison pinned={pinned} selected={subject} />
        ) : (
          <EmptyState
            icon={Pin}
            title="Pinned"
            hint="Select another, in this tab or any other, to see how they differ."
          />
        )}
      </Scroller>
      {menu && (
        <PointMenu label={`Actions for ${menu.item.name}`} at={menu.at} onClose={() => setMenu(undefined)}>
          <ValueActions item={menu.item} />
          {record?.itemMenu?.(menu.item)}
        </PointMenu>
      )}
    </aside>
  );
}

function ValueActions({ item }: { item: Item }): ReactNode {
  const { cell, field, path } = item;
  const sought = soughtText(item);
  const ksql = field ? ksqlOf(field) : path && ksqlPath(path);
  return (
    <>
      <MenuAction icon={Copy} label="Copy value" onSelect={() => navigator.clipboard.writeText(clipboardText(cell))} />
      {ksql && <MenuAction icon={Route} label="Copy ksql path" onSelect={() => navigator.clipboard.writeText(ksql)} />}
      {sought && <MenuAction icon={Search} label="Find in a topic…" onSelect={() => openPalette(sought)} />}
    </>
  );
}
