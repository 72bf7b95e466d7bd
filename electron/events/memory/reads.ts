import { setImmediate as nextTurn } from 'node:timers/promises';
import type { ReadEvent } from '../../../shared/events.ts';
import type { Changes } from '../../system/changes.ts';
import { untilAborted } from '../../system/signals.ts';
import type { EventRead, EventSelection, SubscriptionMessage } from '../store.ts';
import { BATCH_EVENTS, Cursor } from './cursor.ts';
import { streamDeleted, unknownStream } from './refusal.ts';
import type { Streams } from './streams.ts';

function checkNotTombstoned(streams: Streams, stream: string | undefined): void {
  if (stream !== undefined && streams.isTombstoned(stream)) throw streamDeleted(stream);
}

export async function* read(streams: Streams, request: EventRead, signal: AbortSignal): AsyncGenerator<ReadEvent[]> {
  signal.throwIfAborted();
  const { stream, backwards } = request;
  checkNotTombstoned(streams, stream);
  if (stream !== undefined && (streams.addresses(stream).length === 0 || streams.isSoftDeleted(stream))) {
    throw unknownStream(stream);
  }
  // In a stream, "start" is revision 0 in either direction.
  const cursor =
    request.stream !== undefined && backwards
      ? new Cursor(streams, { ...request, from: request.from === 'start' ? 0n : request.from }, 'after')
      : new Cursor(streams, request, 'before');
  const direction = backwards ? -1 : 1;
  const end = backwards ? 0 : cursor.addresses.length;
  let wanted = request.count ?? Infinity;
  const hasMore = (): boolean => wanted > 0 && (end - cursor.index) * direction > 0;
  while (hasMore()) {
    const events = cursor.step(direction, end, wanted);
    wanted -= events.length;
    if (events.length > 0) yield events;
    if (hasMore()) await nextTurn();
    signal.throwIfAborted();
  }
}

export interface Following {
  readonly changes: Changes;
  /** How many events of a filtered `$all` are examined between two checkpoints. */
  readonly checkpointEvery: number;
}

/** History and live events come from one cursor, so there is no handover at which to lose or repeat any. */
export async function* subscribe(
  streams: Streams,
  request: EventSelection,
  { changes, checkpointEvery }: Following,
  signal: AbortSignal,
): AsyncGenerator<SubscriptionMessage> {
  signal.throwIfAborted();
  const cursor = new Cursor(streams, request, 'after');
  const filtered = request.stream === undefined && request.filter !== undefined;
  let checkpointed = cursor.index;
  function* checkpoint(): Generator<SubscriptionMessage> {
    const position = cursor.placeOf(cursor.index - 1);
    if (filtered && cursor.index > checkpointed && typeof position === 'object') yield { kind: 'checkpoint', position };
    checkpointed = cursor.index;
  }

  checkNotTombstoned(streams, request.stream);
  yield { kind: 'confirmed' };
  for (let live = false; ; ) {
    signal.throwIfAborted();
    checkNotTombstoned(streams, request.stream);
    const { length } = cursor.addresses;
    if (cursor.index < length) {
      // A server does not say that a consumer fell behind. It only says again that it has caught up.
      if (length - cursor.index > BATCH_EVENTS) live = false;
      const due = filtered ? checkpointed + checkpointEvery : Infinity;
      const events = cursor.step(1, Math.min(length, due), Infinity);
      if (events.length > 0) yield { kind: 'events', events };
      if (cursor.index >= due) yield* checkpoint();
      await nextTurn();
    } else if (live) {
      await nextChange(changes, signal);
    } else {
      live = true;
      yield* checkpoint();
      yield { kind: 'caughtUp' };
    }
  }
}

/** An abort wakes all who wait, which is harmless, and leaves no waiter behind. */
export async function nextChange(changes: Changes, signal: AbortSignal): Promise<void> {
  try {
    await untilAborted(changes.next(), signal);
  } finally {
    if (signal.aborted) changes.notify();
  }
}
