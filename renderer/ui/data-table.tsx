import './data-table.css';
import { useVirtualizer } from '@tanstack/react-virtual';
import { ArrowDown, ArrowUp } from 'lucide-react';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';
import { folded } from '../../shared/folded.ts';
import { afterClick, afterKey, type RowKey, type RowSelection } from './row-selection.ts';

const ROW_HEIGHT = 28;
const LEAST_SHARE = 112;

export interface Column<Row> {
  readonly title: string;
  /** Drawn in place of the title. */
  readonly heading?: ReactNode;
  readonly help?: string;
  /** In pixels. The columns without one share what is left. */
  readonly width?: number;
  readonly numeric?: boolean;
  readonly cell: (row: Row) => ReactNode;
  readonly sortBy?: (row: Row) => string | number;
}

export interface RowRange {
  readonly start: number;
  readonly end: number;
}

/** Rows that live elsewhere, in an order of their own, and are fetched as they come into view. */
interface PagedRows<Row> {
  readonly length: number;
  slice(start: number, end: number): readonly Row[];
  onRange(range: RowRange): void;
}

interface DataTableProps<Row> {
  readonly label: string;
  readonly columns: readonly Column<Row>[];
  readonly rows: readonly Row[] | PagedRows<Row>;
  readonly rowKey: (row: Row) => RowKey;
  /** Shown in place of no rows. */
  readonly empty?: string;
  readonly onOpen?: (row: Row) => void;
  /** The table then keeps the focus itself, so that it outlasts a row. */
  readonly selection?: RowSelection;
}

interface Sort {
  readonly title: string;
  readonly descending: boolean;
}

/** Only the rows in view are drawn. */
export function DataTable<Row>({
  label,
  columns,
  rows,
  rowKey,
  empty,
  onOpen,
  selection,
}: DataTableProps<Row>): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [sort, setSort] = useState<Sort>();
  const sortBy = columns.find(({ title }) => title === sort?.title)?.sortBy;
  const sorted = 'onRange' in rows ? rows : sortRows(rows, sortBy, sort?.descending);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 10,
    scrollPaddingEnd: ROW_HEIGHT,
  });
  const items = virtualizer.getVirtualItems();
  const first = items[0]?.index ?? 0;
  const onRange = 'onRange' in rows ? rows.onRange : undefined;
  useEffect(() => onRange?.({ start: first, end: first + items.length }), [onRange, first, items.length]);

  const onKeyDown = (event: KeyboardEvent<HTMLElement>, row: Row): void => {
    const { previousElementSibling, nextElementSibling } = event.currentTarget;
    if (!['Enter', 'ArrowUp', 'ArrowDown'].includes(event.key)) return;
    event.preventDefault();
    if (event.key === 'Enter') onOpen?.(row);
    else ((event.key === 'ArrowUp' ? previousElementSibling : nextElementSibling) as HTMLElement | null)?.focus();
  };

  const allKeys = (): RowKey[] => sorted.slice(0, rows.length).map(rowKey);
  const selectByKey = (event: KeyboardEvent): void => {
    const all = allKeys();
    const keys = selection && afterKey(selection, all, event);
    if (!keys) return;
    event.preventDefault();
    selection.onChange(keys);
    virtualizer.scrollToIndex(all.indexOf(keys.at(-1) ?? ''));
  };

  return (
    <div ref={scroller} className="data-table">
      <table
        // Without rows that take the focus, the keys would have no way to scroll it.
        tabIndex={onOpen && !selection ? undefined : 0}
        onKeyDown={selection && selectByKey}
        aria-label={label}
        aria-rowcount={rows.length + 1}
        style={{ minWidth: columns.reduce((sum, { width = LEAST_SHARE }) => sum + width, 0) }}
      >
        <thead>
          <tr>
            {columns.map((column) => (
              <Heading key={column.title} column={column} sort={sort} onSort={setSort} />
            ))}
          </tr>
        </thead>
        <tbody>
          <Spacer rows={first} />
          {sorted.slice(first, first + items.length).map((row, index) => (
            <tr
              key={rowKey(row)}
              aria-rowindex={first + index + 2}
              tabIndex={onOpen && (index === 0 ? 0 : -1)}
              aria-selected={selection?.keys.includes(rowKey(row))}
              onClick={(event) => {
                selection?.onChange(afterClick(selection, allKeys(), rowKey(row), event));
                onOpen?.(row);
              }}
              onKeyDown={onOpen && ((event) => onKeyDown(event, row))}
            >
              {columns.map(({ title, numeric, cell }) => (
                <td key={title} className={numeric ? 'numeric' : undefined} onMouseEnter={showCutText}>
                  {cell(row)}
                </td>
              ))}
            </tr>
          ))}
          <Spacer rows={rows.length - first - items.length} />
        </tbody>
      </table>
      {rows.length === 0 && <p className="data-table-empty">{empty}</p>}
    </div>
  );
}

function Spacer({ rows }: { rows: number }): ReactNode {
  return rows > 0 && <tr style={{ height: rows * ROW_HEIGHT }} />;
}

function showCutText({ currentTarget: cell }: { currentTarget: HTMLElement }): void {
  cell.title = cell.scrollWidth > cell.clientWidth ? cell.textContent : '';
}

interface HeadingProps<Row> {
  readonly column: Column<Row>;
  readonly sort: Sort | undefined;
  readonly onSort: (sort: Sort) => void;
}

function Heading<Row>({ column, sort, onSort }: HeadingProps<Row>): ReactNode {
  const { title, heading = title, help, width, numeric = false, sortBy } = column;
  const own = sort?.title === title ? sort : undefined;
  return (
    <th
      className={numeric ? 'numeric' : undefined}
      style={{ width }}
      title={help}
      aria-sort={own && (own.descending ? 'descending' : 'ascending')}
    >
      {sortBy ? (
        <button type="button" onClick={() => onSort({ title, descending: own ? !own.descending : numeric })}>
          {heading}
          {own && (own.descending ? <ArrowDown /> : <ArrowUp />)}
        </button>
      ) : (
        heading
      )}
    </th>
  );
}

function sortRows<Row>(rows: readonly Row[], sortBy: Column<Row>['sortBy'], descending = false): readonly Row[] {
  if (!sortBy) return rows;
  return rows.toSorted((a, b) => {
    const [left, right] = descending ? [sortBy(b), sortBy(a)] : [sortBy(a), sortBy(b)];
    return left < right ? -1 : Number(left > right);
  });
}

export function TableFilter({
  label,
  value,
  onChange,
}: {
  label: string;
  value: string;
  onChange: (value: string) => void;
}): ReactNode {
  return (
    <input
      type="search"
      className="input table-filter"
      aria-label={label}
      placeholder={label}
      spellCheck={false}
      value={value}
      onChange={(event) => onChange(event.target.value)}
    />
  );
}

export function matchesFilter(filter: string, ...texts: (string | null | undefined)[]): boolean {
  const wanted = folded(filter.trim());
  return texts.some((text) => folded(text ?? '').includes(wanted));
}
