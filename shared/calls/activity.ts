import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';

/** The names that KurrentDB's own clients use, then Riffle's. */
export const ATTRIBUTES = {
  system: 'db.system',
  operation: 'db.operation',
  stream: 'db.kurrentdb.stream',
  subscription: 'db.kurrentdb.subscription.id',
  eventId: 'db.kurrentdb.event.id',
  eventType: 'db.kurrentdb.event.type',
  connection: 'riffle.connection',
  count: 'riffle.events.count',
  untraced: 'riffle.events.untraced',
  expected: 'riffle.append.expected',
  revision: 'riffle.event.revision',
  retries: 'riffle.event.retry_count',
  subscriptionKind: 'riffle.subscription.kind',
  subscriptionState: 'riffle.subscription.state',
} as const;

export const TRACING_BOUNDS = {
  /** For each subscription. The events past that are only counted. */
  eventSpansPerSecond: 20,
  /** Of received events, and as many again of all other spans. */
  kept: 1000,
  listed: 500,
} as const;

export interface ActivitySpan {
  readonly connectionId: string;
  readonly name: string;
  readonly traceId: string;
  readonly spanId: string;
  readonly parentSpanId: string | undefined;
  /** Epoch milliseconds. */
  readonly startedAt: number;
  readonly durationMs: number;
  readonly attributes: Readonly<Record<string, string>>;
  readonly error: string | undefined;
}

export interface ExportStatus {
  /** Empty where nothing is exported. */
  readonly address: string;
  readonly exported: number;
  readonly lost: number;
  /** Why the latest export failed. */
  readonly error?: ErrorInfo;
}

export interface Activity {
  /** The newest matches, newest first. */
  readonly spans: readonly ActivitySpan[];
  readonly matched: number;
  /** Received events that got no span. */
  readonly untraced: number;
  readonly export: ExportStatus;
}

export const activityCalls = {
  'activity.list': z.object({ filter: z.string(), errorsOnly: z.boolean() }),
  'activity.clear': z.object({}),
  /** An empty address ends exporting. */
  'activity.exportTo': z.object({ address: z.string().max(2000) }),
};

export interface ActivityOutputs {
  'activity.list': Activity;
}

export interface ActivityEvents {
  /** Coalesced: a few a second at most. */
  'activity.changed': { exportFailing: boolean };
}
