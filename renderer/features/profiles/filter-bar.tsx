import { ArrowDown, ArrowUp, ListFilterPlus, RotateCw, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ColumnRef, Shown } from '../../../shared/calls/profiles.ts';
import { findColumn, refName } from '../../../shared/column-refs.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { useCommand } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button, IconButton } from '../../ui/button.tsx';
import { FilterChip } from '../../ui/chip.tsx';
import { Popover } from '../../ui/popover.tsx';
import type { AnyRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { ConditionForm } from './condition-form.tsx';
import { LoadRest } from './load-rest.tsx';
import { addRowFilter, changeShown, hasUnloadedRows, sendShown } from './store.ts';
import { rowConditionText } from './wording.ts';

interface FilterBarProps {
  readonly tabId: string;
  readonly run: AnyRun;
  readonly shown: Shown;
}

/** Says what stands between a result and its grid, for as long as anything does. */
export function FilterBar(props: FilterBarProps): ReactNode {
  const { tabId, run, shown } = props;
  const { view } = run.status;
  useCommand('showAllRows', () => changeShown(tabId, { filters: [], sort: [] }), useInFront());
  return (
    <>
      <section className="bar filter-bar" aria-label="Row filters">
        <Popover
          label="Filter"
          className="condition-form"
          trigger={<IconButton icon={ListFilterPlus} label="Add a row filter" />}
        >
          {(close) => (
            <ConditionForm
              run={run}
              column={undefined}
              onApply={(filter) => {
                addRowFilter(tabId, filter);
                close();
              }}
            />
          )}
        </Popover>
        <ul className="fill">
          <FilterChips {...props} />
          <SortChips {...props} />
        </ul>
        <ViewState {...props} />
        {shown.filters.length > 0 && (
          <Button variant="quiet" onClick={() => changeShown(tabId, { filters: [] })}>
            Show all
          </Button>
        )}
      </section>
      {view?.error && (
        <Banner
          tone="error"
          message={`Not all rows were ${view.sort.length > 0 ? 'sorted' : 'filtered'}. ${view.error.message}`}
          hint={view.error.hint}
        >
          <Button onClick={() => sendShown(run.id, shown)}>Try again</Button>
        </Banner>
      )}
    </>
  );
}

function Unfit({ run, column }: { run: AnyRun; column: ColumnRef }): ReactNode {
  const { columns } = run.status;
  return columns.length > 0 && !findColumn(columns, column) && <em className="unfit"> not applied: no such column</em>;
}

function FilterChips({ tabId, run, shown: { filters } }: FilterBarProps): ReactNode {
  return [...filters.entries()].map(([index, filter]) => {
    const name = refName(filter.column);
    const condition = rowConditionText(filter, findColumn(run.status.columns, filter.column)?.isTime ?? false);
    const text = `${name} ${condition}`;
    return (
      <FilterChip key={index} text={text} onRemove={() => changeShown(tabId, { filters: filters.toSpliced(index, 1) })}>
        <Popover
          label="Filter"
          className="condition-form"
          trigger={
            <button type="button" className="truncate" title={text}>
              <strong>{name}</strong> {condition}
              <Unfit run={run} column={filter.column} />
            </button>
          }
        >
          {(close) => (
            <ConditionForm
              run={run}
              column={filter.column}
              filter={filter}
              onApply={(changed) => {
                changeShown(tabId, { filters: filters.with(index, changed) });
                close();
              }}
            />
          )}
        </Popover>
      </FilterChip>
    );
  });
}

function SortChips({ tabId, run, shown: { sort } }: FilterBarProps): ReactNode {
  return [...sort.entries()].map(([index, { column, descending }]) => {
    const [name, Arrow] = [refName(column), descending ? ArrowDown : ArrowUp];
    return (
      <li key={index} className="filter-chip sort-chip">
        <button
          type="button"
          className="truncate"
          title="Reverse the order"
          onClick={() => changeShown(tabId, { sort: sort.with(index, { column, descending: !descending }) })}
        >
          {index === 0 ? 'Sorted by' : 'then'} <strong>{name}</strong>{' '}
          <Arrow size={12} role="img" aria-label={descending ? 'descending' : 'ascending'} />
          <Unfit run={run} column={column} />
        </button>
        <IconButton
          icon={X}
          label={`Stop sorting by ${name}`}
          onClick={() => changeShown(tabId, { sort: sort.toSpliced(index, 1) })}
        />
      </li>
    );
  });
}

function ViewState({ tabId, run }: FilterBarProps): ReactNode {
  const { view, rowCount } = run.status;
  if (!view) return null;
  const { progress, asOf = rowCount } = view;
  const [isSorted, isBusy] = [view.sort.length > 0, progress !== undefined && !view.error];
  const whole = counted(asOf, hasUnloadedRows(run) ? 'loaded row' : 'row');
  const progressBar = (
    <progress
      className="filter-progress"
      aria-label={isSorted ? 'Sort progress' : 'Filter progress'}
      value={progress}
    />
  );
  if (isSorted && isBusy) {
    return (
      <>
        {progressBar}
        <span className="filter-count figures">Sorting {counted(rowCount, 'row')}</span>
        <Button variant="quiet" onClick={() => changeShown(tabId, { sort: [] })}>
          Cancel
        </Button>
      </>
    );
  }
  return (
    <>
      {isBusy && progressBar}
      <span className="filter-count figures">
        {view.filters.length > 0 && (
          <>
            <strong>{groupDigits(view.rowCount)}</strong> of{' '}
          </>
        )}
        {whole}
        {progress !== undefined && ' so far'}
        {rowCount > asOf && <strong> · {counted(rowCount - asOf, 'new row')}</strong>}
      </span>
      {rowCount > asOf && (
        <Button icon={RotateCw} onClick={() => window.riffle.call('view.refresh', { runId: run.id })}>
          Refresh
        </Button>
      )}
      {isSorted && <LoadRest run={run} />}
    </>
  );
}
