import type { ReactNode } from 'react';
import type { ColumnRef, ViewStatus } from '../../../shared/calls/profiles.ts';
import { findColumn, refName } from '../../../shared/column-refs.ts';
import { counted, groupDigits } from '../../../shared/wording.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { FilterChip } from '../../ui/chip.tsx';
import type { AnyRun } from '../runs/store.ts';
import { hasUnloadedRows, setRowFilters } from './store.ts';
import { rowConditionText } from './wording.ts';

interface FilterBarProps {
  readonly run: AnyRun;
  readonly view: ViewStatus;
  readonly onProfile: (column: ColumnRef) => void;
}

export function FilterBar({ run, view, onProfile }: FilterBarProps): ReactNode {
  const { filters, progress, error } = view;
  const { columns, rowCount } = run.status;
  return (
    <>
      <section className="bar filter-bar" aria-label="Row filters">
        <ul className="fill">
          {[...filters.entries()].map(([index, filter]) => {
            const name = refName(filter.column);
            const condition = rowConditionText(filter, findColumn(columns, filter.column)?.isTime ?? false);
            const text = `${name} ${condition}`;
            return (
              <FilterChip key={index} text={text} onRemove={() => setRowFilters(run.id, filters.toSpliced(index, 1))}>
                <button type="button" className="truncate" title={text} onClick={() => onProfile(filter.column)}>
                  <strong>{name}</strong> {condition}
                </button>
              </FilterChip>
            );
          })}
        </ul>
        {progress !== undefined && !error && (
          <progress className="filter-progress" aria-label="Filter progress" value={progress} />
        )}
        <span className="filter-count figures">
          <strong>{groupDigits(view.rowCount)}</strong> of{' '}
          {counted(rowCount, hasUnloadedRows(run) ? 'loaded row' : 'row')}
          {progress !== undefined && ' so far'}
        </span>
        <Button variant="quiet" onClick={() => setRowFilters(run.id, [])}>
          Show all
        </Button>
      </section>
      {error && (
        <Banner tone="error" message={`Not all rows were filtered. ${error.message}`} hint={error.hint}>
          <Button onClick={() => setRowFilters(run.id, filters)}>Try again</Button>
        </Banner>
      )}
    </>
  );
}
