import { RiffleError } from '../../../shared/errors.ts';
import { ALL, isSystemName, original, type ReadEvent } from '../../../shared/events.ts';
import type { Place, StreamView } from '../../../shared/stream-view.ts';
import { positionOf } from '../follow.ts';
import type { EventFilter, EventSelection } from '../store.ts';

const NO_SYSTEM_TYPES: EventFilter = { on: 'type', regex: '^[^$].*' };

export function placeOf({ stream }: StreamView, read: ReadEvent): Place {
  return stream === ALL ? positionOf(read) : original(read).revision;
}

export function selectionOf({ stream, filter, system }: StreamView, from: Place | 'start' | 'end'): EventSelection {
  if (stream !== ALL && typeof from !== 'object') return { stream, from, resolveLinks: true };
  if (stream === ALL && typeof from !== 'bigint') {
    return { from, filter: filter ?? (system ? undefined : NO_SYSTEM_TYPES), resolveLinks: true };
  }
  throw new RiffleError('INVALID_RANGE', 'A stream is read from a revision, and $all from a position.');
}

/** A store takes one filter, so next to the user's, system events are left out here. */
export function isShown({ stream, system }: StreamView, read: ReadEvent): boolean {
  const event = original(read);
  return stream !== ALL || system === true || !(isSystemName(event.type) || isSystemName(event.stream));
}

/** For telling how far apart places are, roughly. */
export function distanceOf(place: Place | undefined): number {
  return Number(typeof place === 'object' ? place.commit : (place ?? 0));
}
