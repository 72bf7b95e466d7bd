import { ALL, type LogPosition, original, type ReadEvent } from '../../shared/events.ts';
import type { Place } from '../../shared/stream-view.ts';
import type { EventRead, EventReader } from './store.ts';

export async function firstEvent(
  reader: EventReader,
  request: EventRead,
  signal: AbortSignal,
): Promise<ReadEvent | undefined> {
  for await (const [first] of reader.read({ ...request, count: 1 }, signal)) if (first) return first;
  return undefined;
}

/** A dead link is no older than the event that it pointed to, so a search by its time starts early, never late. */
function timeOf(read: ReadEvent): number {
  return (read.event ?? original(read)).created;
}

async function searchStream(
  reader: EventReader,
  stream: string,
  time: number,
  signal: AbortSignal,
): Promise<bigint | undefined> {
  const last = await firstEvent(reader, { stream, from: 'end', backwards: true, resolveLinks: true }, signal);
  if (!last || timeOf(last) < time) return undefined;
  let found = original(last).revision;
  for (let low = 0n, high = found; low < high; ) {
    const middle = (low + high) / 2n;
    // Where the stream has been truncated, this is a later revision than the one asked for.
    const read = await firstEvent(reader, { stream, from: middle, resolveLinks: true }, signal);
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
  return stream === ALL ? scanAll(reader, time, signal, onProgress) : searchStream(reader, stream, time, signal);
}
