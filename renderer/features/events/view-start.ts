import { describePlace, loadPlace, type StreamView } from '../../../shared/stream-view.ts';
import { formatShortTime } from '../../lib/format.ts';

export function describeStart(start: StreamView['start']): string {
  if ('time' in start) return `At ${formatShortTime(start.time)}`;
  if ('place' in start) return `${start.kind === 'at' ? 'At' : 'After'} ${describePlace(loadPlace(start.place))}`;
  return { start: 'From the start', end: 'From the end', now: 'New events only' }[start.kind];
}

/** The key of the row that a view opens on, or nothing if it opens on its newest and keeps up with them. */
export function openingKey({ start, newestFirst }: StreamView): number | undefined {
  if (start.kind === 'end' || start.kind === 'now' || (start.kind === 'after' && newestFirst)) return undefined;
  return newestFirst ? -1 : 0;
}
