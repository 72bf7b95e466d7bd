import { ListFilter } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';
import { isShortcut, useCommand } from '../../lib/commands.ts';
import { Button } from '../../ui/button.tsx';
import type { Point } from '../../ui/point-menu.tsx';
import { PointPopover } from '../../ui/point-popover.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import type { ResultGridProps } from '../grid/grid-props.ts';
import { LazyGrid } from '../grid/lazy-grid.ts';
import { useInFront } from '../tabs/in-front.ts';
import { ConditionForm } from './condition-form.tsx';
import { FindBar, type Found } from './find-bar.tsx';
import { addRowFilter, changeShown, showProfile, valueFilterer, viewedRun } from './store.ts';

/** A grid of the rows as the tab filters and sorts them, whose headers change those and open profiles. */
export function FilteredGrid(props: ResultGridProps): ReactNode {
  const { tabId, run } = props;
  const [filtering, setFiltering] = useState<{ column?: ColumnRef; at: Point }>();
  const [isFinding, setFinding] = useState(false);
  const [found, setFound] = useState<Found>();
  const [columns, setColumns] = useState<readonly ColumnRef[]>([]);
  const frame = useRef<HTMLDivElement>(null);
  const findInput = useRef<HTMLInputElement>(null);
  const inFront = useInFront();

  const openFind = (): void => {
    flushSync(() => setFinding(true));
    findInput.current?.select();
  };
  const closeFind = (): void => {
    setFinding(false);
    setFound(undefined);
    frame.current?.querySelector<HTMLElement>('.ag-cell-focus, .ag-header-cell')?.focus();
  };
  const openFilter = (): void => {
    const { x = 0, y = 0 } = frame.current?.getBoundingClientRect() ?? {};
    setFiltering({ at: { x: x + 8, y: y + 8 } });
  };
  useCommand('findInResult', openFind, inFront);
  useCommand('filterRows', openFilter, inFront);
  // A tab that has a search of its own takes these keys first.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!isShortcut(event.nativeEvent, 'search')) return;
    event.preventDefault();
    openFind();
  };

  return (
    <div className="column" ref={frame} onKeyDownCapture={onKeyDown}>
      {isFinding && (
        <FindBar
          run={run}
          columns={columns}
          inputRef={findInput}
          found={found}
          onFound={setFound}
          onClose={closeFind}
        />
      )}
      <div className="fill">
        <ViewedRows
          {...props}
          found={found}
          onColumns={setColumns}
          onFilter={(column, at) => setFiltering({ column, at })}
        />
      </div>
      {filtering && (
        <PointPopover
          label="Filter"
          className="condition-form"
          at={filtering.at}
          onClose={() => setFiltering(undefined)}
        >
          <ConditionForm
            run={run}
            column={filtering.column}
            onApply={(filter) => {
              addRowFilter(tabId, filter);
              setFiltering(undefined);
            }}
          />
        </PointPopover>
      )}
    </div>
  );
}

function ViewedRows(props: ResultGridProps): ReactNode {
  const { tabId, run, newestFirst } = props;
  const { view, phase } = run.status;
  const isSorted = Boolean(view?.sort.length);
  if (view?.rowCount === 0) {
    if (view.progress !== undefined && !view.error)
      return <LoadingState label={isSorted ? 'Sorting…' : 'Filtering…'} />;
    if (view.error || view.filters.length === 0) return null;
    return (
      <EmptyState icon={ListFilter} title="No row passes these filters" hint="Remove one, or show all the rows.">
        <Button onClick={() => changeShown(tabId, { filters: [] })}>Show all rows</Button>
      </EmptyState>
    );
  }
  const viewOpening = phase.kind === 'live' && !newestFirst && !isSorted ? 'tail' : 'top';
  return (
    <LazyGrid
      key={view?.id}
      {...props}
      run={viewedRun(run)}
      opening={view ? viewOpening : props.opening}
      sort={view?.sort}
      onSort={(sort) => changeShown(tabId, { sort })}
      // The record browser's menu has filters of its own, which search the whole topic.
      filterBy={run.status.browse ? undefined : (column, row) => valueFilterer(tabId, run.status, column, row)}
      onProfile={(column) => showProfile(tabId, column)}
    />
  );
}
