import type { ColDef } from 'ag-grid-community';
import type { CustomCellRendererProps } from 'ag-grid-react';
import { ChartColumn, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Row } from '../../../shared/result.ts';
import { IconButton } from '../../ui/button.tsx';
import type { Display } from '../values/display.ts';
import { Value } from '../values/value.tsx';
import type { Flag, GridColumn } from './columns.ts';
import type { LoadedRow } from './row-feed.ts';

const CHARACTER_WIDTH = 7.25;
const CELL_PADDING = 24;
const MAX_FITTED_WIDTH = 380;
/** Counts and sums grow after their columns are sized. */
const SPARE_DIGITS = 1;
const MIN_DIGITS = 10;
/** The estimate of a header's width is least sure for a short one. */
const MIN_HEADER_LENGTH = 5;
const MIN_FILLING_WIDTH = 320;

interface Shown extends Display {
  readonly flags?: readonly Flag[];
}

function CellView({ value, colDef }: CustomCellRendererProps<LoadedRow, Shown>): ReactNode {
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
        <Value {...value} />
      </>
    )
  );
}

interface HeaderProps extends Pick<GridColumn, 'name' | 'detail' | 'onRemove'> {
  readonly onProfile?: () => void;
}

function HeaderView({ name, detail, onRemove, onProfile }: HeaderProps): ReactNode {
  return (
    <>
      <span className="grid-header truncate" title={`${name} ${detail}`}>
        {name} <small>{detail}</small>
      </span>
      {onProfile && (
        <IconButton icon={ChartColumn} label={`Profile ${name}`} aria-hidden tabIndex={-1} onClick={onProfile} />
      )}
      {onRemove && <IconButton icon={X} label={`Remove the column ${name}`} tabIndex={-1} onClick={onRemove} />}
    </>
  );
}

/** Cells are set in a monospaced face, so their length gives their width. A header's is an estimate. */
function fittedWidth(column: GridColumn, sample: readonly Row[]): number {
  const { name, detail, numeric, context } = column;
  const header = Math.max(
    name.length * (context ? 0.85 : 1.15) + detail.length + (column.onRemove ? 2 : 0),
    MIN_HEADER_LENGTH,
  );
  const cells = sample.map(
    (row) =>
      column.display(row).text.length + (numeric ? SPARE_DIGITS : 0) + (column.flags?.(row)[0]?.label.length ?? 0),
  );
  const longest = Math.max(header, ...cells, numeric && !context ? MIN_DIGITS : 0, column.minLength ?? 0);
  return Math.min(MAX_FITTED_WIDTH, Math.ceil(longest * CHARACTER_WIDTH) + CELL_PADDING);
}

export function columnDef(
  column: GridColumn,
  sample: readonly Row[],
  onProfile?: () => void,
): ColDef<LoadedRow, Shown> {
  const { id, name, detail, numeric, context, fills, onRemove } = column;
  const classes = [numeric ? 'numeric' : '', context ? 'context' : ''].filter(Boolean);
  return {
    colId: id,
    context: column,
    headerName: name,
    headerComponent: HeaderView,
    headerComponentParams: { name, detail, onRemove, onProfile },
    headerClass: classes,
    cellClass: classes,
    ...(fills ? { initialFlex: 1, minWidth: MIN_FILLING_WIDTH } : { initialWidth: fittedWidth(column, sample) }),
    sortable: false,
    cellDataType: false,
    valueGetter: ({ data }) => data && { ...column.display(data.row), flags: column.flags?.(data.row) },
    equals: (a, b) => JSON.stringify(a) === JSON.stringify(b),
    cellRenderer: CellView,
  };
}
