import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import type { ReadEvent } from '../events.ts';
import type { GroupInfo } from '../subscription-groups.ts';
import { id, index } from './fields.ts';

/** The server keeps each number of a group's settings in 32 bits. */
export const MAX_SETTING = 2 ** 31 - 1;

const amount = index.max(MAX_SETTING);
const place = z.bigint().nonnegative();
/** As digits, since the window keys what it polls by the JSON of its input. */
const revision = z.string().regex(/^\d{1,20}$/);

const settings = z.object({
  startFrom: z.union([z.enum(['start', 'end']), place, z.object({ commit: place, prepare: place })]),
  resolveLinks: z.boolean(),
  extraStatistics: z.boolean(),
  messageTimeoutMs: amount,
  maxRetryCount: amount,
  checkpointAfterMs: amount,
  checkpointLowerBound: amount,
  checkpointUpperBound: amount,
  liveBufferSize: amount,
  historyBufferSize: amount,
  readBatchSize: amount,
  maxSubscribers: amount,
  strategy: z.string().min(1),
});

const filterOn = z.object({ on: z.enum(['stream', 'type']) });
const filter = z.union([
  filterOn.extend({ prefixes: z.array(z.string().min(1)).min(1) }),
  filterOn.extend({ regex: z.string().min(1) }),
]);
export type GroupFilter = z.infer<typeof filter>;

const group = z.object({ connectionId: id, stream: z.string().min(1), group: z.string().min(1) });
const consumer = z.object({ consumerId: id });

export const subscriptionCalls = {
  /** With `lag`, it reads both ends of what each group has left. */
  'subscriptions.list': z.object({ connectionId: id, stream: z.string().optional(), lag: z.boolean() }),
  'subscription.describe': group,
  'subscription.create': group.extend({ settings, filter: filter.optional() }),
  /** Every other setting is sent as the server has it at that moment. */
  'subscription.update': group.extend({ changes: settings.partial() }),
  'subscription.delete': group,
  /** Revisions here are those of the group's parked stream. */
  'parked.page': group.extend({ from: revision }),
  'parked.event': group.extend({ revision }),
  'parked.replay': group.extend({ through: revision.optional() }),
  /** Returns once the server has confirmed. The window makes up the id, so it can stop a start that hangs. */
  'consumer.start': group.extend({ consumerId: id, bufferSize: index.min(1) }),
  'consumer.stop': consumer,
  'consumer.held': consumer,
  'consumer.event': consumer.extend({ eventId: id }),
  'consumer.settle': consumer.extend({ eventIds: z.array(id), verdict: z.enum(['ack', 'retry', 'park', 'skip']) }),
};

/** Measured from the checkpoint, which trails what consumers have handled: all but `none` are upper bounds. */
export type GroupLag =
  | { readonly kind: 'none' }
  /** `since` is when the first event past the checkpoint was written. */
  | { readonly kind: 'events'; readonly count: number; readonly since: number }
  /** Of `$all`: from that event to the log's newest. */
  | { readonly kind: 'time'; readonly millis: number; readonly since: number }
  | { readonly kind: 'unknown'; readonly why: string };

export interface GroupState extends GroupInfo {
  readonly lag?: GroupLag;
}

/** Enough of an event for a row. A dead link gives the place that it points to, and no type. */
export interface EventLine {
  readonly stream: string;
  readonly revision: bigint;
  readonly type: string | undefined;
  readonly preview: string;
}

export interface ParkedEvent extends EventLine {
  readonly parkedRevision: bigint;
  readonly parkedAt: number;
  readonly reason: string | undefined;
}

export interface HeldEvent extends EventLine {
  readonly id: string;
  readonly retryCount: number;
  /** If it is retried or times out, the server parks it. */
  readonly lastTry: boolean;
  /** Epoch milliseconds, counted from its arrival. Absent where the group has no timeout. */
  readonly timesOutAt: number | undefined;
}

export interface SubscriptionOutputs {
  'subscriptions.list': readonly GroupState[];
  'subscription.describe': GroupState;
  'parked.page': { readonly events: readonly ParkedEvent[]; readonly next: bigint | undefined };
  'parked.event': ReadEvent | undefined;
  'consumer.held': readonly HeldEvent[];
  'consumer.event': ReadEvent | undefined;
  /** How many were settled: one that has timed out is no longer this consumer's to settle. */
  'consumer.settle': number;
}

export interface SubscriptionEvents {
  /** Coalesced. */
  'consumer.changed': { consumerId: string };
  /** For any cause but `consumer.stop`. */
  'consumer.ended': { consumerId: string; error: ErrorInfo };
}
