import type { GridApi } from 'ag-grid-community';
import { useEffect, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import { useInFront } from '../tabs/in-front.ts';
import { CellSelector } from './cell-selector.ts';
import type { Layout, ResultGridProps } from './grid-props.ts';
import { RowFeed } from './row-feed.ts';
import { type LoadedRow, RowPages } from './row-pages.ts';
import { LONG_ROWS, Viewport } from './viewport.ts';

interface ReadyGrid {
  readonly api: GridApi<LoadedRow>;
  readonly feed: RowFeed;
  readonly selector: CellSelector;
}

export interface Feeding {
  readonly grid: ReadyGrid | undefined;
  readonly error: ErrorInfo | undefined;
  /** Those that came below while the view was held. */
  readonly newRows: number;
  readonly hasRow: boolean;
  readonly hasRange: boolean;
  start(api: GridApi<LoadedRow>, scroller: Element): void;
}

/** Joins a grid to its run once it is ready. */
export function useFeed(props: ResultGridProps, layout: Layout): Feeding {
  const { run, onSelect, opening = 'tail', newestFirst = false } = props;
  const { status } = run;
  const inFront = useInFront();
  const [grid, setGrid] = useState<ReadyGrid>();
  const [parkedAt, setParkedAt] = useState<number>();
  const [error, setError] = useState<ErrorInfo>();
  const [hasRow, setHasRow] = useState(false);
  const [hasRange, setHasRange] = useState(false);

  useEffect(() => grid?.feed.update(status, inFront), [grid, status, inFront]);

  // AG Grid tells of its own size, but not of the room that a scrollbar takes from the rows.
  useEffect(() => {
    if (!grid) return;
    let frame = 0;
    const observer = new ResizeObserver(() => {
      // The grid measures itself a frame late.
      frame = requestAnimationFrame(() => grid.feed.resized());
    });
    observer.observe(grid.feed.viewport.element);
    return () => {
      observer.disconnect();
      cancelAnimationFrame(frame);
    };
  }, [grid]);

  // A listener that may cancel the wheel slows it, so shorter results have none.
  const isLong = status.rowCount > LONG_ROWS;
  useEffect(() => {
    const viewport = grid?.feed.viewport;
    if (!viewport || !isLong) return;
    const ended = new AbortController();
    const options = { passive: false, signal: ended.signal };
    viewport.element
      .closest<HTMLElement>('.result-grid')
      ?.addEventListener('wheel', (event) => viewport.wheel(event), options);
    return () => ended.abort();
  }, [grid, isLong]);

  return {
    grid,
    error,
    hasRow,
    hasRange,
    newRows: parkedAt === undefined || newestFirst ? 0 : status.rowCount - (status.above ?? 0) - parkedAt,
    start(api, scroller) {
      const pages = new RowPages(run.id, status.view?.id, layout.sample);
      const feed = new RowFeed(
        api,
        new Viewport(api, scroller),
        pages,
        status,
        { opening, newestFirst },
        {
          onPark: setParkedAt,
          onSelect(row, key) {
            setHasRow(true);
            onSelect(row, key);
          },
          onError: setError,
        },
      );
      setGrid({ api, feed, selector: new CellSelector(api, feed, (range) => setHasRange(range !== undefined)) });
    },
  };
}
