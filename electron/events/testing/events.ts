import { randomUUID } from 'node:crypto';
import { expect, onTestFinished } from 'vitest';
import { type NewEvent, original, type ReadEvent } from '../../../shared/events.ts';
import type { EventRead, EventReader, SubscriptionMessage } from '../store.ts';

export const NEVER = new AbortController().signal;

/** Aborts when the test ends, if not before. */
export function testController() {
  const controller = new AbortController();
  onTestFinished(() => controller.abort());
  return controller;
}

export function newEvent(type = 'Noted', data = '{}', metadata = ''): NewEvent {
  return { id: randomUUID(), type, isJson: true, data: Buffer.from(data), metadata: Buffer.from(metadata) };
}

export function newEvents(count: number, type?: string) {
  return Array.from({ length: count }, (_, n) => newEvent(type, `{"n":${n}}`));
}

export function newLink(target: string): NewEvent {
  return { ...newEvent('$>', target), isJson: false };
}

export function textOf(bytes: Uint8Array) {
  return Buffer.from(bytes).toString();
}

/** By default forwards from the start, with links as they are. */
export async function readEvents(reader: EventReader, request: Partial<EventRead>) {
  const events: ReadEvent[] = [];
  for await (const batch of reader.read({ from: 'start', resolveLinks: false, ...request } as EventRead, NEVER)) {
    events.push(...batch);
  }
  return events;
}

export function revisionsOf(events: readonly ReadEvent[]) {
  return events.map((read) => Number(original(read).revision));
}

export function idsOf(events: readonly (ReadEvent | NewEvent)[]) {
  return events.map((event) => ('id' in event ? event : original(event)).id);
}

/** Gathers what arrives, in the background. */
export function gather<Item>(source: AsyncIterable<Item>) {
  const gathered = {
    items: [] as Item[],
    error: undefined as unknown,
    until: (holds: () => unknown) => expect.poll(holds, { interval: 5, timeout: 15_000 }).toBeTruthy(),
  };
  void (async () => {
    for await (const item of source) gathered.items.push(item);
  })().catch((error) => {
    gathered.error = error;
  });
  return gathered;
}

export function eventsIn(messages: readonly SubscriptionMessage[]) {
  return messages.flatMap((message) => (message.kind === 'events' ? message.events : []));
}
