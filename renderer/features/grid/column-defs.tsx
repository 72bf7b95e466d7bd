import type { ColDef } from 'ag-grid-community';
import type { CustomCellRendererProps } from 'ag-grid-react';
import { createContext, type ReactNode, use } from 'react';
import type { Row } from '../../../shared/result.ts';
import type { Display } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import type { PlacedColumn } from './arrange.ts';
import { GUTTER } from './cell-blocks.ts';
import { CHARACTER_WIDTH, type Flag } from './columns.ts';
import { GutterHeader, Header } from './header.tsx';
import type { LoadedRow } from './row-pages.ts';

const CELL_PADDING = 24;
const MAX_FITTED_WIDTH = 380;
/** Counts and sums grow after their columns are sized. */
const SPARE_DIGITS = 1;
const MIN_DIGITS = 10;
/** The estimate of a header's width is least sure for a short one. */
const MIN_HEADER_LENGTH = 5;
const MIN_FILLING_WIDTH = 320;
/** What it holds is in the columns beside it. */
const EXPANDED_WIDTH = 140;
const MIN_WIDTH = 40;
const GUTTER_DIGIT_WIDTH = 6.7;
const GUTTER_PADDING = 16;

/** The text that is being found in the result. */
export const FoundContext = createContext<RegExp | undefined>(undefined);

interface Shown extends Display {
  readonly flags?: readonly Flag[];
}

function CellView({ value, colDef }: CustomCellRendererProps<LoadedRow, Shown>): ReactNode {
  const found = use(FoundContext);
  // Only the widest column has room to spell it out.
  const fault = colDef?.context.fills && value?.flags?.find(({ label }) => label === 'undecoded')?.cause;
  return (
    value && (
      <>
        {value.flags?.map(({ label, cause }) => (
          <span key={label} className="flag" data-flag={label} title={cause}>
            {label}
          </span>
        ))}
        {fault && (
          <span className="flag-cause truncate" title={fault}>
            {fault}
          </span>
        )}
        <Value {...value} mark={found ?? value.mark} />
      </>
    )
  );
}

/** Cells are set in a monospaced face, so their length gives their width. */
function widthOf(characters: number): number {
  return Math.min(MAX_FITTED_WIDTH, Math.ceil(characters * CHARACTER_WIDTH) + CELL_PADDING);
}

export function fittedWidth(column: PlacedColumn, sample: readonly Row[]): number {
  const { name, detail, numeric, context } = column;
  const header = Math.max(
    name.length * (context ? 0.85 : 1.15) + detail.length + (column.nested ? 2 : 0),
    MIN_HEADER_LENGTH,
  );
  const cells = sample.map(
    (row) =>
      column.display(row).text.length + (numeric ? SPARE_DIGITS : 0) + (column.flags?.(row)[0]?.label.length ?? 0),
  );
  return widthOf(Math.max(header, ...cells, numeric && !context ? MIN_DIGITS : 0, column.minLength ?? 0));
}

const ROW_NUMBERS = new Intl.NumberFormat('en');

export function gutterWidth(rowCount: number): number {
  return Math.ceil(Math.max(3, ROW_NUMBERS.format(rowCount).length) * GUTTER_DIGIT_WIDTH) + GUTTER_PADDING;
}

export function gutterDef(width: number): ColDef<LoadedRow> {
  return {
    colId: GUTTER,
    headerName: 'Row',
    headerComponent: GutterHeader,
    headerClass: 'gutter',
    cellClass: 'gutter',
    cellAriaRole: 'rowheader',
    width,
    minWidth: width,
    pinned: 'left',
    lockPinned: true,
    lockPosition: 'left',
    resizable: false,
    sortable: false,
    cellDataType: false,
    valueGetter: ({ node, data }) => ROW_NUMBERS.format((node?.rowIndex ?? 0) + (data?.skipped ?? 0) + 1),
  };
}

function sizeOf(
  { width, fills, pinned, fields }: PlacedColumn,
  fitted: number,
): Pick<ColDef, 'flex' | 'width' | 'minWidth'> {
  if (width === undefined && fills && !pinned && !fields) return { flex: 1, minWidth: MIN_FILLING_WIDTH };
  return { flex: null, minWidth: MIN_WIDTH, width: width ?? (fields ? Math.min(fitted, EXPANDED_WIDTH) : fitted) };
}

/** A number that is cut short reads as another, so `onOutgrown` is told of a row whose number needs more room. */
export function columnDef(
  column: PlacedColumn,
  fitted: number,
  onOutgrown?: (row: Row) => void,
): ColDef<LoadedRow, Shown> {
  const { id, name, numeric, context, hidden = false, pinned } = column;
  const classes = [numeric ? 'numeric' : '', context ? 'context' : ''].filter(Boolean);
  return {
    colId: id,
    context: column,
    headerName: name,
    headerComponent: Header,
    headerComponentParams: { placed: column },
    headerClass: classes,
    cellClass: classes,
    ...sizeOf(column, fitted),
    hide: hidden,
    pinned: pinned ? 'left' : null,
    lockPinned: true,
    sortable: false,
    cellDataType: false,
    valueGetter({ data }) {
      if (!data) return undefined;
      const shown = column.display(data.row);
      if (shown.kind === 'number' && widthOf(shown.text.length) > fitted) onOutgrown?.(data.row);
      return { ...shown, flags: column.flags?.(data.row) };
    },
    equals: (a, b) => JSON.stringify(a) === JSON.stringify(b),
    cellRenderer: CellView,
  };
}
