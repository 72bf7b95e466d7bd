import type { ReactNode } from 'react';
import type { ColumnRef, SortColumn } from '../../../shared/calls/profiles.ts';
import type { Column, Row } from '../../../shared/result.ts';
import type { RunStatus } from '../../../shared/run.ts';
import type { Point } from '../../ui/point-menu.tsx';
import type { AnyRun } from '../runs/store.ts';
import type { GridColumn } from './columns.ts';
import type { Opening } from './row-feed.ts';
import type { FetchedPage } from './row-pages.ts';

export interface GridCell {
  readonly row: Row;
  readonly index: number;
  readonly column: GridColumn;
}

export interface ResultGridProps {
  /** The tab that keeps its columns' settings. */
  readonly tabId: string;
  readonly run: AnyRun;
  /** By default a query's. Called again only when the run's columns or generation change. */
  readonly columnsFor?: (columns: readonly Column[], sample: readonly Row[]) => GridColumn[];
  readonly opening?: Opening;
  /** New rows come at the top, and those at the bottom are older ones. */
  readonly newestFirst?: boolean;
  /** Here and in a GridCell, `index` leaves out the rows that `RunStatus.above` counts, and takes no notice of filters. */
  readonly onSelect: (row: Row, index: number) => void;
  readonly onInspect: () => void;
  /** For a shortened cell, whose whole value the grid lacks. */
  readonly onCopy?: (cell: GridCell) => void;
  /** More items for a cell's menu. */
  readonly menuFor?: (cell: GridCell) => ReactNode;
  /** What keeps the rows that have a row's value in a column, if that value can be filtered by. */
  readonly filterBy?: (column: ColumnRef, row: Row) => (() => void) | undefined;
  readonly onProfile?: (column: ColumnRef) => void;
  /** The visible columns, in order, whenever they change. */
  readonly onColumns?: (shown: ColumnRef[]) => void;
  readonly sort?: readonly SortColumn[];
  readonly onSort?: (sort: SortColumn[]) => void;
  readonly onFilter?: (column: ColumnRef, at: Point) => void;
  /** Marks `text` in any case, and scrolls to the cell of each new object. `row` is an index as shown, less `above`. */
  readonly found?: { readonly text: string; readonly row?: number; readonly column?: ColumnRef };
}

/** A result's columns, with some of their rows to fit their widths to. */
export interface Layout extends Pick<RunStatus, 'shape' | 'columns'> {
  readonly sample: FetchedPage;
}
