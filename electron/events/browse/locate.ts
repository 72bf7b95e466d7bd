import { cellText } from '../../../shared/cell.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { ALL, MAX_REVISION, metadataStream } from '../../../shared/events.ts';
import {
  comparePlaces,
  describePlace,
  loadPlace,
  type Place,
  type StreamStatus,
  type StreamView,
} from '../../../shared/stream-view.ts';
import { cellAt } from '../../browse/fields.ts';
import { decodePayload } from '../payload.ts';
import { firstEvent } from '../read-some.ts';
import { findTime } from '../seek-time.ts';
import type { EventReader } from '../store.ts';
import { placeOf, selectionOf } from './places.ts';

/** Where a view's two sides part. */
export type Origin =
  | { readonly kind: 'start' }
  /** The event here is the newer side's first. */
  | { readonly kind: 'at'; readonly place: Place }
  /** The event here is the older side's first, if the view has that side. */
  | { readonly kind: 'after'; readonly place: Place; readonly hasOlder: boolean; readonly notice?: string };

/** The last event's place, whatever the view's filter. */
export async function findHead(reader: EventReader, view: StreamView, signal: AbortSignal): Promise<Place | undefined> {
  const unfiltered = selectionOf({ ...view, filter: undefined, system: true }, 'end');
  const last = await firstEvent(reader, { ...unfiltered, backwards: true, resolveLinks: false }, signal);
  return last && placeOf(view, last);
}

/** A read says the same of both. A user who may not read the metadata is told that the stream is missing. */
export async function explainAbsence(
  reader: EventReader,
  stream: string,
  signal: AbortSignal,
): Promise<StreamStatus['absence']> {
  const request = { stream: metadataStream(stream), from: 'end', backwards: true, resolveLinks: false } as const;
  const last = await firstEvent(reader, request, signal).catch((error: unknown) => {
    if (!(error instanceof RiffleError)) throw error;
  });
  const truncatedBefore = last?.event && cellAt(decodePayload(last.event.data).cell, ['$tb']);
  return truncatedBefore && cellText(truncatedBefore) === String(MAX_REVISION) ? 'softDeleted' : 'missing';
}

export async function findOrigin(
  reader: EventReader,
  { stream, start }: StreamView,
  head: Place | undefined,
  signal: AbortSignal,
  onProgress: (fraction: number) => void,
): Promise<Origin> {
  if (start.kind === 'after') return { kind: 'after', place: loadPlace(start.place), hasOlder: false };
  if (head === undefined || start.kind === 'start') return { kind: 'start' };
  const end = { kind: 'after', place: head, hasOlder: start.kind !== 'now' } as const;
  if (start.kind === 'time') {
    const place = await findTime(reader, stream, start.time, signal, onProgress);
    return place === undefined
      ? { ...end, notice: 'No event is that recent. These are the newest.' }
      : { kind: 'at', place };
  }
  if (start.kind !== 'at') return end;
  const place = loadPlace(start.place);
  if (comparePlaces(place, head) <= 0) return { kind: 'at', place };
  const subject = stream === ALL ? 'The log' : 'The stream';
  return { ...end, notice: `${subject} ends at ${describePlace(head)}, before ${describePlace(place)}.` };
}
