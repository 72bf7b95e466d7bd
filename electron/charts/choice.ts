import { type Cell, cellNumber, cellText } from '../../shared/cell.ts';
import { type ChartLayout, type Combine, chartLayout, type RowPlace } from '../../shared/chart.ts';
import type { ChartRequest } from '../../shared/chart-settings.ts';
import { RiffleError } from '../../shared/errors.ts';
import type { Column, ResultShape, Row } from '../../shared/result.ts';
import { parseIsoTime } from '../../shared/time.ts';

/** What a request comes to, for one result. */
export interface Choice extends Pick<ChartLayout, 'time' | 'end' | 'groups'> {
  readonly measure: RowPlace;
  readonly combine: Combine;
}

/** As far as a `Date` reaches. */
const LATEST_TIME = 8.64e15;

export function choose(shape: ResultShape | undefined, columns: readonly Column[], request: ChartRequest): Choice {
  const layout = chartLayout(shape, columns);
  const measure = layout?.measures.find(({ name }) => name === request.measure) ?? layout?.measures[0];
  if (!layout || !measure) {
    throw new RiffleError('UNSUPPORTED', 'This result has nothing to chart.', {
      hint: 'Select an aggregate such as COUNT(*), with a WINDOW clause.',
    });
  }
  const named = layout.groups.filter(({ name }) => request.groupBy?.includes(name));
  const byDefault = layout.startsUngrouped ? [] : layout.groups;
  const groups = named.length > 0 || request.groupBy?.length === 0 ? named : byDefault;
  const { aggregate = 'unknown' } = columns[measure.at] ?? {};
  // What was said of one measure does not hold for the one that stands in for it.
  const asked = measure.name === request.measure ? request.combine : undefined;
  const combine = aggregate === 'unknown' ? (asked ?? 'range') : aggregate;
  return { time: layout.time, end: layout.end, groups, measure, combine };
}

export function cellAt(row: Row, place: RowPlace): Cell {
  return (place.in === 'key' ? row.key : row.cells)?.[place.at];
}

/** NaN where the row has none. */
export function timeAt(row: Row, place: RowPlace): number {
  const cell = cellAt(row, place);
  const time = (typeof cell === 'string' ? parseIsoTime(cell) : cellNumber(cell)) ?? Number.NaN;
  return Math.abs(time) <= LATEST_TIME ? time : Number.NaN;
}

/** JSON alone would write missing, NaN and the infinities all as null. */
export function seriesId(group: readonly Cell[]): string {
  return JSON.stringify(group.map((cell) => (typeof cell === 'number' || cell === undefined ? [String(cell)] : cell)));
}

export function seriesLabel(group: readonly Cell[]): string {
  const labelOf = (cell: Cell): string => {
    if (cell === undefined) return '(missing)';
    return cell === null ? '(null)' : cellText(cell) || '(empty)';
  };
  return group.map(labelOf).join(', ');
}
