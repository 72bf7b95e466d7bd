import { barsWidth, type Extent, nearestIndex, sliceOf, stackAt } from './geometry.ts';
import type { Surface } from './paint.ts';
import type { Kind, Lines } from './series.ts';

/** What the pointer or the keyboard is on: a window, and perhaps one series in it. */
export interface Spot {
  readonly at: number;
  readonly seriesId?: string;
}

type Scales = Pick<Surface, 'xOf' | 'yOf'>;

/** How near a line or a span the pointer has to be, in pixels. */
const REACH = 10;

function distance(position: number, low: number, high: number): number {
  return Math.max(low - position, position - high, 0);
}

/** A session has a value in one series, unless that is hidden. */
export function sessionAt({ series }: Lines, at: number): Spot | undefined {
  const owner = series.find(({ values }) => !Number.isNaN(values[at]));
  return owner && { at, seriesId: owner.id };
}

function spanNear(lines: Lines, shown: Extent, { xOf, yOf }: Scales, x: number, y: number): Spot | undefined {
  const { times, ends = times, series } = lines;
  const { to } = sliceOf(lines, shown);
  let [nearest, least] = [-1, REACH];
  for (let at = 0; at < to; at++) {
    const across = distance(x, xOf(times[at]!), xOf(ends[at]!));
    if (across >= least) continue;
    for (const { values } of series) {
      const away = Math.hypot(across, yOf(values[at]!) - y);
      if (away < least) [nearest, least] = [at, away];
    }
  }
  return nearest < 0 ? undefined : sessionAt(lines, nearest);
}

/** `undefined` over a gap. */
export function spotAt(
  lines: Lines,
  kind: Kind,
  shown: Extent,
  scales: Scales,
  { x, y, time }: { x: number; y: number; time: number },
): Spot | undefined {
  if (kind === 'Spans') return spanNear(lines, shown, scales, x, y);
  const { times, series, stepMs = Number.POSITIVE_INFINITY } = lines;
  const { xOf, yOf } = scales;
  const at = nearestIndex(times, time);
  if (at < 0) return undefined;
  const across = x - xOf(times[at]!);
  if (Math.abs(time - times[at]!) > stepMs * 0.6 && Math.abs(across) > REACH) return undefined;
  const stack = stackAt(series, at);
  const bar = Math.floor((across / barsWidth(lines, xOf) + 0.5) * series.length);
  const distances = series.map(({ values, lows = values }, index) => {
    const [low, high] = [lows[at]!, values[at]!];
    if (Number.isNaN(high) || (kind === 'Bar' && index !== bar)) return REACH;
    if (kind === 'Stacked') return distance(y, yOf(stack[index]!.max), yOf(stack[index]!.min)) === 0 ? 0 : REACH;
    if (kind === 'Bar') return distance(y, yOf(Math.max(0, high)), yOf(Math.min(0, low)));
    // A line that runs through a range is the likelier aim.
    return distance(y, yOf(high), yOf(low)) + (low < high ? REACH / 2 : 0);
  });
  const least = Math.min(...distances);
  return { at, seriesId: least < REACH ? series[distances.indexOf(least)]?.id : undefined };
}
