import type { DecodedEvent } from '../../../shared/calls/related-events.ts';
import type { Cell } from '../../../shared/cell.ts';
import type { ReadEvent, StoredEvent } from '../../../shared/events.ts';
import { type Item, type Part, type Subject, timeItem } from '../inspector/subject.ts';

/** A dead link has only itself to show. */
export function shownEvent(read: ReadEvent): StoredEvent {
  return read.event === undefined ? read.link : read.event;
}

function exact(number: bigint): Cell {
  return { kind: 'number', text: String(number) };
}

function placeItems({ stream, revision, position, id }: StoredEvent): Item[] {
  const items: Item[] = [
    { name: 'Stream', cell: stream },
    { name: 'Revision', cell: exact(revision) },
  ];
  if (position) {
    const note = position.prepare === position.commit ? undefined : `Prepared at ${position.prepare}`;
    items.push({ name: 'Position', cell: exact(position.commit), note });
  }
  return [...items, { name: 'Id', cell: id }];
}

export function payloadParts(event: StoredEvent, { data, metadata }: DecodedEvent): Part[] {
  return [
    { title: 'Data', kind: 'payload', side: 'data', payload: { ...data, bytes: event.data } },
    { title: 'Metadata', kind: 'payload', side: 'metadata', payload: { ...metadata, bytes: event.metadata } },
  ];
}

export function eventSubject(read: ReadEvent, decoded: DecodedEvent): Subject {
  const event = shownEvent(read);
  const facts = [{ name: 'Type', cell: event.type }, ...placeItems(event), timeItem('Created', event.created)];
  const link: Part[] = read.event && read.link ? [{ title: 'Link', kind: 'facts', items: placeItems(read.link) }] : [];
  return {
    name: `${event.stream}, revision ${event.revision}`,
    parts: [{ title: 'Event', kind: 'facts', items: facts }, ...link, ...payloadParts(event, decoded)],
  };
}
