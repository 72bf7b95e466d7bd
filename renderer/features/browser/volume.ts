import type { Volume } from '../../../shared/browse.ts';
import type { ReadRange } from '../../../shared/range.ts';

export interface Times {
  readonly from: number;
  readonly to: number;
}

/** Two buckets, in either order, and those between. */
export interface Brush {
  readonly anchor: number;
  readonly head: number;
}

export function extentOf({ edges }: Volume): Times {
  return { from: edges[0] ?? 0, to: edges.at(-1) ?? 0 };
}

export function brushTimes({ edges }: Volume, { anchor, head }: Brush): Times {
  return {
    from: Math.floor(edges[Math.min(anchor, head)] ?? 0),
    to: Math.ceil(edges[Math.max(anchor, head) + 1] ?? 0),
  };
}

export function brushCount({ counts }: Volume, { anchor, head }: Brush): number {
  return counts.slice(Math.min(anchor, head), Math.max(anchor, head) + 1).reduce((sum, count) => sum + count, 0);
}

/** Where a range lies in time. `firstTime` is that of its first record, for a start that names no time. */
export function rangeTimes(
  { from, to }: ReadRange,
  startedAt: number,
  firstTime: number | undefined,
): Times | undefined {
  const starts = { start: Number.NEGATIVE_INFINITY, end: startedAt, newest: firstTime, offset: firstTime };
  const start = from.kind === 'time' ? from.time : from.kind === 'last' ? startedAt - from.millis : starts[from.kind];
  return start === undefined ? undefined : { from: start, to: to.kind === 'time' ? to.time : Number.POSITIVE_INFINITY };
}

/** The share of the plot's width, from 0 to 1, that lies before `time`. */
export function shareBefore(volume: Volume, time: number): number {
  const { from, to } = extentOf(volume);
  return Math.min(1, Math.max(0, (time - from) / Math.max(1, to - from)));
}
