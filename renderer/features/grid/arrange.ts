import type { ColumnRef } from '../../../shared/calls/profiles.ts';
import type { Cell } from '../../../shared/cell.ts';
import { nestedCell } from '../../../shared/column-refs.ts';
import { type Path, pathText } from '../../../shared/field-label.ts';
import type { ColumnSettings, GridSettings } from '../../../shared/grid-settings.ts';
import type { Column, Row } from '../../../shared/result.ts';
import { kindOf, TOMBSTONE } from '../values/display.ts';
import { isArray, jsonText, membersOf } from '../values/fields.ts';
import { type GridColumn, oneLine, refOf } from './columns.ts';

/** A map keyed by ids has no end of members. Those left over still show in the column that holds them. */
const MAX_FIELDS = 100;

/** A column with what the user has made of it. */
export interface PlacedColumn extends GridColumn, ColumnSettings {
  readonly ref: ColumnRef;
  /** It holds objects or arrays. */
  readonly nested: boolean;
  readonly expanded: boolean;
}

export function keyOf(ref: ColumnRef): string {
  return JSON.stringify([...('part' in ref ? [ref.part] : [ref.name, ref.nth]), ...(ref.path ?? [])]);
}

/** In the order in which they first appear. An array's are numbers. */
export function fieldsIn(column: GridColumn, rows: readonly Row[]): Path {
  const fields = new Map<string, string | number>();
  for (const cell of rows.map(column.cell))
    for (const [name] of membersOf(cell)) fields.set(name, isArray(cell) ? Number(name) : name);
  return [...fields.values()].slice(0, MAX_FIELDS);
}

function fieldColumn(outer: PlacedColumn, field: string, sample: readonly Row[]): GridColumn {
  const cell = (row: Row): Cell => nestedCell(outer.cell(row), [field]);
  const ref = { ...outer.ref, path: [...(outer.ref.path ?? []), field] };
  const kinds = sample.map(cell).flatMap((each) => (each === undefined || each === null ? [] : kindOf(each)));
  const isIndex = /^\d+$/.test(field) && sample.some((row) => isArray(outer.cell(row)));
  return {
    id: keyOf(ref),
    ref,
    name: outer.name + pathText([isIndex ? Number(field) : field]),
    detail: '',
    numeric: kinds.length > 0 && kinds.every((kind) => kind === 'number'),
    context: outer.context,
    isShortened: outer.isShortened,
    cell,
    display(row) {
      if (outer.isShortened?.(row)) return { kind: 'missing', text: 'unknown' };
      return row.origin?.tombstone && outer.display(row) === TOMBSTONE ? TOMBSTONE : oneLine(cell(row));
    },
  };
}

/** A column that `order` lacks goes after the one that it usually follows. */
function inOrder(columns: readonly PlacedColumn[], order: readonly string[]): PlacedColumn[] {
  const ranks = new Map(order.map((key, rank) => [key, rank]));
  let rank = -1;
  const ranked = columns.map((column) => {
    rank = ranks.get(column.key) ?? rank;
    return { column, rank };
  });
  return ranked.sort((one, other) => one.rank - other.rank).map(({ column }) => column);
}

/** Hidden ones too, from left to right. */
export function arrange(
  usual: readonly GridColumn[],
  columns: readonly Column[],
  sample: readonly Row[],
  settings: GridSettings = {},
): PlacedColumn[] {
  const saved = new Map(settings.columns?.map((each) => [each.key, each]));
  const place = (column: GridColumn): PlacedColumn[] => {
    const ref = refOf(column, columns);
    const key = keyOf(ref);
    const expanded = column.nesting?.expanded ?? saved.get(key)?.fields !== undefined;
    const nested = expanded || sample.some((row) => jsonText(column.cell(row)) !== undefined);
    // AG Grid escapes some characters where it writes an id into the page, and it would then not be read back.
    const id = column.id.replace(/["'&<>%]/g, (character) => `%${character.charCodeAt(0)}`);
    const placed = { ...column, ...saved.get(key), id, key, ref, nested, expanded };
    return [placed, ...(placed.fields ?? []).flatMap((field) => place(fieldColumn(placed, field, sample)))];
  };
  const all = inOrder(usual.flatMap(place), settings.order ?? []).sort(
    (one, other) => Number(other.pinned ?? false) - Number(one.pinned ?? false),
  );
  // The tab's query may have changed to one of only the columns that were hidden.
  return all.every(({ hidden }) => hidden) ? all.map((column) => ({ ...column, hidden: undefined })) : all;
}

/** Keeps nothing of a column that is as usual. */
export function withChange(settings: GridSettings, key: string, change: Omit<ColumnSettings, 'key'>): GridSettings {
  const { columns = [] } = settings;
  const { width, hidden, pinned, fields } = { ...columns.find((each) => each.key === key), ...change };
  const kept = {
    ...(width && { width }),
    ...(hidden && { hidden }),
    ...(pinned && { pinned }),
    ...(fields && { fields }),
  };
  const changed = Object.keys(kept).length > 0 ? [{ key, ...kept }] : [];
  const at = columns.findIndex((each) => each.key === key);
  return { ...settings, columns: at < 0 ? [...columns, ...changed] : columns.toSpliced(at, 1, ...changed) };
}
