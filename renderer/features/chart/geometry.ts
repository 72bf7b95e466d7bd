import { firstPassing } from '../../../shared/search.ts';
import type { Kind, Line, Lines } from './series.ts';

export interface Extent {
  readonly min: number;
  readonly max: number;
}

/** Indexes of times. `to` is exclusive. */
export interface Slice {
  readonly from: number;
  readonly to: number;
}

/** What one series has in one column of pixels. */
export interface Mark {
  readonly x: number;
  readonly first: number;
  last: number;
  low: number;
  high: number;
  /** No window is missing between it and the mark before. */
  readonly joined: boolean;
}

/** Days and months are not all of one length. */
const STEP_TOLERANCE = 1.5;
/** How far either side of a lone point is shown, where there are no windows to go by. */
const MARGIN_MS = 60_000;
const BAR_SHARE = 0.8;

/** Bars need room either side of their time. */
export function wholeExtent({ times, ends, stepMs }: Lines, kind: Kind): Extent {
  const min = times[0] ?? 0;
  const max = ends?.reduce((one, other) => Math.max(one, other), min) ?? times.at(-1) ?? 0;
  const room = kind === 'Bar' || kind === 'Stacked' ? (stepMs ?? (max - min) / 50) / 2 : ends ? (max - min) / 100 : 0;
  const margin = min === max ? (stepMs ?? MARGIN_MS) : room;
  return { min: min - margin, max: max + margin };
}

/** What lies in the extent, and a neighbour on each side for lines to run to. Any earlier session may reach into it. */
export function sliceOf({ times, ends }: Lines, { min, max }: Extent): Slice {
  const from = ends ? 0 : Math.max(0, firstPassing(times, (time) => time >= min) - 1);
  return { from, to: Math.min(times.length, firstPassing(times, (time) => time > max) + (ends ? 0 : 1)) };
}

export function nearestIndex(times: Float64Array, time: number): number {
  const after = Math.min(
    times.length - 1,
    firstPassing(times, (each) => each >= time),
  );
  return after > 0 && time - times[after - 1]! < times[after]! - time ? after - 1 : after;
}

/** Each series' part of the stack at one time. Negative values stack downwards. */
export function stackAt(series: readonly Line[], at: number): Extent[] {
  let [below, above] = [0, 0];
  return series.map(({ values }) => {
    const value = values[at]! || 0;
    if (value < 0) below += value;
    else above += value;
    return value < 0 ? { min: below, max: below - value } : { min: above - value, max: above };
  });
}

/** It always takes in zero. */
export function valueExtent(lines: Lines, kind: Kind, shown: Extent): Extent {
  const { from, to } = sliceOf(lines, shown);
  let [min, max] = [0, 0];
  for (let at = from; at < to; at++) {
    if (lines.ends && lines.ends[at]! < shown.min) continue;
    let below = 0;
    let above = 0;
    for (const { values, lows } of lines.series) {
      const high = values[at]!;
      const low = lows ? lows[at]! : high;
      if (low < 0) below = kind === 'Stacked' ? below + low : Math.min(below, low);
      if (high > 0) above = kind === 'Stacked' ? above + high : Math.max(above, high);
    }
    if (below < min) min = below;
    if (above > max) max = above;
  }
  return { min, max };
}

/** At most one mark for each pixel, which keeps every peak and trough however many points there are. */
export function marksOf(
  lines: Lines,
  values: Float64Array,
  { from, to }: Slice,
  xOf: (time: number) => number,
): Mark[] {
  const { times, stepMs } = lines;
  const longestStep = (stepMs ?? Number.POSITIVE_INFINITY) * STEP_TOLERANCE;
  const marks: Mark[] = [];
  let mark: Mark | undefined;
  let previous = Number.NEGATIVE_INFINITY;
  for (let at = from; at < to; at++) {
    const value = values[at]!;
    if (Number.isNaN(value)) continue;
    const x = Math.round(xOf(times[at]!));
    if (mark?.x === x) {
      mark.last = value;
      if (value < mark.low) mark.low = value;
      if (value > mark.high) mark.high = value;
    } else {
      // With no step, another series' time is no missing window of this one.
      const follows = stepMs === undefined || (previous === at - 1 && times[at]! - times[previous]! <= longestStep);
      mark = { x, first: value, last: value, low: value, high: value, joined: follows && mark !== undefined };
      marks.push(mark);
    }
    previous = at;
  }
  return marks;
}

/** In pixels, of all the bars of one time. */
export function barsWidth({ stepMs }: Lines, xOf: (time: number) => number): number {
  return stepMs === undefined ? 4 : (xOf(stepMs) - xOf(0)) * BAR_SHARE;
}

/** By `factor` about `time`, and kept within the whole. `undefined` once it is the whole. */
export function zoomed(shown: Extent, whole: Extent, time: number, factor: number, least: number): Extent | undefined {
  const width = Math.max((shown.max - shown.min) * factor, least);
  if (width >= whole.max - whole.min) return undefined;
  const min = Math.min(Math.max(time - width / 2, whole.min), whole.max - width);
  return { min, max: min + width };
}
