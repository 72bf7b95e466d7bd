import './grid.css';
import type { ColDef, ColumnResizedEvent, GridReadyEvent, RowClassRules } from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { ArrowDown } from 'lucide-react';
import {
  type KeyboardEvent,
  type MouseEvent,
  type ReactNode,
  useEffect,
  useEffectEvent,
  useMemo,
  useRef,
  useState,
  type WheelEvent,
} from 'react';
import { counted } from '../../../shared/wording.ts';
import { isShortcut } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { textMark } from '../values/mark.ts';
import { keyOf, type PlacedColumn } from './arrange.ts';
import { GUTTER } from './cell-blocks.ts';
import { cellAt } from './cell-selector.ts';
import { FoundContext } from './column-defs.tsx';
import type { Layout, ResultGridProps } from './grid-props.ts';
import { type HeaderActions, HeaderContext } from './header.tsx';
import { memoryOf } from './memory.ts';
import type { LoadedRow } from './row-pages.ts';
import { GRID_MODULES, gridTheme } from './setup.ts';
import { nextSort } from './sorting.ts';
import { useColumns } from './use-columns.ts';
import { useFeed } from './use-feed.ts';
import { useOverlays } from './use-overlays.tsx';
import { useSelection } from './use-selection.ts';
import { ROW_BUFFER, ROW_HEIGHT } from './viewport.ts';

const ROW_KEYS = /^(Arrow|Page|Home$|End$|Enter$)/;

