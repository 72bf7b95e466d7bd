import { RiffleError } from '../../shared/errors.ts';
import type { ReadEvent } from '../../shared/events.ts';
import type { EventRead, EventReader } from './store.ts';

/** All of a short read. A stream that does not exist has no events. */
export async function readSome(
  reader: EventReader,
  request: EventRead & { readonly count: number },
  signal: AbortSignal,
): Promise<ReadEvent[]> {
  const events: ReadEvent[] = [];
  try {
    for await (const batch of reader.read(request, signal)) events.push(...batch);
  } catch (error) {
    if (!(error instanceof RiffleError && error.code === 'UNKNOWN_STREAM')) throw error;
  }
  return events;
}

/** Fails for a stream that does not exist. */
export async function firstEvent(
  reader: EventReader,
  request: EventRead,
  signal: AbortSignal,
): Promise<ReadEvent | undefined> {
  for await (const [first] of reader.read({ ...request, count: 1 }, signal)) if (first) return first;
  return undefined;
}
