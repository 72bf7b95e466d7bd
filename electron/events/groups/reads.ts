import { RiffleError } from '../../../shared/errors.ts';
import type { ReadEvent } from '../../../shared/events.ts';
import type { EventRead, EventReader } from '../store.ts';

/** A group may wait on a stream that has no event yet, and most have no parked stream. */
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
