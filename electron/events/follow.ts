import { RiffleError } from '../../shared/errors.ts';
import { comparePositions, type LogPosition, original, type ReadEvent } from '../../shared/events.ts';
import { backoffMillis } from '../kafka/client/backoff.ts';
import { TransientError } from '../network/failures.ts';
import { pause } from '../system/signals.ts';
import { readSome } from './read-some.ts';
import type { EventRead, EventReader, EventSelection, SubscriptionMessage } from './store.ts';

/** `reconnecting` comes before each new try, and `confirmed` once one has worked. */
export type FollowMessage = SubscriptionMessage | { readonly kind: 'reconnecting'; readonly reason: string };

const READ_PATIENCE_MILLIS = 60_000;

/**
 * A subscription that outlasts drops, with no gap and no repeat. It ends only by throwing: when `signal` aborts, or at a
 * failure that will not pass. It would wait for a wrong address too, so the caller reaches the store first.
 */
export async function* follow(
  reader: EventReader,
  selection: EventSelection,
  signal: AbortSignal,
): AsyncGenerator<FollowMessage> {
  const outage = new Outage(Number.POSITIVE_INFINITY, signal);
  let rest = selection;
  for (;;) {
    let reason: string;
    try {
      // After a drop, "end" would be a later place.
      if (rest.from === 'end') rest = await pinEnd(reader, rest, signal);
      for await (const message of reader.subscribe(rest, signal)) {
        if (message.kind !== 'confirmed') outage.end();
        if (message.kind === 'events') {
          const events = after(rest, message.events);
          const last = events.at(-1);
          if (!last) continue;
          rest = movedTo(rest, last);
          yield { kind: 'events', events };
        } else if (message.kind !== 'checkpoint') yield message;
        else if (rest.stream === undefined && !isAfter(rest.from, message.position)) {
          rest = { ...rest, from: message.position };
          yield message;
        }
      }
      throw new RiffleError('INTERRUPTED', 'The server ended the subscription.');
    } catch (error) {
      reason = outage.endure(error).message;
    }
    yield { kind: 'reconnecting', reason };
    await outage.backOff();
  }
}

/**
 * A read that goes on after a drop, with no gap and no repeat, unless a minute passes without an event. `onWaiting` is
 * told why before each new try.
 */
export async function* readResuming(
  reader: EventReader,
  request: EventRead,
  signal: AbortSignal,
  onWaiting?: (reason: string) => void,
): AsyncGenerator<readonly ReadEvent[]> {
  const outage = new Outage(READ_PATIENCE_MILLIS, signal);
  let wanted = request.count ?? Number.POSITIVE_INFINITY;
  let last: ReadEvent | undefined;
  for (;;) {
    const rest = last ? restOfRead(request, last, wanted) : request;
    if (!rest) return;
    const repeatsOne = last !== undefined && rest.stream === undefined && !rest.backwards;
    try {
      for await (const batch of reader.read(rest, signal)) {
        const fresh = repeatsOne ? after(rest, batch) : batch;
        const events = fresh.length > wanted ? fresh.slice(0, wanted) : fresh;
        if (events.length === 0) continue;
        outage.end();
        wanted -= events.length;
        last = events.at(-1);
        yield events;
      }
      return;
    } catch (error) {
      const { message } = outage.endure(error);
      if (wanted === 0) return;
      onWaiting?.(message);
    }
    await outage.backOff();
  }
}

/** Decides whether a failure is worth another try, and when. */
class Outage {
  private since: number | undefined;
  private readonly patienceMillis: number;
  private readonly signal: AbortSignal;

  constructor(patienceMillis: number, signal: AbortSignal) {
    this.patienceMillis = patienceMillis;
    this.signal = signal;
  }

  end(): void {
    this.since = undefined;
  }

  /** Throws what is not to be waited out. */
  endure(error: unknown): RiffleError {
    this.signal.throwIfAborted();
    if (!(error instanceof RiffleError)) throw error;
    const mayPass = error.code === 'INTERRUPTED' || error.code === 'UNREACHABLE' || error instanceof TransientError;
    this.since ??= Date.now();
    if (!mayPass || Date.now() - this.since > this.patienceMillis) throw error;
    return error;
  }

  backOff(): Promise<void> {
    return pause(backoffMillis(Date.now() - (this.since ?? Date.now())), this.signal);
  }
}

/** Where nothing can be read yet, all that a subscription from the start finds is new. */
async function pinEnd(reader: EventReader, selection: EventSelection, signal: AbortSignal): Promise<EventSelection> {
  const { stream } = selection;
  const newest = { from: 'end', backwards: true, count: 1, resolveLinks: false } as const;
  const [last] = await readSome(reader, stream === undefined ? newest : { ...newest, stream }, signal);
  return last ? movedTo(selection, last) : { ...selection, from: 'start' };
}

function restOfRead(request: EventRead, last: ReadEvent, wanted: number): EventRead | undefined {
  const counting = (count: number): number | undefined => (request.count === undefined ? undefined : count);
  if (request.stream === undefined) {
    // No position can be computed, so forwards the last event is asked for again.
    return { ...request, from: positionOf(last), count: counting(request.backwards ? wanted : wanted + 1) };
  }
  const from = original(last).revision + (request.backwards ? -1n : 1n);
  return from < 0n ? undefined : { ...request, from, count: counting(wanted) };
}

function movedTo(selection: EventSelection, read: ReadEvent): EventSelection {
  return selection.stream === undefined
    ? { ...selection, from: positionOf(read) }
    : { ...selection, from: original(read).revision };
}

export function positionOf(read: ReadEvent): LogPosition {
  const { position } = original(read);
  if (!position) throw new RiffleError('KURRENT', 'The server sent an event of $all without its position.');
  return position;
}

/** Leaves out the events up to and including `from`. */
function after({ from }: EventSelection, events: readonly ReadEvent[]): readonly ReadEvent[] {
  if (typeof from === 'string') return events;
  const first = events.findIndex((read) =>
    typeof from === 'bigint' ? original(read).revision > from : isAfter(positionOf(read), from),
  );
  if (first < 0) return [];
  return first === 0 ? events : events.slice(first);
}

function isAfter(place: 'start' | 'end' | LogPosition, position: LogPosition): boolean {
  return typeof place !== 'string' && comparePositions(place, position) > 0;
}
