import { type Extent, nearestIndex, wholeExtent, zoomed } from './geometry.ts';
import type { Kind, Lines } from './series.ts';
import { type Spot, sessionAt } from './spot.ts';

export interface Position {
  readonly spot: Spot | undefined;
  readonly zoom: Extent | undefined;
}

const LEAST_WINDOWS = 4;
const LEAST_MS = 10;

/** Where a key leads. `undefined` for one that the chart has no use for. */
export function afterKey(
  key: string,
  shift: boolean,
  lines: Lines,
  kind: Kind,
  { spot, zoom }: Position,
): Position | undefined {
  const { times, series, stepMs } = lines;
  const whole = wholeExtent(lines, kind);
  const shown = zoom ?? whole;
  const middle = (shown.min + shown.max) / 2;
  const about = (time: number, factor: number): Extent | undefined =>
    zoomed(shown, whole, time, factor, stepMs ? stepMs * LEAST_WINDOWS : LEAST_MS);
  const at = spot?.at ?? nearestIndex(times, shown.max);

  const moveTo = (index: number, step: 1 | -1): Position => {
    let next = index;
    while (kind === 'Spans' && next in times && !sessionAt(lines, next)) next += step;
    const time = times[next];
    if (time === undefined) return { spot, zoom };
    return {
      spot: kind === 'Spans' ? sessionAt(lines, next) : { at: next, seriesId: spot?.seriesId },
      zoom: time < shown.min || time > shown.max ? about(time, 1) : zoom,
    };
  };
  switch (key) {
    case 'ArrowLeft':
    case 'ArrowRight': {
      const step = key === 'ArrowLeft' ? -1 : 1;
      if (shift) return { spot: undefined, zoom: about(middle + (step * (shown.max - shown.min)) / 4, 1) };
      return moveTo(spot ? at + step : at, step);
    }
    case 'Home':
      return moveTo(0, 1);
    case 'End':
      return moveTo(times.length - 1, -1);
    case 'ArrowUp':
    case 'ArrowDown': {
      if (kind === 'Spans') return undefined;
      const ids = [undefined, ...series.map(({ id }) => id)];
      const index = ids.indexOf(spot?.seriesId) + (key === 'ArrowUp' ? -1 : 1);
      return { spot: { at, seriesId: ids.at(index % ids.length) }, zoom };
    }
    case '+':
    case '=':
    case '-':
      return { spot, zoom: about(spot ? (times[at] ?? middle) : middle, key === '-' ? 2 : 0.5) };
    case '0':
    case 'Escape':
      return zoom && { spot, zoom: undefined };
    default:
      return undefined;
  }
}
