import { create } from 'zustand';
import type { ColumnRef, RowFilter } from '../../../shared/calls/profiles.ts';
import type { AnyRun } from '../runs/store.ts';

/** The column that each tab profiles, by the tab's id. `first` is for a pane that was opened with none in mind. */
export const useProfiled = create<Readonly<Record<string, ColumnRef | 'first' | undefined>>>(() => ({}));

export function showProfile(tabId: string, column: ColumnRef | 'first' | undefined): void {
  useProfiled.setState({ [tabId]: column });
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

/** The run's status then tells of them. */
export function setRowFilters(runId: string, filters: readonly RowFilter[]): void {
  void window.riffle.call('view.filter', { runId, filters: [...filters] });
}

/** It takes the place of its column's last filter, which it was chosen within. */
export function addRowFilter({ id, status }: AnyRun, filter: RowFilter): void {
  const others = status.view?.filters.filter(({ column }) => !isSame(column, filter.column)) ?? [];
  setRowFilters(id, [...others, filter]);
}

/** The run as its grid and chart see it. */
export function viewedRun<Kind extends AnyRun>(run: Kind): Kind {
  if (!run.status.view) return run;
  const { rowCount, version, above } = run.status.view;
  return { ...run, status: { ...run.status, rowCount, version, above } };
}

/** A stream's view reads its events as they are scrolled to. */
export function hasUnloadedRows({ status: { events } }: AnyRun): boolean {
  return events !== undefined && (events.older !== 'ended' || events.newer !== 'ended');
}
