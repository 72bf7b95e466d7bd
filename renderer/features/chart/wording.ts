import { type ChartData, type ChartLayout, type Combine, OTHER } from '../../../shared/chart.ts';
import type { WindowInfo } from '../../../shared/result.ts';
import { counted } from '../../../shared/wording.ts';
import { formatDuration, formatShortTime } from '../../lib/format.ts';
import { type Extent, sliceOf } from './geometry.ts';
import type { Kind, Line, Lines } from './series.ts';

const valueFormat = new Intl.NumberFormat('en', {
  maximumFractionDigits: 2,
  maximumSignificantDigits: 3,
  roundingPriority: 'morePrecision',
});

export const COMBINED: Readonly<Record<Combine, string>> = {
  sum: 'sum',
  min: 'lowest',
  max: 'highest',
  range: 'lowest to highest',
};

export function valueText({ values, lows = values }: Line, at: number): string {
  const [low = Number.NaN, high = Number.NaN] = [lows[at], values[at]];
  if (Number.isNaN(high)) return '–';
  return low < high ? `${valueFormat.format(low)} to ${valueFormat.format(high)}` : valueFormat.format(high);
}

export function timeText({ times, ends, inUtc }: Lines, at: number): string {
  const [start, end] = [times[at], ends?.[at]];
  if (start === undefined) return '';
  if (end === undefined) return formatShortTime(start, inUtc);
  const [from, to] = [formatShortTime(start, inUtc), formatShortTime(end, inUtc)];
  const sameDay = from.slice(0, 10) === to.slice(0, 10);
  return `${from} to ${sameDay ? to.slice(11) : to}`;
}

export function describeAxis(window: WindowInfo | undefined, { time }: ChartLayout, zone: string): string {
  if (!window) return `by ${time.name} (${zone})`;
  const { session, sizeMs, advanceMs, timeField = 'record timestamp' } = window;
  const hop = advanceMs === sizeMs ? '' : `, every ${formatDuration(advanceMs)}`;
  return `per ${session ? 'session' : formatDuration(sizeMs).replace(/^1 /, '')}${hop}, by ${timeField} (${zone})`;
}

/** How rows were combined, and which were left out. */
export function notesOf({ otherGroups, merged, combine, ends, omittedRows }: ChartData): string[] {
  const groups = counted(otherGroups, 'smaller group');
  return [
    otherGroups > 0 && (ends ? `Other: each session of ${groups}.` : `Other: ${COMBINED[combine]} of ${groups}.`),
    merged && `Rows that share a point: ${COMBINED[combine]}.`,
    omittedRows > 0 && `Not drawn: ${counted(omittedRows, 'row')}, too old or with no time.`,
  ].filter((note) => note !== false);
}

/** For those who cannot see the chart. */
export function summarize(title: string, lines: Lines, kind: Kind, shown: Extent): string {
  const { from, to } = sliceOf(lines, shown);
  const peaks = lines.series.flatMap((line) => {
    let peak = -1;
    let highest = Number.NEGATIVE_INFINITY;
    for (let at = from; at < to; at++) {
      if (!(line.values[at]! > highest)) continue;
      peak = at;
      highest = line.values[at]!;
    }
    const name = line.id === OTHER ? 'the other groups' : line.label;
    return peak < 0 ? [] : `${name}, ${valueFormat.format(highest)} at ${timeText(lines, peak)}`;
  });
  const span = [shown.min, shown.max].map((time) => formatShortTime(Math.round(time), lines.inUtc)).join(' to ');
  return `${kind} chart of ${title}, from ${span}. Highest: ${peaks.join('; ') || 'none'}. The grid holds every value.`;
}
