import type { ChartData } from '../../../shared/result.ts';

export interface Line {
  readonly label: string;
  /** Picks the colour. */
  readonly slot: number;
  readonly values: readonly (number | null)[];
}

export interface Lines {
  readonly times: readonly number[];
  readonly lines: readonly Line[];
}

/** A group keeps the slot that it had in `before`, and a new group takes the first free one. */
function assignSlots(series: ChartData['series'], before: readonly Line[]): number[] {
  const earlier = new Map(before.map(({ label, slot }) => [label, slot]));
  const kept = series.map(({ label }) => {
    const slot = earlier.get(label);
    earlier.delete(label);
    return slot;
  });
  const taken = new Set(kept);
  let free = 0;
  return kept.map((slot) => {
    if (slot !== undefined) return slot;
    while (taken.has(free)) free++;
    return free++;
  });
}

/** Where no group has a row in some windows, one empty point breaks the lines rather than bridging the gap. */
export function toLines(
  { times, series }: Pick<ChartData, 'times' | 'series'>,
  advanceMs: number,
  before: readonly Line[],
): Lines {
  const points = times.flatMap((time, index): { time: number; index?: number }[] => {
    const gapFollows = (times[index + 1] ?? time) > time + advanceMs;
    return gapFollows ? [{ time, index }, { time: time + advanceMs }] : [{ time, index }];
  });
  const slots = assignSlots(series, before);
  return {
    times: points.map(({ time }) => time),
    lines: series.map(({ label, values }, at) => ({
      label,
      slot: slots[at] ?? at,
      values: points.map(({ index }) => (index === undefined ? null : (values[index] ?? null))),
    })),
  };
}

const COLOURS = 12;

export function colourToken(slot: number): string {
  return `--series-${slot % COLOURS}`;
}
