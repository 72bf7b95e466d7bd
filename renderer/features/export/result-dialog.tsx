import type { ReactNode } from 'react';
import type { Selection } from '../../../shared/calls/export.ts';
import type { ColumnRef } from '../../../shared/calls/profiles.ts';
import { showsWindow } from '../../../shared/result.ts';
import { isActive, type RunStatus } from '../../../shared/run.ts';
import { counted } from '../../../shared/wording.ts';
import type { Tab } from '../../../shared/workspace.ts';
import type { RadioOption } from '../../ui/radios.tsx';
import { type AnyRun, useAnyRun } from '../runs/store.ts';
import { type ExportChoices, formatOf } from './choices.ts';
import { ExportDialog } from './export-dialog.tsx';
import { shortfallsOf } from './shortfalls.ts';
import { exportResult } from './store.ts';

type Rows = 'all' | 'filtered' | 'selected';

function countOf(selection: Selection | undefined): number {
  return selection?.spans.reduce((sum, { start, end }) => sum + end - start, 0) ?? 0;
}

function rowOptions({ rowCount, view, events, phase }: RunStatus, selection?: Selection): RadioOption<Rows>[] {
  const soFar = (count: number, goesOn = isActive(phase)): string =>
    events ? 'Any that are not loaded yet are read first' : `${counted(count, 'row')}${goesOn ? ' so far' : ''}`;
  const filtered = view?.filters.length ? soFar(view.rowCount, view.progress !== undefined || undefined) : undefined;
  const columns = selection?.columns ? ` of ${counted(selection.columns.length, 'column')}` : '';
  const selected = selection ? counted(countOf(selection), 'row') + columns : 'Nothing is selected';
  return [
    { value: 'all', name: 'All rows', detail: soFar(rowCount) },
    { value: 'filtered', name: 'Filtered rows', detail: filtered ?? 'No filter is set', disabled: !filtered },
    { value: 'selected', name: 'Selection', detail: selected, disabled: !selection },
  ];
}

/** What the grid of a run showed when the dialog was asked for. */
export interface GridState {
  readonly runId: string;
  readonly selection: Selection | undefined;
  readonly gridColumns: ColumnRef[] | undefined;
}

interface ResultDialogProps extends GridState {
  readonly tab: Tab;
  readonly onClose: () => void;
}

export function ResultDialog(props: ResultDialogProps): ReactNode {
  const run = useAnyRun(props.tab.id, (whole) => whole);
  return run?.id === props.runId && <RunDialog run={run} {...props} />;
}

function RunDialog({ run, tab, selection, gridColumns, onClose }: ResultDialogProps & { run: AnyRun }): ReactNode {
  const { shape, columns, view } = run.status;
  // One row is selected whenever somebody has looked at it.
  const first = countOf(selection) > 1 ? 'selected' : view?.filters.length ? 'filtered' : 'all';
  const start = (choices: ExportChoices, rows: Rows = first): void =>
    void exportResult(tab, run, {
      format: formatOf(choices),
      columns: choices.gridColumns ? gridColumns : undefined,
      rows: rows === 'selected' ? (selection ?? 'all') : rows,
    });
  return (
    <ExportDialog<Rows>
      description="Saves rows to a file, in the order shown."
      rows={{ options: rowOptions(run.status, selection), first }}
      hasTimes={showsWindow(shape, columns) || columns.some(({ role }) => role === 'time')}
      hasGrid={gridColumns !== undefined}
      shortfalls={shortfallsOf(run.status)}
      onExport={start}
      onClose={onClose}
    />
  );
}
