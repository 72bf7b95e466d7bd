import type { ChartRequest } from './chart-settings.ts';
import type { ReadRange } from './range.ts';
import type { Column, ResultShape } from './result.ts';
import { isNumeric } from './types.ts';

/** How several rows' values make one point. `range` keeps the lowest and the highest, which is true of any measure. */
export type Combine = NonNullable<ChartRequest['combine']>;

export const DEFAULT_TOP = 8;
/** The id of the series that holds all the smaller groups. */
export const OTHER = 'other';

export interface ChartSeries {
  readonly id: string;
  readonly label: string;
  /** One for each time, and NaN where there is none. */
  readonly values: Float64Array;
  /** Where rows were combined into a range, whose highest are then the `values`. */
  readonly lows?: Float64Array;
}

export interface Points {
  /** Ascending. They repeat only where there are `ends`. */
  readonly times: Float64Array;
  /** Of sessions. Each has a time of its own, and a value in one series. */
  readonly ends?: Float64Array;
  /** How far apart neighbours are when no window is missing. Absent where times keep no step. */
  readonly stepMs?: number;
  readonly series: readonly ChartSeries[];
}

export interface ChartData extends Points {
  readonly measure: string;
  readonly groupBy: readonly string[];
  readonly combine: Combine;
  /** How many groups `OTHER` holds. */
  readonly otherGroups: number;
  /** Some other series has a point that several rows make. */
  readonly merged: boolean;
  /** Rows that are older than the windows drawn, or have no time. */
  readonly omittedRows: number;
}

/** A query for the records behind a point. */
export interface RecordsQuery {
  readonly text: string;
  readonly range: ReadRange;
}

/** Where a row holds something. */
export interface RowPlace {
  readonly name: string;
  readonly in: 'key' | 'cells';
  readonly at: number;
}

export interface ChartLayout {
  readonly time: RowPlace;
  readonly end?: RowPlace;
  readonly groups: readonly RowPlace[];
  readonly measures: readonly RowPlace[];
  /** Its rows are records, and too many of their columns could group them to take them all. */
  readonly startsUngrouped?: boolean;
  /** Its times are text, which the grid shows as written. In another zone, a date could even become the day before. */
  readonly inUtc?: boolean;
}

const MOST_GUESSED_GROUPS = 2;

function spellsTime({ type }: Column): boolean {
  return type.kind === 'TIMESTAMP' || type.kind === 'DATE';
}

function holdsTime(column: Column): boolean {
  const { name, type, role } = column;
  const isEpoch = type.kind === 'BIGINT' && name.toUpperCase() === 'ROWTIME';
  return role === 'time' || isEpoch || spellsTime(column);
}

function findLayout(shape: ResultShape, columns: readonly Column[]): ChartLayout | undefined {
  const cells = columns.map((column, at) => ({ ...column, in: 'cells' as const, at }));
  const marked = cells.filter(({ role }) => role === 'measure');
  if (shape.kind === 'table' && shape.window) {
    const { groups = [], session } = shape.window;
    const key = (name: string, at: number): RowPlace => ({ name, in: 'key', at });
    return {
      time: key('Window', 0),
      end: session && key('End', groups.length + 1),
      groups: groups.map((name, index) => key(name, index + 1)),
      measures: marked,
    };
  }
  const times = cells.filter(holdsTime);
  const named = (pattern: RegExp): RowPlace | undefined => times.find(({ name }) => pattern.test(name));
  const start = named(/^(window|session)_?start$/i);
  const end = start && named(/^(window|session)_?end$/i);
  if (shape.kind === 'table') {
    const time = shape.series && cells[shape.series.time];
    return time && { time, end, groups: shape.series?.groups.flatMap((at) => cells[at] ?? []) ?? [], measures: marked };
  }
  const time = start ?? times.find(({ aggregate }) => !aggregate) ?? times[0];
  const rest = cells.filter((column) => !times.includes(column));
  const numbers = rest.filter(({ type }) => isNumeric(type));
  const computed = numbers.filter(({ role, aggregate }) => role === 'measure' || aggregate);
  const isAggregated = computed.length > 0;
  const groups = rest.filter((column) =>
    isAggregated ? !computed.includes(column) && !column.aggregate : ['STRING', 'BOOLEAN'].includes(column.type.kind),
  );
  const startsUngrouped = !isAggregated && groups.length > MOST_GUESSED_GROUPS;
  return time && { time, end, groups, measures: isAggregated ? computed : numbers, startsUngrouped };
}

/** `undefined` for a result that lacks a time or a number. */
export function chartLayout(shape: ResultShape | undefined, columns: readonly Column[]): ChartLayout | undefined {
  const layout = shape && findLayout(shape, columns);
  if (!layout?.measures.length) return undefined;
  const column = layout.time.in === 'cells' ? columns[layout.time.at] : undefined;
  return column && spellsTime(column) ? { ...layout, inUtc: true } : layout;
}
