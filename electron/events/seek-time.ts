import { ALL, type LogPosition, original, type ReadEvent } from '../../shared/events.ts';
import type { Place } from '../../shared/stream-view.ts';
import { firstEvent } from './read-some.ts';
import type { EventReader } from './store.ts';

/** A dead link is no older than the event that it pointed to, so a search by its time starts early, never late. */
function timeOf(read: ReadEvent): number {
  return (read.event ?? original(read)).created;
}

async function searchStream(
  reader: EventReader,
  { stream, resolveLinks }: { stream: string; resolveLinks: boolean },
  time: number,
  signal: AbortSignal,
): Promise<bigint | undefined> {
  const last = await firstEvent(reader, { stream, from: 'end', backwards: true, resolveLinks }, signal);
  if (!last || timeOf(last) < time) return undefined;
  let found = original(last).revision;
  for (let low = 0n, high = found; low < high; ) {
    const middle = (low + high) / 2n;
    // Where the stream has been truncated, this is a later revision than the one asked for.
    const read = await firstEvent(reader, { stream, from: middle, resolveLinks }, signal);
    if (read && timeOf(read) < time) {
      low = original(read).revision + 1n;
    } else {
      high = middle;
      if (read) found = original(read).revision;
    }
  }
  return found;
}

/** Positions cannot be computed, so there is no halving: this reads from the end of the log that is nearer in time. */
async function scanAll(
  reader: EventReader,
  time: number,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<LogPosition | undefined> {
  const last = await firstEvent(reader, { from: 'end', backwards: true, resolveLinks: false }, signal);
  if (!last || timeOf(last) < time) return undefined;
  const first = (await firstEvent(reader, { from: 'start', resolveLinks: false }, signal)) ?? last;
  if (timeOf(first) >= time) return original(first).position;

  const backwards = timeOf(last) - time < time - timeOf(first);
  const origin = timeOf(backwards ? last : first);
  let found = original(last).position;
  for await (const batch of reader.read(
    { from: backwards ? 'end' : 'start', backwards, resolveLinks: false },
    signal,
  )) {
    for (const read of batch) {
      const reached = timeOf(read) >= time;
      if (reached) found = original(read).position;
      if (reached !== backwards) return found;
    }
    if (batch[0] && time !== origin) onProgress(Math.max(0, (timeOf(batch[0]) - origin) / (time - origin)));
  }
  return found;
}

/**
 * The place of the first event at or after `time`, or `undefined` if all are older. A link has its target's time.
 * It relies on times that do not go backwards.
 */
export function findTime(
  reader: EventReader,
  stream: string,
  time: number,
  signal: AbortSignal,
  onProgress: (fraction: number) => void = () => {},
): Promise<Place | undefined> {
  return stream === ALL
    ? scanAll(reader, time, signal, onProgress)
    : searchStream(reader, { stream, resolveLinks: true }, time, signal);
}

/**
 * A place before which no event is as new as `time`. A stream may link to events in any order, so this goes by the
 * links' own times, which rise and are never before their targets'.
 */
export function findLowerBound(
  reader: EventReader,
  stream: string,
  time: number,
  signal: AbortSignal,
): Promise<Place | undefined> {
  return stream === ALL
    ? findTime(reader, ALL, time, signal)
    : searchStream(reader, { stream, resolveLinks: false }, time, signal);
}
