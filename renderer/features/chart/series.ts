import { type ChartLayout, type ChartSeries, OTHER, type Points } from '../../../shared/chart.ts';
import type { ChartSettings } from '../../../shared/chart-settings.ts';

export type Kind = NonNullable<ChartSettings['kind']> | 'Spans';

export interface Line extends ChartSeries {
  /** Picks the colour. */
  readonly slot: number;
}

export interface Lines extends Omit<Points, 'series'>, Pick<ChartLayout, 'inUtc'> {
  readonly series: readonly Line[];
}

/** Red comes last, as it lies near pink. Grey is kept for "Other". */
const COLOURS = ['0', '1', '2', '3', '4', '5', '6', '7', '10', '11', '9', '12'];
const OTHER_SLOT = -1;

/** A group keeps the slot that it had in `before`, and a new group takes the first free one. */
export function withColours(series: readonly ChartSeries[], before: readonly Line[]): Line[] {
  const kept = series.map(({ id }) => (id === OTHER ? OTHER_SLOT : before.find((line) => line.id === id)?.slot));
  const taken = new Set(kept);
  let free = 0;
  return series.map((each, at) => {
    while (taken.has(free)) free++;
    return { ...each, slot: kept[at] ?? free++ };
  });
}

export function colourToken({ slot }: Line): string {
  return `--series-${COLOURS[slot] ?? 8}`;
}

/** A canvas cannot use CSS variables, so they are read at each draw, and follow the colour scheme. */
export function token(name: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(name);
}
