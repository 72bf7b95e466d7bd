import type { BrowseRequest, RecordField } from '../../../shared/browse.ts';
import type { Cell } from '../../../shared/cell.ts';
import type { Side } from '../../../shared/decoding.ts';
import { fieldLabel } from '../../../shared/field-label.ts';
import type { Column, RecordOrigin, Row } from '../../../shared/result.ts';
import { type Flag, type GridColumn, type Nesting, ORIGIN_COLUMNS, oneLine } from '../grid/columns.ts';
import { type Display, display, TOMBSTONE } from '../values/display.ts';
import { fieldId } from '../values/fields.ts';
import { markOf } from '../values/mark.ts';
import { operandText } from './filters.ts';

/** Among a row's cells, Timestamp, Partition and Offset come first, then the key, the chosen fields, the value and the headers. */
const KEY = 3;
/** A match further into a cell than this would be out of sight, so the cell starts a little ahead of it. */
const IN_SIGHT = 24;
const LEAD = 20;
const MIN_KEY_LENGTH = 12;

export interface RecordColumn extends GridColumn {
  readonly field?: RecordField;
}

/** `retries: "2", trace: null` */
export function headersText(headers: RecordOrigin['headers']): string {
  return headers
    .map(([name, value]) => `${name}: ${value === null || value === undefined ? 'null' : operandText(value)}`)
    .join(', ');
}

function fromMatch(text: string, mark: RegExp | undefined): string {
  const at = mark ? text.search(mark) : -1;
  return at > IN_SIGHT ? `…${text.slice(at - LEAD).replace(/^[\udc00-\udfff]/, '')}` : text;
}

function faultOf({ origin }: Row, part: RecordField['in']): string | undefined {
  const label = `${part}: `;
  return origin?.fault
    ?.split(/ (?=Value: )/)
    .find((each) => each.toLowerCase().startsWith(label))
    ?.slice(label.length);
}

function flagsOf(row: Row, side: Side): Flag[] {
  const { origin } = row;
  const flags: Flag[] = [];
  if (side === 'value' && origin?.aborted) flags.push({ label: 'aborted', cause: 'Its transaction was aborted.' });
  if (side === 'value' && origin?.openTransaction)
    flags.push({ label: 'uncommitted', cause: 'Its transaction is still open.' });
  const cause = faultOf(row, side);
  if (cause) flags.push({ label: 'undecoded', cause });
  return flags;
}

/** Expanding chooses the topic's own columns, which are read from whole records and outlast the tab. */
function nestingOf(
  outer: Exclude<RecordField, { in: 'header' }>,
  columns: readonly Column[],
  choose: (change: (chosen: RecordField[]) => RecordField[]) => void,
): Nesting {
  const isInside = (field: RecordField | undefined): boolean =>
    field?.in === outer.in &&
    field.path.length > outer.path.length &&
    outer.path.every((step, at) => field.path[at] === step);
  return {
    expanded: columns.some(({ field }) => isInside(field)),
    expand: (steps) =>
      choose((chosen) => {
        const ids = chosen.map(fieldId);
        const added = steps.map((step) => ({ in: outer.in, path: [...outer.path, step] }));
        const after = ids.indexOf(fieldId(outer)) + 1 || ids.length;
        return chosen.toSpliced(after, 0, ...added.filter((field) => !ids.includes(fieldId(field))));
      }),
    collapse: () => choose((chosen) => chosen.filter((field) => !isInside(field))),
  };
}

export function recordColumns(
  columns: readonly Column[],
  { search, decoders }: Pick<BrowseRequest, 'search' | 'decoders'>,
  choose: (change: (chosen: RecordField[]) => RecordField[]) => void,
): RecordColumn[] {
  const headers = columns.length - 1;
  const value = headers - 1;
  const own = columns.slice(KEY).map(({ name, field }, nth): RecordColumn => {
    const index = KEY + nth;
    // For a moment after a column is added or removed, rows have the old number of cells.
    const place = ({ cells }: Row): number =>
      index >= value
        ? cells.length - columns.length + index
        : index === KEY || cells.length === columns.length
          ? index
          : -1;
    const isShortened = (row: Row): boolean => row.shortened?.includes(place(row)) ?? false;
    const cellOf = (row: Row): Cell =>
      index === headers ? headersText(row.origin?.headers ?? []) : row.cells[place(row)];
    const mark = markOf(search, !field || field.in === 'header' ? 'headers' : field.in);
    const chosen = index > KEY && index < value ? field : undefined;
    return {
      // A column with a new id is fitted afresh.
      id: chosen ? fieldId(chosen) : index === KEY ? `${name} ${decoders.key.kind}` : name,
      name: chosen ? fieldLabel(chosen) : name,
      detail: '',
      index,
      field,
      minLength: index === KEY ? MIN_KEY_LENGTH : undefined,
      fills: index === value,
      isShortened,
      onRemove: chosen && (() => choose((all) => all.filter((each) => fieldId(each) !== fieldId(chosen)))),
      nesting: field && field.in !== 'header' ? nestingOf(field, columns, choose) : undefined,
      flags: index === KEY || index === value ? (row) => flagsOf(row, index === KEY ? 'key' : 'value') : undefined,
      cell: cellOf,
      display(row): Display {
        if (place(row) < 0 || (index === headers && row.origin?.headers.length === 0))
          return { kind: 'text', text: '' };
        if (row.origin?.tombstone && field?.in === 'value') return TOMBSTONE;
        // Whether the record has the field is not known.
        if (chosen && row.cells[index] === undefined && faultOf(row, chosen.in))
          return { kind: 'missing', text: 'unknown' };
        const { kind, text } = display(cellOf(row), Number.POSITIVE_INFINITY);
        return { ...oneLine(fromMatch(text, mark), isShortened(row)), kind, mark };
      },
    };
  });
  const origin = ORIGIN_COLUMNS.slice(0, KEY).map((column, index) => ({ ...column, index }));
  // Beside the inspector only the first few columns are in view, and it shows the partition and the offset itself.
  return [...origin.slice(0, 1), ...own.toSpliced(-1, 0, ...origin.slice(1))];
}
