import type { ColumnRef } from '../../../shared/calls/profiles.ts';
import type { Cell } from '../../../shared/cell.ts';
import { ROW_PARTS, type RowPart, refAt } from '../../../shared/column-refs.ts';
import type { Path } from '../../../shared/field-label.ts';
import { type Column, type ResultShape, type Row, showsWindow } from '../../../shared/result.ts';
import { isNumeric, typeName } from '../../../shared/types.ts';
import { formatShortTime, formatTime } from '../../lib/format.ts';
import { type Display, display, TOMBSTONE, withSymbols } from '../values/display.ts';

/** In pixels, of a cell's monospaced face. */
export const CHARACTER_WIDTH = 7.25;
const MAX_CELL_LENGTH = 400;
const LONG_CELL_LENGTH = 48;

export interface Flag {
  readonly label: 'aborted' | 'uncommitted' | 'undecoded' | 'link' | 'dead link';
  readonly cause: string;
}

/** Cells are found by position, so a name is only ever a label. */
export interface GridColumn {
  readonly id: string;
  readonly name: string;
  /** Which of the result's columns it shows. One that has none shows the `RowPart` of its name. */
  readonly index?: number;
  /** The type. */
  readonly detail: string;
  readonly numeric?: boolean;
  /** It shows times in the window's zone, which its header names in place of `detail`. */
  readonly isTime?: boolean;
  /** Of a field that the grid reads out of a column: where in it. */
  readonly ref?: ColumnRef;
  /** Says where the row came from, and is not one of the query's columns. */
  readonly context?: boolean;
  cell(row: Row): Cell;
  display(row: Row): Display;
  /** In characters, since the first rows may be few and short. */
  readonly minLength?: number;
  /** Takes the room that the other columns leave. */
  readonly fills?: boolean;
  /** Shown ahead of the value. */
  flags?(row: Row): readonly Flag[];
  /** Its cell holds only the start of a long value. */
  isShortened?(row: Row): boolean;
  readonly onRemove?: () => void;
  /** For a result that has columns of its own for fields. Otherwise the grid reads them out of this column's cells. */
  readonly nesting?: Nesting;
}

export interface Nesting {
  readonly expanded: boolean;
  /** With members' names, or an array's indexes. */
  expand(fields: Path): void;
  collapse(): void;
}

export function refOf({ ref, index, name }: GridColumn, columns: readonly Column[]): ColumnRef {
  return ref ?? (index === undefined ? { part: name as RowPart } : refAt(columns, index));
}

export function oneLine(cell: Cell, shortened?: boolean): Display {
  const shown = display(cell, MAX_CELL_LENGTH);
  const text = withSymbols(shown.text);
  return shortened ? { kind: shown.kind, text, shortened } : { ...shown, text };
}

function asTime(cell: Cell, format: (epochMillis: number) => string): Display {
  return typeof cell === 'number' ? { kind: 'time', text: format(cell) } : oneLine(cell);
}

function contextColumn(name: RowPart, numeric = false): GridColumn {
  const cell = ROW_PARTS[name];
  return { id: name, name, detail: '', numeric, context: true, cell, display: (row) => oneLine(cell(row)) };
}

function contextTime(name: RowPart, format: typeof formatTime): GridColumn {
  return { ...contextColumn(name), isTime: true, display: (row) => asTime(ROW_PARTS[name](row), format) };
}

/** Time, partition, offset and key. */
export const ORIGIN_COLUMNS = [
  contextTime('Time', formatTime),
  contextColumn('Partition', true),
  contextColumn('Offset', true),
  contextColumn('Key'),
];

/** A file's rows have no time and one partition, and seldom a key. */
function originColumns(sample: readonly Row[]): GridColumn[] {
  if (!sample.every(({ origin }) => origin?.timestamp === null && origin.partition === 0)) return ORIGIN_COLUMNS;
  const hasKeys = sample.some(({ origin }) => origin?.key !== null);
  return ORIGIN_COLUMNS.filter(({ id }) => id === 'Offset' || (id === 'Key' && hasKeys));
}

const WINDOW_COLUMN = contextTime('Window', formatShortTime);

function resultColumn({ name, type, role }: Column, index: number, format: typeof formatTime): GridColumn {
  const isTime = role === 'time';
  return {
    id: String(index),
    index,
    name,
    detail: typeName(type),
    isTime,
    numeric: !isTime && isNumeric(type),
    cell: (row) => row.cells[index],
    display({ cells, origin }) {
      const cell = cells[index];
      if (origin?.tombstone && (cell === undefined || cell === null)) return TOMBSTONE;
      return isTime ? asTime(cell, format) : oneLine(cell);
    },
  };
}

/** The lines of a PRINT or a plan would be cut short beside an empty pane. */
function withLastFilling(columns: GridColumn[], sample: readonly Row[]): GridColumn[] {
  const last = columns.at(-1);
  const isLong = last && sample.some((row) => last.display(row).text.length > LONG_CELL_LENGTH);
  return isLong ? columns.with(-1, { ...last, fills: true }) : columns;
}

const EVENT_FIELDS = ['ROWSTREAM', 'ROWREVISION', 'ROWTYPE', 'ROWEVENTID', 'ROWMETADATA'];
const SHOWN_LAST = ['ROWDATA', 'ROWEVENTID', 'ROWMETADATA'];

/** `*` of events says for itself where a row came from, and its long ids would push the data's fields out of sight. */
function asEvents(own: readonly GridColumn[]): GridColumn[] | undefined {
  if (!EVENT_FIELDS.every((name, index) => own[index]?.name === name)) return undefined;
  const rank = ({ name }: GridColumn): number => SHOWN_LAST.indexOf(name);
  return [...ORIGIN_COLUMNS.slice(0, 1), ...own.toSorted((one, other) => rank(one) - rank(other))];
}

export function gridColumns(
  shape: ResultShape | undefined,
  columns: readonly Column[],
  sample: readonly Row[],
): GridColumn[] {
  if (shape?.kind !== 'table') {
    const own = columns.map((column, index) => resultColumn(column, index, formatTime));
    return sample.some(({ origin }) => origin)
      ? (asEvents(own) ?? [...originColumns(sample), ...own])
      : withLastFilling(own, sample);
  }
  const own = columns.map((column, index) => resultColumn(column, index, formatShortTime));
  return showsWindow(shape, columns) ? [WINDOW_COLUMN, ...own] : own;
}
