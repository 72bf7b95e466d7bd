import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import { id, index } from './fields.ts';

/** A stream must meet every part that is given. */
export const streamQuerySchema = z.object({
  /** Words that its name has, in any order and case. */
  name: z.string().optional(),
  category: z.string().optional(),
  /** It has had an event of this type. */
  type: z.string().optional(),
  /** Counted back from when the look-up began. */
  changedWithinMs: z.number().positive().optional(),
  /** Those that start with `$` count too, as they do when `name` starts with one. */
  system: z.boolean().optional(),
});
export type StreamQuery = z.infer<typeof streamQuerySchema>;

export const STREAMS_PER_CALL = 300;

export const streamCalls = {
  /** Starts the look-up that gathers streams. One serves any number of queries. */
  'streams.find': z.object({ runId: id, connectionId: id }),
  'streams.found': z.object({ runId: id, query: streamQuerySchema, start: index, count: index.max(STREAMS_PER_CALL) }),
  'streams.check': z.object({ connectionId: id, streams: z.array(z.string()).max(STREAMS_PER_CALL) }),
  /** A glance at the end of `$all`, for the sidebar. */
  'streams.recent': z.object({ connectionId: id }),
};

export interface LastEvent {
  /** A tombstone has none. */
  readonly revision?: bigint;
  readonly type: string;
  readonly created: number;
}

export interface FoundStream {
  readonly name: string;
  /** Absent where only a projection has named the stream. */
  readonly last?: LastEvent;
}

/** A system projection's stream, read for the names that lie beyond the scan. */
export interface IndexRead {
  readonly stream: string;
  /** `absent` also where it may not be read. */
  readonly state: 'reading' | 'partial' | 'whole' | 'absent';
  readonly error?: ErrorInfo;
}

export interface FoundStreams {
  /** When the look-up began. It knows of no later event. */
  readonly asOf: number;
  readonly total: number;
  readonly start: number;
  /** Those that the scan has met, the last changed first, and then those that only a projection names. */
  readonly streams: readonly FoundStream[];
  /** How many of `total` are of the second sort. */
  readonly fromIndexes: number;
  readonly indexes: readonly IndexRead[];
  /** The commonest so far, as suggestions. */
  readonly categories: readonly string[];
  readonly types: readonly string[];
}

/** What reading a stream gives now. `gone` is soft-deleted, or with every event expired, or never written. */
export type StreamState =
  { readonly kind: 'readable'; readonly last: LastEvent } | { readonly kind: 'gone' | 'tombstoned' | 'forbidden' };

export interface StreamOutputs {
  'streams.found': FoundStreams;
  /** In the order asked. */
  'streams.check': readonly StreamState[];
  /** Nothing for a user who may not read `$all`. */
  'streams.recent': readonly string[] | undefined;
}
