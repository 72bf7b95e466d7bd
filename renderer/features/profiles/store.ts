import { create } from 'zustand';
import type { ColumnRef, RowFilter, Shown } from '../../../shared/calls/profiles.ts';
import { cellText } from '../../../shared/cell.ts';
import { findColumn, type RowPart, refAt } from '../../../shared/column-refs.ts';
import { type Row, showsWindow } from '../../../shared/result.ts';
import { isActive, type RunStatus } from '../../../shared/run.ts';
import type { Tab } from '../../../shared/workspace.ts';
import type { AnyRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useWorkspace } from '../workspace/store.ts';

/** The column that each tab profiles, by the tab's id. `first` is for a pane that was opened with none in mind. */
export const useProfiled = create<Readonly<Record<string, ColumnRef | 'first' | undefined>>>(() => ({}));

export function showProfile(tabId: string, column: ColumnRef | 'first' | undefined): void {
  useProfiled.setState({ [tabId]: column });
}

export function isSame(one: unknown, other: unknown): boolean {
  return JSON.stringify(one) === JSON.stringify(other);
}

const LONGEST_FILTER_VALUE = 1000;
const EVERY_ROW: Shown = { filters: [], sort: [] };

function shownIn(tabs: readonly Tab[], tabId: string): Shown {
  const tab = tabs.find(({ id }) => id === tabId);
  return (tab && 'shown' in tab ? tab.shown : undefined) ?? EVERY_ROW;
}

/** The tab's filters and sort, which outlast its runs. A run's status tells which of them apply. */
export function useShown(tabId: string): Shown {
  return useWorkspace(({ tabs }) => shownIn(tabs, tabId));
}

export function changeShown(tabId: string, change: Partial<Shown>): void {
  const shown = { ...shownIn(useWorkspace.getState().tabs, tabId), ...change };
  updateTab(tabId, { shown: shown.filters.length + shown.sort.length > 0 ? shown : undefined });
}

export function sendShown(runId: string, shown = EVERY_ROW): void {
  void window.riffle.call('view.show', { runId, shown });
}

/** One from a profile takes the place of its column's last such, which it was chosen within. */
export function addRowFilter(tabId: string, filter: RowFilter): void {
  const isProfiles = ({ test }: RowFilter): boolean => test === 'is' || test === 'within';
  const replaces = (other: RowFilter): boolean =>
    isSame(other, filter) || (isProfiles(filter) && isProfiles(other) && isSame(other.column, filter.column));
  const { filters } = shownIn(useWorkspace.getState().tabs, tabId);
  changeShown(tabId, { filters: [...filters.filter((other) => !replaces(other)), filter] });
}

/** A filter is saved with the tab, so it holds no long value, and none that JSON lacks. */
export function valueFilterer(
  tabId: string,
  { columns }: RunStatus,
  column: ColumnRef,
  row: Row,
): (() => void) | undefined {
  const found = findColumn(columns, column);
  const cell = found?.cell(row);
  const fits = typeof cell === 'number' ? Number.isFinite(cell) : cellText(cell ?? '').length <= LONGEST_FILTER_VALUE;
  return found && fits ? () => addRowFilter(tabId, { column, test: 'is', value: { cell } }) : undefined;
}

/** With a nested field that is in use, as those are too many to list. */
export function columnRefs({ shape, columns }: RunStatus, inUse?: ColumnRef): ColumnRef[] {
  const parts: RowPart[] = shape?.kind === 'log' && shape.source ? ['Time', 'Partition', 'Offset', 'Key'] : [];
  if (showsWindow(shape, columns)) parts.push('Window');
  const refs = [...columns.map((_, index) => refAt(columns, index)), ...parts.map((part) => ({ part }))];
  const isUnlisted = inUse && findColumn(columns, inUse) && !refs.some((ref) => isSame(ref, inUse));
  return isUnlisted ? [...refs, inUse] : refs;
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

/** The run has read all that there was, though more may come. */
export function hasCaughtUp({ phase, events }: RunStatus): boolean {
  return (phase.kind === 'live' || !isActive(phase)) && events?.activity !== 'loadingRest';
}
