import { useVirtualizer } from '@tanstack/react-virtual';
import { type KeyboardEvent, type ReactNode, useEffect, useId, useMemo, useRef, useState } from 'react';
import { folded } from '../../../shared/folded.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';

const ROW_HEIGHT = 26;
const STEPS: Readonly<Record<string, number>> = { ArrowDown: 1, ArrowUp: -1, PageDown: 20, PageUp: -20 };

interface FilterListProps {
  /** What an item is: "subject". */
  readonly noun: string;
  readonly items: readonly string[];
  readonly chosen: string | undefined;
  readonly onChoose: (item: string) => void;
  /** Buttons beside the filter. */
  readonly children?: ReactNode;
}

/** The focus stays in the filter, where the arrows move through the list and Enter chooses. */
export function FilterList({ noun, items, chosen, onChoose, children }: FilterListProps): ReactNode {
  const id = useId();
  const [filter, setFilter] = useState('');
  const [pointedAt, setPointedAt] = useState<string>();
  const shown = useMemo(() => {
    const words = folded(filter).split(/\s+/);
    return items.filter((item) => words.every((word) => folded(item).includes(word)));
  }, [items, filter]);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useVirtualizer({
    count: shown.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
  });
  const active = Math.max(shown.indexOf(pointedAt ?? chosen ?? ''), 0);
  useEffect(() => rows.scrollToIndex(active), [rows, active]);

  function choose(item: string | undefined): void {
    setPointedAt(undefined);
    if (item !== undefined) onChoose(item);
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step === undefined && event.key !== 'Enter') return;
    event.preventDefault();
    if (step === undefined) choose(shown[active]);
    else setPointedAt(shown[Math.min(Math.max(active + step, 0), shown.length - 1)]);
  }

  return (
    <div className="column filter-list">
      <div className="bar">
        <input
          className="input"
          role="combobox"
          aria-label={`Filter ${noun}s`}
          aria-expanded
          aria-controls={id}
          aria-activedescendant={shown.length > 0 ? `${id}-${active}` : undefined}
          placeholder={`Filter ${counted(items.length, noun)}`}
          spellCheck={false}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={onKeyDown}
        />
        {filter && <span className="muted figures">{groupDigits(shown.length)}</span>}
        {children}
      </div>
      <div ref={scroller} className="fill filter-list-scroller" tabIndex={-1}>
        <div id={id} role="listbox" aria-label={`${noun}s`} style={{ height: rows.getTotalSize() }}>
          {rows.getVirtualItems().map(({ index, start }) => (
            <button
              key={shown[index]}
              id={`${id}-${index}`}
              type="button"
              role="option"
              className="truncate"
              tabIndex={-1}
              title={shown[index]}
              aria-selected={shown[index] === chosen}
              aria-posinset={index + 1}
              aria-setsize={shown.length}
              data-active={index === active}
              style={{ top: start, height: ROW_HEIGHT }}
              onClick={() => choose(shown[index])}
            >
              {shown[index]}
            </button>
          ))}
        </div>
        {shown.length === 0 && filter && <p className="muted">No {noun} matches.</p>}
      </div>
    </div>
  );
}
