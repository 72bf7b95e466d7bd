import type { ExpectedState, LogPosition, NewEvent, ReadEvent } from '../../shared/events.ts';
import type { GroupInfo, GroupName, GroupSettings, Verdict } from '../../shared/subscription-groups.ts';

/** Applies to `$all` only. The store tests it, so a read that matches little may be silent for long. */
export type EventFilter = { readonly on: 'stream' | 'type' } & (
  | { readonly prefixes: readonly string[] }
  | { readonly regex: string }
);

interface InStream {
  readonly stream: string;
  readonly from: 'start' | 'end' | bigint;
}

interface InAll {
  readonly stream?: undefined;
  readonly from: 'start' | 'end' | LogPosition;
  readonly filter?: EventFilter;
}

export type EventSelection = (InStream | InAll) & { readonly resolveLinks: boolean };

/** `from` is inclusive, except backwards in `$all`. */
export type EventRead = EventSelection & { readonly backwards?: boolean; readonly count?: number };

export type SubscriptionMessage =
  | { readonly kind: 'confirmed' }
  | { readonly kind: 'events'; readonly events: readonly ReadEvent[] }
  /** Of a filtered `$all`: every match up to here has been delivered. */
  | { readonly kind: 'checkpoint'; readonly position: LogPosition }
  /** May come more than once. */
  | { readonly kind: 'caughtUp' }
  | { readonly kind: 'fellBehind' };

/** `actual` is absent where there is no stream. */
export interface Conflict {
  readonly kind: 'conflict';
  readonly actual: bigint | undefined;
}

/** `revision` is that of the batch's last event. A repeat that wrote nothing looks the same. */
export type AppendOutcome =
  { readonly kind: 'appended'; readonly revision: bigint; readonly position: LogPosition | undefined } | Conflict;

/**
 * All that a run needs of a store. Events come in batches, and a reader that does not ask for the next holds the
 * store back. Leaving the loop or aborting `signal` ends the call. Failures are RiffleErrors: UNKNOWN_STREAM (also if
 * soft-deleted), STREAM_DELETED, FORBIDDEN, AUTHENTICATION, TLS; UNREACHABLE and INTERRUPTED, which are worth another
 * try; and KURRENT for the rest. Whatever arrived before a failure is delivered first.
 */
export interface EventReader {
  read(request: EventRead, signal: AbortSignal): AsyncIterable<readonly ReadEvent[]>;
  /** `from` is exclusive, and a stream that does not exist is waited for. It may end at any time, and does not resume. */
  subscribe(request: EventSelection, signal: AbortSignal): AsyncIterable<SubscriptionMessage>;
}

export interface Delivery {
  readonly read: ReadEvent;
  readonly retryCount: number;
}

/** Lasts until the signal that opened it aborts. What it has not settled by then goes to other consumers. */
export interface GroupConsumer {
  readonly deliveries: AsyncIterable<Delivery>;
  /** Takes the ids of the `original` events. The store gives no answer. */
  settle(ids: readonly string[], verdict: Verdict, reason?: string): void;
}

/** Persistent subscriptions. One that does not exist is an UNKNOWN_GROUP. */
export interface SubscriptionGroups {
  list(signal: AbortSignal): Promise<readonly GroupInfo[]>;
  info(name: GroupName, signal: AbortSignal): Promise<GroupInfo>;
  create(name: GroupName, settings: GroupSettings, filter: EventFilter | undefined, signal: AbortSignal): Promise<void>;
  /** Drops the group's consumers, as `delete` does. */
  update(name: GroupName, settings: GroupSettings, signal: AbortSignal): Promise<void>;
  delete(name: GroupName, signal: AbortSignal): Promise<void>;
  /** `stopAt` is an exclusive revision of the parked stream. */
  replayParked(name: GroupName, stopAt: bigint | undefined, signal: AbortSignal): Promise<void>;
  /** Resolves once the store has confirmed. */
  consume(name: GroupName, bufferSize: number, signal: AbortSignal): Promise<GroupConsumer>;
}

/** A KurrentDB server, or the Sandbox's store. Whether writes are allowed is for the caller to say. */
export interface EventStore extends EventReader {
  readonly groups: SubscriptionGroups;
  /** All the events, or none. */
  append(
    stream: string,
    events: readonly NewEvent[],
    expected: ExpectedState,
    signal: AbortSignal,
  ): Promise<AppendOutcome>;
  delete(
    stream: string,
    how: 'soft' | 'tombstone',
    expected: ExpectedState,
    signal: AbortSignal,
  ): Promise<{ readonly kind: 'deleted'; readonly position: LogPosition | undefined } | Conflict>;
  close(): Promise<void>;
}
