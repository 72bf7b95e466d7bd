import type { ColDef } from 'ag-grid-community';
import type { CustomCellRendererProps } from 'ag-grid-react';
import type { ReactNode } from 'react';
import type { Row } from '../../../shared/result.ts';
import type { Display } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import type { GridColumn } from './columns.ts';
import type { LoadedRow } from './row-feed.ts';

const CHARACTER_WIDTH = 7.25;
const CELL_PADDING = 24;
const MAX_FITTED_WIDTH = 380;
/** Counts and sums grow after their columns are sized. */
const SPARE_DIGITS = 1;
const MIN_DIGITS = 10;
/** The estimate of a header's width is least sure for a short one. */
const MIN_HEADER_LENGTH = 5;

function CellView({ value }: CustomCellRendererProps<LoadedRow, Display>): ReactNode {
  return value && <Value {...value} />;
}

function HeaderView({ name, detail }: Pick<GridColumn, 'name' | 'detail'>): ReactNode {
  return (
    <span className="grid-header truncate" title={`${name} ${detail}`}>
      {name} <small>{detail}</small>
    </span>
  );
}

/** Cells are set in a monospaced face, so their length gives their width. A header's is an estimate. */
function fittedWidth(column: GridColumn, sample: readonly Row[]): number {
  const { name, detail, numeric, context } = column;
  const header = Math.max(name.length * (context ? 0.85 : 1.15) + detail.length, MIN_HEADER_LENGTH);
  const cells = sample.map((row) => column.display(row).text.length + (numeric ? SPARE_DIGITS : 0));
  const longest = Math.max(header, ...cells, numeric && !context ? MIN_DIGITS : 0);
  return Math.min(MAX_FITTED_WIDTH, Math.ceil(longest * CHARACTER_WIDTH) + CELL_PADDING);
}

export function columnDef(column: GridColumn, sample: readonly Row[]): ColDef<LoadedRow, Display> {
  const { id, name, detail, numeric, context } = column;
  const classes = [numeric ? 'numeric' : '', context ? 'context' : ''].filter(Boolean);
  return {
    colId: id,
    context: column,
    headerName: name,
    headerComponent: HeaderView,
    headerComponentParams: { name, detail },
    headerClass: classes,
    cellClass: classes,
    initialWidth: fittedWidth(column, sample),
    sortable: false,
    cellDataType: false,
    valueGetter: ({ data }) => data && column.display(data.row),
    equals: (a, b) => a?.kind === b?.kind && a?.text === b?.text && a?.omitted === b?.omitted,
    cellRenderer: CellView,
  };
}
