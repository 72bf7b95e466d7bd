import uPlot from 'uplot';
import { formatCompact } from '../../lib/format.ts';
import { colourToken, type Line } from './series.ts';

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

/** A canvas cannot use CSS variables, so they are read at each draw, and follow the colour scheme. */
function token(name: string): () => string {
  return () => getComputedStyle(document.documentElement).getPropertyValue(name);
}

/** A value between two gaps has no line to show it, so it gets a dot. */
function lonePoints(plot: uPlot, seriesIndex: number, allShown: boolean): number[] | null {
  if (allShown) return null;
  const values = plot.data[seriesIndex] ?? [];
  const has = (index: number): boolean => typeof values[index] === 'number';
  return [...values.keys()].filter((index) => has(index) && !has(index - 1) && !has(index + 1));
}

export function plotOptions(
  lines: readonly Line[],
  stepMs: number,
  onHover: (index: number | undefined) => void,
): Omit<uPlot.Options, 'width' | 'height'> {
  const axis: uPlot.Axis = {
    stroke: token('--text-muted'),
    font: `11px ${token('--font-ui')()}`,
    ticks: { show: false },
  };
  return {
    ms: 1,
    padding: [8, 28, 0, 0],
    legend: { show: false },
    cursor: { y: false, drag: { x: false, y: false }, points: { size: 7 } },
    scales: {
      x: { range: (_, min, max) => (min === max ? [min - stepMs, max + stepMs] : [min, max]) },
      y: { range: (_, min, max) => uPlot.rangeNum(Math.min(0, min), Math.max(0, max), 0.1, true) },
    },
    axes: [
      { ...axis, values: TIME_TICKS, grid: { show: false }, size: 38, space: 80 },
      {
        ...axis,
        values: (_, ticks) => ticks.map(formatCompact),
        grid: { stroke: token('--border-faint'), width: 1 },
        size: 52,
      },
    ],
    series: [
      {},
      ...lines.map(({ slot }): uPlot.Series => {
        const colour = token(colourToken(slot));
        return { stroke: colour, width: 1.5, points: { size: 4, space: 28, fill: colour, filter: lonePoints } };
      }),
    ],
    hooks: { setCursor: [({ cursor }) => onHover(cursor.idx ?? undefined)] },
  };
}
