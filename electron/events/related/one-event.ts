import { RiffleError } from '../../../shared/errors.ts';
import { type LinkTarget, type LogPosition, original, type StoredEvent } from '../../../shared/events.ts';
import { firstEvent, readSome } from '../read-some.ts';
import type { EventReader } from '../store.ts';

export function isUnreadable(error: unknown): boolean {
  return error instanceof RiffleError && ['UNKNOWN_STREAM', 'STREAM_DELETED', 'FORBIDDEN'].includes(error.code);
}

function ifReadable<Value>(work: Promise<Value>): Promise<Value | undefined> {
  return work.catch((error: unknown) => (isUnreadable(error) ? undefined : Promise.reject(error)));
}

/** The first event that a read gives, and nothing for a stream that does not exist. */
export async function eventFrom(
  reader: EventReader,
  request: { stream: string; from: 'start' | 'end' | bigint; backwards?: boolean },
  signal: AbortSignal,
): Promise<StoredEvent | undefined> {
  const [read] = await readSome(reader, { ...request, count: 1, resolveLinks: false }, signal);
  return read && original(read);
}

/** An event that its stream hides is still in `$all`, until a scavenge. */
export async function eventAt(
  reader: EventReader,
  { stream, revision, position }: LinkTarget & { position?: LogPosition },
  signal: AbortSignal,
): Promise<StoredEvent | undefined> {
  const inStream = await ifReadable(eventFrom(reader, { stream, from: revision }, signal));
  if (inStream?.revision === revision) return inStream;
  const inAll = position && (await ifReadable(firstEvent(reader, { from: position, resolveLinks: false }, signal)));
  return inAll?.event?.stream === stream && inAll.event.revision === revision ? inAll.event : undefined;
}
