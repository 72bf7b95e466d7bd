import { defaultRangeExtractor, useVirtualizer } from '@tanstack/react-virtual';
import {
  type KeyboardEvent,
  type ReactNode,
  type Ref,
  useCallback,
  useImperativeHandle,
  useMemo,
  useRef,
  useState,
} from 'react';
import { flushSync } from 'react-dom';
import type { TreeRow } from './rows.ts';
import { RowContext } from './tree-item.tsx';

/** `--control-height`. Rows that differ are measured. */
const ROW_HEIGHT = 26;

export interface TreeHandle {
  /** Without an index, the current one, and nothing scrolls. */
  focusRow(index?: number): void;
  reveal(index: number): void;
  scrollToTop(): void;
}

interface TreeProps<Row> {
  readonly ref: Ref<TreeHandle>;
  readonly label: string;
  readonly rows: readonly Row[];
  readonly children: (row: Row) => ReactNode;
}

function destination(rows: readonly TreeRow[], from: number, key: string, page: number): number {
  const atOrAfter = (start: number): number => rows.findIndex((row, index) => index >= start && row.level);
  const atOrBefore = (end: number, level = 4): number =>
    rows.findLastIndex((row, index) => index <= end && row.level && row.level < level);
  const level = rows[from]?.level ?? 1;
  const moves: Record<string, () => number> = {
    ArrowDown: () => atOrAfter(from + 1),
    ArrowUp: () => atOrBefore(from - 1),
    ArrowLeft: () => atOrBefore(from, level),
    ArrowRight: () => ((rows[atOrAfter(from + 1)]?.level ?? 0) > level ? atOrAfter(from + 1) : -1),
    PageDown: () => atOrBefore(from + page),
    PageUp: () => atOrAfter(from - page),
    Home: () => 0,
    End: () => atOrBefore(rows.length),
  };
  return moves[key]?.() ?? -1;
}

/** Draws the rows in view, and the current one wherever it is, so that scrolling never takes the focus away. */
export function Tree<Row extends TreeRow>({ ref, label, rows, children }: TreeProps<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [currentKey, setCurrentKey] = useState<string>();
  const current = useMemo(
    () =>
      Math.max(
        0,
        rows.findIndex(({ key }) => key === currentKey),
      ),
    [rows, currentKey],
  );
  const virtualizer = useVirtualizer({
    count: rows.length,
    overscan: 12,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    getItemKey: useCallback((index: number) => rows[index]?.key ?? index, [rows]),
    rangeExtractor: (range) => [...new Set([...defaultRangeExtractor(range), current])].sort((a, b) => a - b),
  });

  const focusRow = (index?: number): void => {
    if (index !== undefined) flushSync(() => setCurrentKey(rows[index]?.key));
    const item = scroller.current?.querySelector<HTMLElement>(`[data-index="${index ?? current}"] [role="treeitem"]`);
    item?.focus({ preventScroll: true });
    if (index !== undefined) item?.scrollIntoView({ block: 'nearest' });
  };
  useImperativeHandle(ref, () => ({
    focusRow,
    reveal: virtualizer.scrollToIndex,
    scrollToTop: () => scroller.current?.scrollTo({ top: 0 }),
  }));

  const move = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.defaultPrevented || !(event.target as Element).matches('[role="treeitem"]')) return;
    const index = destination(rows, current, event.key, Math.floor(event.currentTarget.clientHeight / ROW_HEIGHT));
    if (index < 0) return;
    event.preventDefault();
    focusRow(index);
  };

  return (
    <div ref={scroller} className="tree fill" role="tree" aria-label={label} onKeyDown={move}>
      <div style={{ height: virtualizer.getTotalSize() }}>
        {virtualizer.getVirtualItems().map(({ index, start }) => {
          const row = rows[index];
          if (!row) return null;
          return (
            <div
              key={row.key}
              ref={virtualizer.measureElement}
              role="none"
              data-index={index}
              style={{ top: start }}
              onFocus={() => row.level && setCurrentKey(row.key)}
            >
              {row.level ? (
                <RowContext value={{ level: row.level, current: index === current }}>{children(row)}</RowContext>
              ) : (
                // biome-ignore lint/a11y/useFocusableInteractive: a tree may hold only items, but the keys pass over a note
                <div role="treeitem">{children(row)}</div>
              )}
            </div>
          );
        })}
      </div>
    </div>
  );
}