export function LiveGrid({ layout, ...props }: ResultGridProps & { layout: Layout }): ReactNode {
  const { tabId, run, sort = [], found, onSort, onInspect } = props;
  const feeding = useFeed(props, layout);
  const { grid, error, newRows, hasRange } = feeding;
  const [width, setWidth] = useState(Number.POSITIVE_INFINITY);
  const columns = useColumns(props, layout, grid?.api, width);
  const selected = useSelection(props, feeding, columns.shown);
  const [overlay, open] = useOverlays(props, feeding, columns, selected);
  const memory = memoryOf(tabId, run.id);
  const root = useRef<HTMLDivElement>(null);
  const { copying } = selected;

  const actions: HeaderActions = {
    onSort(column, keepOthers) {
      memory.header = column.id;
      onSort?.(nextSort(sort, column.ref, keepOthers));
    },
    onToggle: (column) => (column.expanded ? columns.collapse(column) : columns.expand(column)),
    onMenu(column, header) {
      const { left, bottom } = header.getBoundingClientRect();
      memory.header = column.id;
      open({ kind: 'column', column, at: { x: left, y: bottom } });
    },
    onChoose: () => open({ kind: 'chooser' }),
  };
  // Each status would otherwise draw every header again.
  // biome-ignore lint/correctness/useExhaustiveDependencies: the actions change only with these
  const headers = useMemo(
    () => ({ ...actions, sort }),
    [JSON.stringify(sort), JSON.stringify(run.status.view?.filters), columns.all, grid],
  );
  const mark = useMemo(() => (found?.text ? textMark(found.text) : undefined), [found?.text]);
  const rowClassRules = useMemo<RowClassRules<LoadedRow>>(
    () => ({
      selected: ({ data }) => grid?.feed.current.is(data) ?? false,
      aborted: ({ data }) => data?.row.origin?.aborted ?? false,
    }),
    [grid],
  );
  const ready = useRef(grid);
  ready.current = grid;
  const defaultColDef = useMemo<ColDef<LoadedRow>>(
    () => ({
      cellClassRules: {
        'in-range': ({ rowIndex, column }) =>
          ready.current?.selector.covers({ rowIndex, column: column.getColId() }) ?? false,
      },
    }),
    [],
  );

  const foundAt = useRef<number>(undefined);
  const showFoundColumn = (): void => {
    const column = columns.shown.find((each) => found?.column && each.key === keyOf(found.column));
    if (!column || !grid) return;
    grid.api.ensureColumnVisible(column.id);
    foundAt.current = grid.feed.viewport.element.scrollLeft;
  };
  const showFound = useEffectEvent((key: number) =>
    grid?.feed.seek({ key, selected: true, onArrival: showFoundColumn }),
  );
  useEffect(() => {
    if (grid && found?.row !== undefined) showFound(found.row);
  }, [grid, found]);
  // The inspector that a match opens, or its column's widening, would hide it. A view that the user has moved stays.
  const keepFoundInView = useEffectEvent(() => {
    if (foundAt.current === grid?.feed.viewport.element.scrollLeft) showFoundColumn();
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: these are the causes
  useEffect(() => keepFoundInView(), [width, columns.defs]);

  const onReady = ({ api }: GridReadyEvent<LoadedRow>): void => {
    const scroller = root.current?.querySelector('.ag-grid-viewport');
    if (!scroller) return;
    api.setGridAriaProperty('label', 'Rows');
    feeding.start(api, scroller);
  };
  const restorePlace = (): void => {
    if (!grid) return;
    const { header, scrollLeft } = memory;
    memory.header = undefined;
    if (header && document.activeElement === document.body && grid.api.getColumn(header))
      grid.api.setFocusedHeader(header);
    if (scrollLeft > 0) grid.feed.viewport.element.scrollLeft = scrollLeft;
  };
  const onScroll = (target: EventTarget): void => {
    if (target !== grid?.feed.viewport.element) return;
    memory.scrollLeft = grid.feed.viewport.element.scrollLeft;
    grid.feed.scrolled();
  };

  const onWheel = ({ deltaX, deltaY }: WheelEvent): void => {
    if (-deltaY > Math.abs(deltaX)) grid?.feed.park();
    else if (deltaY > Math.abs(deltaX)) grid?.feed.pushedDown();
  };
  const showNewRows = (): void => {
    // The button is about to go, and would take the focus with it. A focused cell would hold the view again.
    grid?.api.clearFocusedCell();
    root.current?.focus();
    grid?.feed.follow();
  };
  const enterRows = (): void => {
    if (!grid) return;
    const { atEnd, topRow, rowsPerScreen } = grid.feed.viewport;
    const rowIndex = (atEnd ? grid.api.getDisplayedRowCount() : topRow + rowsPerScreen) - 1;
    if (rowIndex < 0) return;
    const cell = { rowIndex, column: columns.shown[0]?.id ?? GUTTER };
    grid.selector.choose(cell);
    grid.selector.focus(cell);
  };

  const under = (target: EventTarget): { id?: string | null; column?: PlacedColumn; header?: Element | null } => {
    const id = (target as Element).closest('[col-id]')?.getAttribute('col-id');
    const header = id ? root.current?.querySelector(`.ag-header-cell[col-id="${CSS.escape(id)}"]`) : undefined;
    return { id, header, column: columns.shown.find((each) => each.id === id) };
  };
  const takeKey = ({ target, nativeEvent: event }: KeyboardEvent): boolean => {
    const { id, column, header } = under(target);
    const cell = cellAt(target);
    const { rowCount, above = 0 } = run.status;
    if (target === root.current && ROW_KEYS.test(event.key)) enterRows();
    else if (event.altKey && event.key === 'ArrowDown' && column && header) actions.onMenu(column, header);
    else if (event.key === 'Enter' && cell) onInspect();
    else if (event.key === 'Enter' && column) actions.onSort(column, event.shiftKey);
    else if (event.key === 'Enter' && id === GUTTER) actions.onChoose();
    else if (cell && isShortcut(event, 'copy')) selected.copy();
    else return (cell && grid?.selector.keyDown(event, cell, [-above, rowCount - above - 1])) ?? false;
    return true;
  };
  // AG Grid does not notice a cell that a command focuses.
  const onFocus = (target: Element): void => {
    const cell = target.matches('.ag-cell:not(.ag-cell-focus):focus-visible') ? cellAt(target) : undefined;
    if (cell) grid?.api.setFocusedCell(cell.rowIndex, cell.column);
  };
  const onContextMenu = ({ target, clientX: x, clientY: y }: MouseEvent): void => {
    const { column, header } = under(target);
    const cell = cellAt(target);
    if (cell) open({ kind: 'cell', cell: selected.gridCell(cell), at: { x, y } });
    else if (column && header) actions.onMenu(column, header);
  };
  const onResized = ({ finished, source, column }: ColumnResizedEvent): void => {
    const placed: PlacedColumn | undefined = column?.getColDef().context;
    if (finished && source === 'uiColumnResized' && column && placed)
      columns.change(placed, { width: Math.round(column.getActualWidth()) });
  };
  const onDoubleClick = ({ target }: MouseEvent): void => {
    const { column } = under(target);
    if (column && (target as Element).matches('.ag-header-cell-resize')) columns.fit(column);
    else if (cellAt(target)) onInspect();
  };

  return (
    <div className="column">
      {error && <Banner tone="error" {...error} />}
      {copying?.kind === 'failed' && <Banner tone="error" {...copying.error} onDismiss={selected.dismiss} />}
      {/* biome-ignore lint/a11y/noStaticElementInteractions: these are the events of the grid inside */}
      <div
        ref={root}
        className="fill result-grid"
        tabIndex={-1}
        data-range={hasRange}
        onScrollCapture={({ target }) => onScroll(target)}
        onWheel={onWheel}
        onMouseDownCapture={({ nativeEvent }) => grid?.selector.mouseDown(nativeEvent)}
        onKeyDownCapture={(event) => {
          if (!takeKey(event)) return;
          event.preventDefault();
          event.stopPropagation();
        }}
        onFocus={({ target }) => onFocus(target)}
        onContextMenu={onContextMenu}
        onDoubleClick={onDoubleClick}
      >
        <HeaderContext value={headers}>
          <FoundContext value={mark}>
            <AgGridReact<LoadedRow>
              modules={GRID_MODULES}
              theme={gridTheme}
              columnDefs={columns.defs}
              defaultColDef={defaultColDef}
              rowClassRules={rowClassRules}
              rowModelType="infinite"
              datasource={grid?.feed}
              cacheBlockSize={50}
              maxBlocksInCache={8}
              blockLoadDebounceMillis={20}
              rowHeight={ROW_HEIGHT}
              headerHeight={28}
              rowBuffer={ROW_BUFFER}
              animateRows={false}
              alwaysShowVerticalScroll={columns.defs.some(({ flex }) => flex)}
              suppressDragLeaveHidesColumns
              suppressColumnMoveAnimation
              suppressAnimationFrame
              suppressNoRowsOverlay
              tabToNextCell={leaveGrid}
              onGridReady={onReady}
              onFirstDataRendered={restorePlace}
              onViewportChanged={grid?.feed.refresh}
              onCellFocused={({ rowIndex }) => rowIndex !== null && grid?.feed.select(rowIndex)}
              onCellClicked={({ rowIndex }) => rowIndex !== null && grid?.feed.select(rowIndex)}
              onGridSizeChanged={({ clientWidth }) => clientWidth > 0 && setWidth(clientWidth)}
              onColumnResized={onResized}
              onColumnMoved={({ finished, source }) => finished && source === 'uiColumnMoved' && columns.keepOrder()}
              onDisplayedColumnsChanged={() => grid?.selector.columnsChanged()}
            />
          </FoundContext>
        </HeaderContext>
        {newRows > 0 && (
          <Button className="new-rows figures" variant="primary" icon={ArrowDown} onClick={showNewRows}>
            {counted(newRows, 'new row')}
          </Button>
        )}
        {copying && copying.kind !== 'failed' && (
          <p className="floating grid-note figures" role="status">
            {copying.kind === 'copied' ? copying.note : 'Copying…'}
          </p>
        )}
      </div>
      {overlay}
    </div>
  );
}

/** Arrow keys move among cells, and Tab moves on. */
function leaveGrid(): boolean {
  return false;
}
