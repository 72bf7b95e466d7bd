import './grid.css';
import type {
  CellContextMenuEvent,
  CellKeyDownEvent,
  FullWidthCellKeyDownEvent,
  GridReadyEvent,
  RowClassRules,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, type UIEvent, useEffect, useMemo, useRef, useState } from 'react';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { Column, Row } from '../../../shared/result.ts';
import type { RunStatus } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import { isShortcut } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import type { Point } from '../../ui/point-menu.tsx';
import { ErrorState } from '../../ui/states.tsx';
import type { AnyRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { clipboardText } from '../values/display.ts';
import { columnDef } from './column-defs.tsx';
import { type GridColumn, gridColumns, refOf } from './columns.ts';
import { type FetchedPage, type LoadedRow, type Opening, ROW_BUFFER, ROW_HEIGHT, RowFeed } from './row-feed.ts';
import { GRID_MODULES, gridTheme } from './setup.ts';

/** As many as a topic opens with, so that one call brings them all. */
const SAMPLE_ROWS = 100;

export interface GridCell {
  readonly row: Row;
  readonly index: number;
  readonly column: GridColumn;
}

export interface SortedColumn {
  readonly column: ColumnRef;
  readonly descending: boolean;
}

export interface ResultGridProps {
  /** The tab that keeps its columns' settings. */
  readonly tabId?: string;
  readonly run: AnyRun;
  /** By default a query's. Called again only when the run's columns or generation change. */
  readonly columnsFor?: (columns: readonly Column[], sample: readonly Row[]) => GridColumn[];
  readonly opening?: Opening;
  /** New rows come at the top, and those at the bottom are older ones. */
  readonly newestFirst?: boolean;
  /** Here and in a GridCell, `index` leaves out the rows that `RunStatus.above` counts, and takes no notice of filters. */
  readonly onSelect: (row: Row, index: number) => void;
  readonly onInspect: () => void;
  readonly onCopy?: (cell: GridCell) => void;
  readonly onMenu?: (cell: GridCell, at: Point) => void;
  readonly onProfile?: (column: ColumnRef) => void;
  readonly sort?: readonly SortedColumn[];
  readonly onSort?: (sort: SortedColumn[]) => void;
  readonly onFilter?: (column: ColumnRef, at: Point) => void;
  /** Marks `text` in any case, and scrolls to the cell when it changes. `row` is an index as shown. */
  readonly found?: { readonly text: string; readonly row?: number; readonly column?: ColumnRef };
}

/** A result's columns, with some of their rows to fit their widths to. */
interface Layout extends Pick<RunStatus, 'shape' | 'columns'> {
  readonly sample: FetchedPage;
}

/** For one list of rows: the caller mounts it afresh for another. */
export function ResultGrid(props: ResultGridProps): ReactNode {
  const {
    run: { id, status },
    opening = 'tail',
  } = props;
  const [layout, setLayout] = useState<Reply<Layout>>();
  // Each status brings fresh copies of these, and new definitions would have the grid rebuild its header.
  const layoutKey = JSON.stringify([status.shape, status.columns, status.generation]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `layoutKey` stands for what it needs of the status
  useEffect(() => {
    const { shape, columns, rowCount, generation, above = 0 } = status;
    const first = typeof opening === 'object' ? opening.key + above : opening === 'tail' ? rowCount : 0;
    const start = Math.max(0, Math.min(first, rowCount - SAMPLE_ROWS));
    let wanted = true;
    void window.riffle
      .call('run.rows', { runId: id, start, count: SAMPLE_ROWS, above, view: status.view?.id })
      .then((reply) => {
        if (wanted)
          setLayout(
            reply.ok ? { ok: true, value: { shape, columns, sample: { ...reply.value, generation, above } } } : reply,
          );
      });
    return () => {
      wanted = false;
    };
  }, [layoutKey]);
  if (!layout) return null;
  return layout.ok ? <LiveGrid {...props} layout={layout.value} /> : <ErrorState error={layout.error} />;
}

function copyCell({ column, row }: GridCell): void {
  void navigator.clipboard.writeText(clipboardText(column.cell(row)));
}

function LiveGrid(props: ResultGridProps & { layout: Layout }): ReactNode {
  const { run, layout, columnsFor, opening = 'tail', onSelect, onInspect, onCopy = copyCell, onMenu } = props;
  const { newestFirst = false, onProfile } = props;
  const { status } = run;
  const inFront = useInFront();
  const [feed, setFeed] = useState<RowFeed>();
  const [parkedAt, setParkedAt] = useState<number>();
  const [error, setError] = useState<ErrorInfo>();
  const scrollTops = useRef(new WeakMap<Element, number>());

  useEffect(() => feed?.update(status, inFront), [feed, status, inFront]);

  // biome-ignore lint/correctness/useExhaustiveDependencies: only a new layout calls for new definitions
  const columnDefs = useMemo(() => {
    const { shape, columns, sample } = layout;
    return (columnsFor?.(columns, sample.rows) ?? gridColumns(shape, columns, sample.rows)).map((column) =>
      columnDef(column, sample.rows, onProfile && (() => onProfile(refOf(column, columns)))),
    );
  }, [layout]);
  const rowClassRules = useMemo<RowClassRules<LoadedRow>>(
    () => ({
      selected: ({ data }) => feed?.isSelected(data) ?? false,
      aborted: ({ data }) => data?.row.origin?.aborted ?? false,
    }),
    [feed],
  );

  const onReady = ({ api }: GridReadyEvent<LoadedRow>): void => {
    api.setGridAriaProperty('label', 'Rows');
    setFeed(
      new RowFeed(api, run.id, status, { opening, newestFirst }, layout.sample, {
        onPark: setParkedAt,
        onSelect,
        onError: setError,
      }),
    );
  };

  // Following only ever scrolls down to the end, so a move up that leaves the end is the user's.
  const onScroll = ({ target }: UIEvent): void => {
    const element = target as Element;
    const moved = element.scrollTop - (scrollTops.current.get(element) ?? 0);
    scrollTops.current.set(element, element.scrollTop);
    const atEnd = element.scrollHeight - element.scrollTop - element.clientHeight < ROW_HEIGHT / 2;
    if (moved < 0 && !atEnd) feed?.park();
    else if (moved > 0 && atEnd) feed?.reachedEnd();
  };

  const onKeyDown = (pressed: CellKeyDownEvent<LoadedRow> | FullWidthCellKeyDownEvent<LoadedRow>): void => {
    const { event, data, rowIndex } = pressed;
    if (!(event instanceof KeyboardEvent && 'colDef' in pressed && data) || rowIndex === null) return;
    if (isShortcut(event, 'copy'))
      onCopy({
        row: data.row,
        index: data.row.number ?? feed?.keyAt(rowIndex) ?? rowIndex,
        column: pressed.colDef.context,
      });
    else if (event.key === 'Enter') onInspect();
  };

  const onContextMenu = ({ event, data, rowIndex, colDef }: CellContextMenuEvent<LoadedRow>): void => {
    if (!(event instanceof MouseEvent && data) || rowIndex === null) return;
    onMenu?.(
      { row: data.row, index: data.row.number ?? feed?.keyAt(rowIndex) ?? rowIndex, column: colDef.context },
      { x: event.clientX, y: event.clientY },
    );
  };

  const newRows = parkedAt === undefined || newestFirst ? 0 : status.rowCount - (status.above ?? 0) - parkedAt;
  return (
    <div className="column">
      {error && <Banner tone="error" {...error} />}
      <div
        className="fill result-grid"
        onScrollCapture={onScroll}
        onWheel={({ deltaX, deltaY }) => -deltaY > Math.abs(deltaX) && feed?.park()}
      >
        <AgGridReact<LoadedRow>
          modules={GRID_MODULES}
          theme={gridTheme}
          columnDefs={columnDefs}
          rowClassRules={rowClassRules}
          rowModelType="infinite"
          datasource={feed}
          cacheBlockSize={50}
          maxBlocksInCache={8}
          blockLoadDebounceMillis={20}
          rowHeight={ROW_HEIGHT}
          headerHeight={28}
          rowBuffer={ROW_BUFFER}
          animateRows={false}
          alwaysShowVerticalScroll={columnDefs.some(({ initialFlex }) => initialFlex)}
          suppressMovableColumns
          suppressAnimationFrame
          suppressNoRowsOverlay
          tabToNextCell={leaveGrid}
          onGridReady={onReady}
          onViewportChanged={feed?.refresh}
          onGridSizeChanged={() => feed?.resized()}
          onCellFocused={({ rowIndex }) => rowIndex !== null && feed?.select(rowIndex)}
          onCellClicked={({ rowIndex }) => rowIndex !== null && feed?.select(rowIndex)}
          onCellDoubleClicked={onInspect}
          onCellKeyDown={onKeyDown}
          onCellContextMenu={onContextMenu}
        />
        {newRows > 0 && (
          <Button className="new-rows figures" variant="primary" icon={ArrowDown} onClick={() => feed?.follow()}>
            {counted(newRows, 'new row')}
          </Button>
        )}
      </div>
    </div>
  );
}

/** Arrow keys move among cells, and Tab moves on. */
function leaveGrid(): boolean {
  return false;
}
