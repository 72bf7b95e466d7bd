import uPlot from 'uplot';
import { formatCompact, useTimeZone } from '../../lib/format.ts';
import { type Lines, token } from './series.ts';

const DAY = 86_400_000;

/** uPlot's table of tick formats: the least step, the format, then what to add on a new year, month and day. */
const TIME_TICKS = [
  [365 * DAY, '{YYYY}', null, null, null, null, null, null, 1],
  [28 * DAY, '{MMM}', '\n{YYYY}', null, null, null, null, null, 1],
  [DAY, '{MMM} {D}', '\n{YYYY}', null, null, null, null, null, 1],
  [60_000, '{HH}:{mm}', '\n{MMM} {D}', null, '\n{MMM} {D}', null, null, null, 1],
  [1000, '{HH}:{mm}:{ss}', '\n{MMM} {D}', null, '\n{MMM} {D}', null, null, null, 1],
  [1, '{mm}:{ss}.{fff}', '\n{MMM} {D} {HH}h', null, '\n{MMM} {D} {HH}h', null, null, null, 1],
];

/** uPlot's own include 2.5, which suits no count. */
const VALUE_STEPS = Array.from({ length: 64 }, (_, at) =>
  [1, 2, 5].map((digit) => Number(`${digit}e${at - 32}`)),
).flat();
const MOST_TICKS = 30;
const WHOLE_STEPS = VALUE_STEPS.filter((step) => step >= 1);

export function useChartZone({ inUtc }: Pick<Lines, 'inUtc'>): string {
  const zone = useTimeZone();
  return inUtc ? 'UTC' : zone;
}

export function axisOptions(
  zone: string,
  isWhole: () => boolean,
): Pick<uPlot.Options, 'ms' | 'tzDate' | 'padding' | 'axes'> {
  const axis: uPlot.Axis = {
    stroke: () => token('--text-muted'),
    font: `11px ${token('--font-ui')}`,
    ticks: { show: false },
  };
  return {
    ms: 1,
    tzDate: (time) => uPlot.tzDate(new Date(time), zone),
    padding: [8, 28, 0, 0],
    axes: [
      { ...axis, values: TIME_TICKS, grid: { show: false }, size: 38, space: 80 },
      {
        ...axis,
        values: (_, ticks) => ticks.map(formatCompact),
        grid: { stroke: () => token('--border-faint'), width: 1 },
        // Only a short axis has room for fractions, so a large chart is seldom gone through.
        incrs: (_, __, min, max) => (max - min < MOST_TICKS && isWhole() ? WHOLE_STEPS : VALUE_STEPS),
        size: 52,
      },
    ],
  };
}
