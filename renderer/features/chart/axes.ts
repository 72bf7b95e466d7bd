import uPlot from 'uplot';
import { formatCompact } from '../../lib/format.ts';
import { token } from './series.ts';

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

export function axisOptions(zone: string): Pick<uPlot.Options, 'ms' | 'tzDate' | 'padding' | 'axes'> {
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
        size: 52,
      },
    ],
  };
}
