import type { ParkedEvent, SubscriptionOutputs } from '../../../shared/calls/subscriptions.ts';
import { unlessRefused } from '../../../shared/errors.ts';
import { original, type ReadEvent } from '../../../shared/events.ts';
import { type GroupName, parkedStream } from '../../../shared/subscription-groups.ts';
import { parseValue, textOf } from '../../serdes/json/tree.ts';
import { readSome } from '../read-some.ts';
import type { EventReader } from '../store.ts';
import { eventLine } from './event-line.ts';

const PAGE_SIZE = 100;
/** The server puts this before a consumer's own words, where it would fill the column. */
const PREAMBLE = /^Client explicitly NAK'ed message\. Client Reason:\s*/;

function describeParked(read: ReadEvent): ParkedEvent {
  const { revision, created, metadata } = original(read);
  const reason = textOf(
    unlessRefused(() => parseValue(new TextDecoder().decode(metadata))),
    'reason',
  );
  return { ...eventLine(read), parkedRevision: revision, parkedAt: created, reason: reason?.replace(PREAMBLE, '') };
}

/** Oldest first, which is the order of a replay. */
export async function parkedPage(
  reader: EventReader,
  name: GroupName,
  from: bigint,
  signal: AbortSignal,
): Promise<SubscriptionOutputs['parked.page']> {
  const request = { stream: parkedStream(name), from, count: PAGE_SIZE + 1, resolveLinks: true };
  const events = (await readSome(reader, request, signal)).map(describeParked);
  return { events: events.slice(0, PAGE_SIZE), next: events[PAGE_SIZE]?.parkedRevision };
}

/** Nothing, once it has been replayed. */
export async function parkedEvent(
  reader: EventReader,
  name: GroupName,
  revision: bigint,
  signal: AbortSignal,
): Promise<ReadEvent | undefined> {
  const request = { stream: parkedStream(name), from: revision, count: 1, resolveLinks: true };
  return (await readSome(reader, request, signal)).find((read) => original(read).revision === revision);
}
