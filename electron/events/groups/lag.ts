import type { GroupLag, GroupState } from '../../../shared/calls/subscriptions.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { ALL, comparePositions, type LogPosition, original, type StoredEvent } from '../../../shared/events.ts';
import type { GroupInfo } from '../../../shared/subscription-groups.ts';
import { chunksOf } from '../../system/collections.ts';
import { readSome } from '../read-some.ts';
import type { EventRead, EventReader } from '../store.ts';

const GROUPS_AT_ONCE = 16;
const NONE: GroupLag = { kind: 'none' };

type Peek = (request: EventRead & { readonly count: number }) => Promise<StoredEvent[]>;

/** The checkpoint is written only every so many events, so it can stay behind a group that has nothing left. */
function hasNothingLeft({ status, consumers, inFlight, awaitingRetry, lastKnown, checkpoint }: GroupInfo): boolean {
  if (!/\bLive\b/.test(status) || inFlight > 0 || awaitingRetry > 0) return false;
  if (consumers.length > 0 || lastKnown === undefined) return true;
  return (
    typeof lastKnown === 'object' && typeof checkpoint === 'object' && comparePositions(lastKnown, checkpoint) <= 0
  );
}

async function streamLag(peek: Peek, stream: string, from: 'start' | bigint): Promise<GroupLag> {
  // A truncated stream starts later than the checkpoint would have it.
  const [first] = await peek({ stream, from, count: 1, resolveLinks: false });
  if (!first) return NONE;
  const [last = first] = await peek({ stream, from: 'end', backwards: true, count: 1, resolveLinks: false });
  return { kind: 'events', count: Number(last.revision - first.revision) + 1, since: first.created };
}

async function logLag(peek: Peek, from: 'start' | LogPosition, handled: LogPosition | undefined): Promise<GroupLag> {
  const first = (await peek({ from, count: 2, resolveLinks: false })).find(
    ({ position }) => !handled || !position || comparePositions(position, handled) > 0,
  );
  if (!first) return NONE;
  const [last = first] = await peek({ from: 'end', backwards: true, count: 1, resolveLinks: false });
  return { kind: 'time', millis: Math.max(0, last.created - first.created), since: first.created };
}

/** The stream's end is read, because `lastKnown` of a group that is behind is only the end of its read buffer. */
async function measure(peek: Peek, info: GroupInfo): Promise<GroupLag> {
  if (hasNothingLeft(info)) return NONE;
  const { stream, checkpoint, settings } = info;
  const from = typeof checkpoint === 'bigint' ? checkpoint + 1n : (checkpoint ?? settings.startFrom);
  if (from === 'end') return { kind: 'unknown', why: 'It started from the end, and has no checkpoint yet.' };
  if (typeof from === 'bigint' || (from === 'start' && stream !== ALL)) return streamLag(peek, stream, from);
  return logLag(peek, from, typeof checkpoint === 'object' ? checkpoint : undefined);
}

/** A group whose stream cannot be read is still listed. */
export async function withLag(reader: EventReader, info: GroupInfo, signal: AbortSignal): Promise<GroupState> {
  const peek: Peek = async (request) => (await readSome(reader, request, signal)).map(original);
  const lag = await measure(peek, info).catch((error: unknown): GroupLag => {
    if (!(error instanceof RiffleError) || !['FORBIDDEN', 'STREAM_DELETED', 'KURRENT'].includes(error.code))
      throw error;
    return { kind: 'unknown', why: error.message };
  });
  return { ...info, lag };
}

export async function eachWithLag(
  reader: EventReader,
  groups: readonly GroupInfo[],
  signal: AbortSignal,
): Promise<GroupState[]> {
  const measured: GroupState[] = [];
  for (const some of chunksOf(groups, GROUPS_AT_ONCE))
    measured.push(...(await Promise.all(some.map((info) => withLag(reader, info, signal)))));
  return measured;
}
