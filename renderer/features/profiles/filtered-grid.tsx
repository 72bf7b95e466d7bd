import { ListFilter } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import { EmptyState, LoadingState } from '../../ui/states.tsx';
import { LazyGrid } from '../grid/lazy-grid.tsx';
import type { ResultGridProps } from '../grid/result-grid.tsx';
import { setRowFilters, showProfile, viewedRun } from './store.ts';

/** A grid of the rows that pass the run's filters, whose headers open their columns' profiles. */
export function FilteredGrid({ tabId, ...props }: ResultGridProps & { tabId: string }): ReactNode {
  const { run, newestFirst } = props;
  const { view, phase } = run.status;
  if (view?.rowCount === 0) {
    if (view.progress !== undefined && !view.error) return <LoadingState label="Filtering…" />;
    return (
      <EmptyState icon={ListFilter} title="No row passes these filters" hint="Remove one, or show all the rows.">
        <Button onClick={() => setRowFilters(run.id, [])}>Show all rows</Button>
      </EmptyState>
    );
  }
  const viewOpening = phase.kind === 'live' && !newestFirst ? 'tail' : 'top';
  return (
    <LazyGrid
      key={view?.id}
      {...props}
      run={viewedRun(run)}
      opening={view ? viewOpening : props.opening}
      onProfile={(column) => showProfile(tabId, column)}
    />
  );
}
