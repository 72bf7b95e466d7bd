import { z } from 'zod';
import type { Decoded } from '../decoding.ts';
import type { StoredEvent } from '../events.ts';
import { type Relative, relationSchema } from '../related-events.ts';
import { id, index } from './fields.ts';

/** What an event's metadata says of its relatives, as it was written. */
export interface Kinship {
  /** One for each spelling that it has, `$correlationId` first. */
  readonly correlations: readonly string[];
  /** An event's id, or `revision@stream`. */
  readonly cause?: string;
  readonly trace?: string;
}

export interface DecodedEvent {
  readonly data: Decoded;
  readonly metadata: Decoded;
  readonly kinship: Kinship;
}

/** `reached` is the oldest revision that was read. */
export type PreviousEvent =
  | { readonly kind: 'found'; readonly event: StoredEvent; readonly decoded: DecodedEvent }
  | { readonly kind: 'none' | 'gaveUp'; readonly reached: bigint };

const stream = z.object({ connectionId: id, stream: z.string() });
const position = z.object({ commit: z.bigint(), prepare: z.bigint() });
const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

export const relatedCalls = {
  /** Contacts no server. */
  'event.decode': z.object({ isJson: z.boolean(), data: bytes, metadata: bytes }),
  /** Main asks for the path. */
  'event.saveBytes': z.object({ suggestedName: z.string(), bytes }),
  'event.read': stream.extend({ revision: z.bigint(), position: position.optional() }),
  /** Reads one stretch of the stream backwards. */
  'event.previous': stream.extend({ type: z.string(), before: z.bigint() }),
  /** Starts a look-up. */
  'related.start': z.object({ runId: id, connectionId: id, relation: relationSchema }),
  /** In the order of their finding, from the `start`th on. */
  'related.found': z.object({ runId: id, start: index }),
};

export interface RelatedOutputs {
  'event.decode': DecodedEvent;
  /** The path, unless the user cancelled. */
  'event.saveBytes': string | undefined;
  'event.read': StoredEvent;
  'event.previous': PreviousEvent;
  'related.found': readonly Relative[];
}
