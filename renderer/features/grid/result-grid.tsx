import './grid.css';
import {
  type CellKeyDownEvent,
  CellStyleModule,
  type FullWidthCellKeyDownEvent,
  type GridReadyEvent,
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  type RowClassRules,
  RowStyleModule,
  ScrollApiModule,
} from 'ag-grid-community';
import { AgGridReact } from 'ag-grid-react';
import { ArrowDown } from 'lucide-react';
import { type ReactNode, type UIEvent, useEffect, useMemo, useRef, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Row } from '../../../shared/result.ts';
import { counted } from '../../../shared/wording.ts';
import { isShortcut } from '../../lib/shortcuts.ts';
import { useCall } from '../../lib/use-call.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { ErrorState } from '../../ui/states.tsx';
import type { Run } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { clipboardText } from '../values/display.ts';
import { columnDef } from './column-defs.tsx';
import { type GridColumn, gridColumns } from './columns.ts';
import { type LoadedRow, ROW_BUFFER, ROW_HEIGHT, RowFeed } from './row-feed.ts';
import { gridTheme } from './theme.ts';

const MODULES = [
  InfiniteRowModelModule,
  RenderApiModule,
  RowApiModule,
  ScrollApiModule,
  CellStyleModule,
  RowStyleModule,
];
const SAMPLE_ROWS = 40;

interface ResultGridProps {
  readonly run: Run;
  readonly onSelect: (row: Row) => void;
  readonly onInspect: () => void;
}

/** For one result: the caller mounts it afresh for another run or generation. */
export function ResultGrid(props: ResultGridProps): ReactNode {
  const { id, status } = props.run;
  const sample = useCall('run.rows', () => ({
    runId: id,
    start: Math.max(0, status.rowCount - SAMPLE_ROWS),
    count: SAMPLE_ROWS,
  }));
  if (!sample) return null;
  return sample.ok ? <LiveGrid {...props} sample={sample.value.rows} /> : <ErrorState error={sample.error} />;
}

function LiveGrid({ run, sample, onSelect, onInspect }: ResultGridProps & { sample: readonly Row[] }): ReactNode {
  const { status } = run;
  const inFront = useInFront();
  const [feed, setFeed] = useState<RowFeed>();
  const [parkedAt, setParkedAt] = useState<number>();
  const [error, setError] = useState<ErrorInfo>();
  const scrollTops = useRef(new WeakMap<Element, number>());

  useEffect(() => feed?.update(status, inFront), [feed, status, inFront]);

  // Each status brings fresh copies of these, and new definitions would have the grid rebuild its header.
  const layout = JSON.stringify([status.shape, status.columns]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: `layout` stands for the shape and the columns
  const columnDefs = useMemo(
    () => gridColumns(status.shape, status.columns, sample).map((column) => columnDef(column, sample)),
    [layout, sample],
  );
  const rowClassRules = useMemo<RowClassRules<LoadedRow>>(
    () => ({ selected: ({ data }) => feed?.isSelected(data) ?? false }),
    [feed],
  );

  const onReady = ({ api }: GridReadyEvent<LoadedRow>): void => {
    api.setGridAriaProperty('label', 'Rows');
    setFeed(new RowFeed(api, run.id, status, { onPark: setParkedAt, onSelect, onError: setError }));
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
    const { event, data } = pressed;
    if (!(event instanceof KeyboardEvent && 'colDef' in pressed && data)) return;
    const column: GridColumn = pressed.colDef.context;
    if (isShortcut(event, 'copy')) void navigator.clipboard.writeText(clipboardText(column.cell(data.row)));
    else if (event.key === 'Enter') onInspect();
  };

  const newRows = parkedAt === undefined ? 0 : status.rowCount - parkedAt;
  return (
    <div className="column">
      {error && <Banner tone="error" {...error} />}
      <div
        className="fill result-grid"
        onScrollCapture={onScroll}
        onWheel={({ deltaX, deltaY }) => -deltaY > Math.abs(deltaX) && feed?.park()}
      >
        <AgGridReact<LoadedRow>
          modules={MODULES}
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
