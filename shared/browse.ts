import { z } from 'zod';
import { type Decoded, type DecoderChoice, decodersSchema, type Side } from './decoding.ts';
import { readRangeSchema } from './range-schema.ts';

/** A part of a record. A path's steps are members' names and arrays' indexes; an empty one means the whole. */
export const recordFieldSchema = z.discriminatedUnion('in', [
  z.object({ in: z.enum(['key', 'value']), path: z.array(z.union([z.string(), z.number().int().nonnegative()])) }),
  /** The last header of that name. */
  z.object({ in: z.literal('header'), name: z.string() }),
]);
export type RecordField = z.infer<typeof recordFieldSchema>;

export const operandSchema = z.union([
  z.boolean(),
  z.string(),
  z.number(),
  z.object({ kind: z.enum(['number', 'json']), text: z.string() }),
  z.object({ kind: z.literal('bytes'), hex: z.string() }),
]);

/** `differs` is the opposite of `equals`, so it holds for null and missing too. `isNull` holds for both of those. */
const filterSchema = z.discriminatedUnion('test', [
  z.object({
    field: recordFieldSchema,
    test: z.enum(['equals', 'differs', 'contains', 'above', 'below']),
    operand: operandSchema,
  }),
  z.object({ field: recordFieldSchema, test: z.enum(['isNull', 'isNotNull']) }),
]);
export type RecordFilter = z.infer<typeof filterSchema>;

/** Looks in the decoded text. Plain JSON matches as it was written, and also without its escapes or white space. */
export const searchSchema = z.object({
  text: z.string(),
  regex: z.boolean(),
  matchCase: z.boolean(),
  within: z.array(z.enum(['key', 'value', 'headers'])).min(1),
});
export type RecordSearch = z.infer<typeof searchSchema>;

/** What is remembered for each topic. */
export const topicViewSchema = z.object({
  filters: z.array(filterSchema),
  columns: z.array(recordFieldSchema),
  decoders: decodersSchema,
});
export type TopicView = z.infer<typeof topicViewSchema>;

export const browseRequestSchema = topicViewSchema.extend({
  topic: z.string(),
  range: readRangeSchema,
  search: searchSchema.optional(),
  uncommitted: z.boolean().optional(),
  /** A read estimated above this fails with LARGE_READ, so that the user can be asked. */
  askAboveBytes: z.number().positive().optional(),
});
export type BrowseRequest = z.infer<typeof browseRequestSchema>;

/** Offsets are text, as they have 64 bits. */
export interface PartitionProgress {
  readonly partition: number;
  readonly start: string;
  /** The next offset to be looked at. */
  readonly position: string;
  /** Exclusive, and fixed when the read began. */
  readonly end: string;
  readonly matched: number;
  /** The oldest record that the partition retains. */
  readonly oldest?: { readonly offset: string; readonly time?: number };
  /** Offsets that an open transaction keeps from a committed read. `to` is exclusive. */
  readonly heldBack?: { readonly from: string; readonly to: string };
  /** Why it cannot be read just now. The other partitions go on. */
  readonly problem?: string;
}

export interface BrowseStatus {
  readonly partitions: readonly PartitionProgress[];
  readonly paused: boolean;
  /** What `auto` stands for in this topic. */
  readonly guessed?: Readonly<Record<Side, DecoderChoice['kind']>>;
}

export interface Payload extends Decoded {
  readonly bytes: Uint8Array | null;
}

/** One record, whole. */
export interface RecordDetail {
  readonly partition: number;
  readonly offset: string;
  readonly timestamp: number | null;
  readonly key: Payload;
  readonly value: Payload;
  readonly headers: readonly (readonly [name: string, value: Uint8Array | null])[];
  readonly aborted: boolean;
  /** Its transaction has not ended, and may yet be aborted. */
  readonly openTransaction?: true;
}

/** Counts of offsets, which compaction and transaction markers make an upper bound on records. */
export interface Volume {
  /** One more than the counts: bucket i runs from `edges[i]` up to `edges[i + 1]`. Empty for an empty topic. */
  readonly edges: readonly number[];
  readonly counts: readonly number[];
}
