import { RiffleError } from '../../../shared/errors.ts';
import { type NewEvent, original, type StoredEvent } from '../../../shared/events.ts';
import { readSome } from '../read-some.ts';
import type { EventReader } from '../store.ts';

/** Of a stream that has no events. */
export const NO_REVISION = -1n;

const PAGE = 500;

/** Up to `count` events that end at `last`, oldest first. Nothing for a user who may write the stream but not read it. */
export async function eventsUpTo(
  reader: EventReader,
  { stream, last, count }: { stream: string; last: bigint | 'end'; count: number },
  signal: AbortSignal,
): Promise<StoredEvent[] | undefined> {
  try {
    const newestFirst = await readSome(
      reader,
      { stream, from: last, backwards: true, count, resolveLinks: false },
      signal,
    );
    return newestFirst.map(original).reverse();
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
  for (;;) {
    const page = await readSome(reader, { stream, from: through + 1n, count: PAGE, resolveLinks: false }, signal);
    for (const event of page.map(original)) {
      whole &&= event.revision === through + 1n;
      through = event.revision;
      if ((found.length > 0 || ids.has(event.id)) && found.push(event) === events.length)
        return { found, through, whole };
    }
    if (page.length < PAGE) return { found, through, whole };
  }
}
