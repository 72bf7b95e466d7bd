import { RiffleError } from '../../../shared/errors.ts';
import { type NewEvent, original, type StoredEvent } from '../../../shared/events.ts';
import type { EventRead, EventReader } from '../store.ts';

/** Of a stream that has no events. */
export const NO_REVISION = -1n;

type StreamRead = Pick<Extract<EventRead, { stream: string }>, 'stream' | 'from' | 'backwards' | 'count'>;

async function* eventsOf(reader: EventReader, read: StreamRead, signal: AbortSignal): AsyncIterable<StoredEvent> {
  try {
    for await (const batch of reader.read({ ...read, resolveLinks: false }, signal)) yield* batch.map(original);
  } catch (error) {
    if (!(error instanceof RiffleError && error.code === 'UNKNOWN_STREAM')) throw error;
  }
}

/** Up to `count` events that end at `last`, oldest first. Nothing for a user who may write the stream but not read it. */
export async function eventsUpTo(
  reader: EventReader,
  { stream, last, count }: { stream: string; last: bigint | 'end'; count: number },
  signal: AbortSignal,
): Promise<StoredEvent[] | undefined> {
  const events: StoredEvent[] = [];
  try {
    for await (const event of eventsOf(reader, { stream, from: last, backwards: true, count }, signal)) {
      events.unshift(event);
    }
    return events;
  } catch (error) {
    if (error instanceof RiffleError && error.code === 'FORBIDDEN') return undefined;
    throw error;
  }
}

export interface Sighting {
  /** The first event that has one of the ids, and those after it, up to the size of the batch. */
  readonly found: readonly StoredEvent[];
  /** The last revision that was read. */
  readonly through: bigint;
  /** No revision on the way was hidden by truncation. */
  readonly whole: boolean;
}

export async function lookForIds(
  reader: EventReader,
  { stream, after, events }: { stream: string; after: bigint; events: readonly NewEvent[] },
  signal: AbortSignal,
): Promise<Sighting> {
  const ids = new Set(events.map(({ id }) => id));
  const found: StoredEvent[] = [];
  let through = after;
  let whole = true;
  for await (const event of eventsOf(reader, { stream, from: after + 1n }, signal)) {
    whole &&= event.revision === through + 1n;
    through = event.revision;
    if ((found.length > 0 || ids.has(event.id)) && found.push(event) === events.length) break;
  }
  return { found, through, whole };
}
