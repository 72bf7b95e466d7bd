import { ALL } from '../../../shared/events.ts';
import { type Place, type StreamView, savePlace } from '../../../shared/stream-view.ts';
import { insertTab } from '../tabs/actions.ts';
import { wakeTab } from '../tabs/asleep.tsx';

interface Opening {
  /** The event to select. */
  readonly at?: Place;
  /** Exclusive. */
  readonly followAfter?: Place;
  readonly filter?: StreamView['filter'];
}

function startOf({ at, followAfter }: Opening): StreamView['start'] {
  if (at !== undefined) return { kind: 'at', place: savePlace(at) };
  return followAfter === undefined ? { kind: 'end' } : { kind: 'after', place: savePlace(followAfter) };
}

/** By default on the newest events, and following. `$all` is a stream's name here. */
export function openStreamTab(connectionId: string, stream: string, opening: Opening = {}): void {
  const id = crypto.randomUUID();
  const { at, filter } = opening;
  wakeTab(id);
  insertTab({
    kind: 'stream',
    id,
    title: stream,
    connectionId,
    stream,
    start: startOf(opening),
    live: at === undefined,
    filter,
    // The event that was asked for may be one of the system's.
    system: stream === ALL && at !== undefined,
  });
}
