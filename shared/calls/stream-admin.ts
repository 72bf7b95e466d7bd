import { z } from 'zod';
import type { Decoded } from '../decoding.ts';
import { id } from './fields.ts';

/** Each is a whole number. The server ignores all of a stream's metadata if one of these is out of range. */
export const METADATA_NUMBERS = ['$maxAge', '$maxCount', '$tb', '$cacheControl'] as const;
export type MetadataNumber = (typeof METADATA_NUMBERS)[number];

/** The members of `$acl`, each a role or a list of them. */
export const ACCESS_RIGHTS = ['$r', '$w', '$d', '$mr', '$mw'] as const;

/** The newest event of a metadata stream. A stream that never had metadata has neither `revision` nor `created`. */
export interface SavedMetadata {
  readonly revision?: bigint;
  readonly created?: number;
  /** An object, with no white space between tokens. */
  readonly json: string;
  /** What was there in place of an object. */
  readonly unusable?: Decoded;
}

const stream = z.object({ connectionId: id, stream: z.string().min(1) });

export const streamAdminCalls = {
  'stream.metadata': stream,
  /** Fails with what is wrong. Contacts no server. */
  'stream.checkMetadata': z.object({ json: z.string() }),
  'stream.previewMetadata': stream.extend({ before: z.string(), json: z.string() }),
  /** `revision` is that of the metadata that was edited. */
  'stream.setMetadata': stream.extend({ json: z.string(), revision: z.bigint().optional() }),
  'stream.delete': stream.extend({ how: z.enum(['soft', 'tombstone']) }),
};

export interface StreamAdminOutputs {
  'stream.metadata': SavedMetadata;
  /** A sentence for each way in which the change hides events. */
  'stream.previewMetadata': readonly string[];
  /** `current` is what the stream has now, in either case. */
  'stream.setMetadata': { readonly kind: 'saved' | 'conflict'; readonly current: SavedMetadata };
}
