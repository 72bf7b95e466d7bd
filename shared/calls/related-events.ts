import { z } from 'zod';
import type { Decoded } from '../decoding.ts';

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

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

export const relatedCalls = {
  /** Contacts no server. */
  'event.decode': z.object({ isJson: z.boolean(), data: bytes, metadata: bytes }),
  /** Main asks for the path. */
  'event.saveBytes': z.object({ suggestedName: z.string(), bytes }),
};

export interface RelatedOutputs {
  'event.decode': DecodedEvent;
  /** The path, unless the user cancelled. */
  'event.saveBytes': string | undefined;
}
