import { useEffect, useEffectEvent } from 'react';
import type { Selection } from '../../../shared/calls/export.ts';
import { useCommand } from '../../lib/commands.ts';
import { useInFront } from '../tabs/in-front.ts';
import { clipboardText } from '../values/display.ts';
import type { PlacedColumn } from './arrange.ts';
import { shownSpans } from './cell-blocks.ts';
import type { CellAt } from './cell-selector.ts';
import type { GridCell, ResultGridProps } from './grid-props.ts';
import { offerGrid } from './selection.ts';
import { type CopyFormat, type CopyState, useCopy } from './use-copy.ts';
import type { Feeding } from './use-feed.ts';

export interface Selected {
  readonly copying: CopyState | undefined;
  /** Nothing for a row's number, or a row that has yet to load. */
  gridCell(at: CellAt): (GridCell & { column: PlacedColumn }) | undefined;
  /** The range as TSV, or else the focused cell's value. */
  copy(): void;
  /** The range, or else the current row. */
  copyAs(format: CopyFormat): void;
  dismiss(): void;
}

/** Offers what is selected to the clipboard, to commands and to export. */
export function useSelection(
  { run, onCopy }: ResultGridProps,
  feeding: Feeding,
  shown: readonly PlacedColumn[],
): Selected {
  const { grid, hasRange, hasRow } = feeding;
  const copier = useCopy(run.id);
  const { above = 0, rowCount, view } = run.status;

  const selection = (): Selection | undefined => {
    const [range, key] = [grid?.selector.range, grid?.feed.current.key];
    const spans = shownSpans(
      range?.spans ?? (key === undefined ? [] : [{ start: key, end: key + 1 }]),
      above,
      rowCount,
    );
    const columns = range?.columns && shown.filter(({ id }) => range.columns?.has(id)).map(({ ref }) => ref);
    return spans.length > 0 ? { spans, above, view: view?.id, columns } : undefined;
  };
  const gridCell: Selected['gridCell'] = ({ rowIndex, column: id }) => {
    const row = grid?.api.getDisplayedRowAtIndex(rowIndex)?.data?.row;
    const column = shown.find((each) => each.id === id);
    return grid && row && column && { row, column, index: row.number ?? grid.feed.keyAt(rowIndex) };
  };
  const copyAs = (format: CopyFormat): void => {
    const selected = selection();
    if (selected) void copier.copy({ ...selected, columns: selected.columns ?? shown.map(({ ref }) => ref) }, format);
  };
  const copy = (): void => {
    const focused = grid?.api.getFocusedCell();
    const cell = focused && gridCell({ rowIndex: focused.rowIndex, column: focused.column.getColId() });
    if (grid?.selector.range || !cell) {
      copyAs({ format: 'tsv' });
      return;
    }
    const { row, column } = cell;
    copier.dismiss();
    if (!column.isShortened?.(row)) void navigator.clipboard.writeText(clipboardText(column.cell(row)));
    else if (onCopy && !column.ref.path) onCopy(cell);
    else {
      const start = (grid?.feed.keyAt(focused.rowIndex) ?? 0) + above;
      void copier.copy(
        { spans: [{ start, end: start + 1 }], above, view: view?.id, columns: [column.ref] },
        { format: 'tsv' },
      );
    }
  };

  const enabled = useInFront() && (hasRange || hasRow);
  useCommand('copy', copy, enabled);
  useCommand('copyWithNames', () => copyAs({ format: 'tsv', header: true }), enabled);
  useCommand('copyJson', () => copyAs({ format: 'json' }), enabled);
  useCommand('copyMarkdown', () => copyAs({ format: 'markdown' }), enabled);

  const latestSelection = useEffectEvent(selection);
  useEffect(
    () => offerGrid(run.id, { columns: shown.map(({ ref }) => ref), selection: () => latestSelection() }),
    [run.id, shown],
  );
  return { copying: copier.state, gridCell, copy, copyAs, dismiss: copier.dismiss };
}
