import type { ReadEvent, StoredEvent } from '../../shared/events.ts';
import type { EventRead, EventReader, EventSelection, SubscriptionMessage } from '../events/store.ts';
import { asBuffer } from '../sources/packed-records.ts';
import { untilAborted } from '../system/signals.ts';

/** Main's one store of the Sandbox, which is made when it is first asked for. */
export type SandboxEvents = () => Promise<EventReader>;

type EventCall =
  | { readonly kind: 'read'; readonly request: EventRead }
  | { readonly kind: 'subscribe'; readonly request: EventSelection };

/** How a run's process reads that store: it pulls one message at a time, so nothing queues up in main. */
export interface EventCalls {
  openEvents(call: EventCall): Promise<number>;
  /** Nothing, once the call has ended. */
  nextEvents(id: number): Promise<SubscriptionMessage | undefined>;
  closeEvents(id: number): Promise<void>;
}

/** A view travels with the whole of its buffer, so the bytes of a batch move to one that holds nothing else. */
function compacted(events: readonly ReadEvent[]): ReadEvent[] {
  const sizeOf = (event?: StoredEvent): number => (event ? event.data.length + event.metadata.length : 0);
  const bytes = new Uint8Array(events.reduce((size, { event, link }) => size + sizeOf(event) + sizeOf(link), 0));
  let at = 0;
  function move(part: Uint8Array): Uint8Array {
    bytes.set(part, at);
    at += part.length;
    return bytes.subarray(at - part.length, at);
  }
  return withBytes(events, move);
}

function withBytes(events: readonly ReadEvent[], change: (bytes: Uint8Array) => Uint8Array): ReadEvent[] {
  const changed = (event: StoredEvent): StoredEvent => ({
    ...event,
    data: change(event.data),
    metadata: change(event.metadata),
  });
  return events.map((read) => {
    if (!read.event) return { link: changed(read.link) };
    return read.link ? { event: changed(read.event), link: changed(read.link) } : { event: changed(read.event) };
  });
}

async function* messagesOf(
  reader: EventReader,
  { kind, request }: EventCall,
  signal: AbortSignal,
): AsyncGenerator<SubscriptionMessage, undefined> {
  if (kind === 'subscribe') yield* reader.subscribe(request, signal);
  else for await (const events of reader.read(request, signal)) yield { kind: 'events', events };
}

/** Main's end. Whatever a process leaves open is closed when `ended` aborts. */
export function serveEvents(sandbox: SandboxEvents, ended: AbortSignal): EventCalls {
  const open = new Map<number, { messages: ReturnType<typeof messagesOf>; closing: AbortController }>();
  let opened = 0;

  async function closeEvents(id: number): Promise<void> {
    const call = open.get(id);
    open.delete(id);
    call?.closing.abort();
    await call?.messages.return(undefined);
  }
  ended.addEventListener('abort', () => void Promise.allSettled([...open.keys()].map(closeEvents)));

  return {
    async openEvents(call) {
      const reader = await sandbox();
      ended.throwIfAborted();
      const closing = new AbortController();
      open.set(opened, { messages: messagesOf(reader, call, closing.signal), closing });
      return opened++;
    },
    async nextEvents(id) {
      const message = (await open.get(id)?.messages.next())?.value;
      return message?.kind === 'events' ? { kind: 'events', events: compacted(message.events) } : message;
    },
    closeEvents,
  };
}

/** A run's end. */
export function relayedReader(main: EventCalls): EventReader {
  async function* pull(call: EventCall, signal: AbortSignal): AsyncGenerator<SubscriptionMessage> {
    signal.throwIfAborted();
    const id = await main.openEvents(call);
    try {
      for (;;) {
        const message = await untilAborted(main.nextEvents(id), signal);
        if (!message) return;
        yield message.kind === 'events' ? { kind: 'events', events: withBytes(message.events, asBuffer) } : message;
      }
    } finally {
      void Promise.allSettled([main.closeEvents(id)]);
    }
  }
  return {
    async *read(request, signal) {
      for await (const message of pull({ kind: 'read', request }, signal)) {
        if (message.kind === 'events') yield message.events;
      }
    },
    subscribe: (request, signal) => pull({ kind: 'subscribe', request }, signal),
  };
}
