import { z } from 'zod';
import { id, index } from './calls/fields.ts';
import { type DecoderChoice, decoderSchema, type Side } from './decoding.ts';
import type { ErrorInfo } from './errors.ts';

export const SIDES = ['key', 'value'] as const;
export const SIDE_LABELS: Readonly<Record<Side, string>> = { key: 'Key', value: 'Value' };

const bytes = z.custom<Uint8Array>((value) => value instanceof Uint8Array);

const [, schemaFileSchema] = decoderSchema.options;

/** How text becomes a key's or a value's bytes. `message` is a Protobuf message's full name, by default the first. */
export const encodingSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.enum(['json', 'text', 'int32', 'int64', 'float', 'double', 'uuid', 'uuidBytes', 'hex', 'jsonInString']),
  }),
  z.object({ kind: z.literal('connect'), schema: z.string() }),
  z.object({
    kind: z.literal('registry'),
    subject: z.string(),
    version: z.union([index, z.literal('latest')]),
    message: z.string().optional(),
    framing: z.enum(['prefix', 'header']),
  }),
  schemaFileSchema,
]);
export type Encoding = z.infer<typeof encodingSchema>;

/** What writes a side as `decoder` reads it. */
export function defaultEncoding(topic: string, side: Side, decoder: DecoderChoice = { kind: 'auto' }): Encoding {
  if (decoder.kind === 'file') return decoder;
  const { kind } = decoder;
  if (kind === 'auto') return { kind: side === 'key' ? 'text' : 'json' };
  if (kind === 'registry') return { kind, subject: `${topic}-${side}`, version: 'latest', framing: 'prefix' };
  if (kind === 'uuid') return { kind: 'uuidBytes' };
  return kind === 'connect' ? { kind, schema: '' } : { kind };
}

const headersSchema = z.array(z.tuple([z.string(), bytes.nullable()]).readonly()).readonly();

const payloadSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('bytes'), bytes: bytes.nullable() }),
  z.object({ kind: z.literal('typed'), text: z.string(), encoding: encodingSchema }),
  /** Takes the schema and the framing of the record that was edited, which had these bytes and headers. */
  z.object({
    kind: z.literal('edited'),
    text: z.string(),
    bytes,
    headers: headersSchema,
    file: schemaFileSchema.optional(),
    /** It was read by `file`, and has no schema id. */
    bare: z.boolean().optional(),
  }),
]);
export type PayloadDraft = z.infer<typeof payloadSchema>;

const topicPlaceSchema = z.object({ connectionId: id, topic: z.string() });
export type TopicPlace = z.infer<typeof topicPlaceSchema>;

/** Where records were read. `plain` are the sides that the user has said to hold no schema ids, by choosing a decoder. */
export const originSchema = topicPlaceSchema.extend({ plain: z.array(z.enum(SIDES)) });
export type Origin = z.infer<typeof originSchema>;

export const recordDraftSchema = topicPlaceSchema.extend({
  key: payloadSchema,
  value: payloadSchema,
  headers: z.array(z.object({ name: z.string(), format: z.enum(['text', 'hex', 'null']), text: z.string() })),
  /** By the key where absent. */
  partition: index.optional(),
  /** The time of writing where absent. */
  timestamp: index.optional(),
  origin: originSchema.optional(),
});
export type RecordDraft = z.infer<typeof recordDraftSchema>;
export type HeaderDraft = RecordDraft['headers'][number];

export interface Position {
  readonly partition: number;
  readonly offset: string;
}

/** How a file's lines are read. Without an encoding, a key or value is written as its line says. */
export const fileReadingSchema = z.object({
  lines: z.enum(['values', 'records']),
  key: encodingSchema.optional(),
  value: encodingSchema.optional(),
});
export type FileReading = z.infer<typeof fileReadingSchema>;

/** A set of records that is fixed, ready to be sent. */
export interface SetSummary {
  readonly count: number;
  readonly bytes: number;
  /** Left out, as their transactions were aborted, or may yet be. */
  readonly aborted: number;
  /** The search that found them had not reached its end, or follows new records. */
  readonly unfinished?: 'searching' | 'live';
  /** That search began after the oldest records that the topic has. */
  readonly partial?: boolean;
  /** Of the records that have a partition, ascending. */
  readonly partitions: readonly { readonly partition: number; readonly count: number }[];
  /** Of the records that have a timestamp. */
  readonly times?: { readonly earliest: number; readonly latest: number };
  readonly headerNames: readonly string[];
  /** The first few, cut short. */
  readonly samples: readonly { readonly place: string; readonly key: string | null; readonly value: string | null }[];
}

export const resendPlanSchema = topicPlaceSchema.extend({
  partitions: z.union([z.enum(['keep', 'key']), index]),
  timestamps: z.enum(['keep', 'now']),
  dropHeaders: z.array(z.string()),
  recordsPerSecond: index.min(1).optional(),
});
export type ResendPlan = z.infer<typeof resendPlanSchema>;

export interface ResendPreview {
  /** How many the destination has. */
  readonly partitions: number;
  /** Any of these keeps the job from starting. */
  readonly refusals: readonly ErrorInfo[];
  readonly warnings: readonly { readonly message: string; readonly hint?: string }[];
}

export type ResendPhase =
  | { readonly kind: 'sending' | 'paused' | 'done' | 'cancelled' }
  /** Without an error, Riffle ended while it was sending. */
  | { readonly kind: 'interrupted'; readonly error?: ErrorInfo };

export interface ResendStatus extends TopicPlace {
  readonly id: string;
  /** The topic or the file that the records came from. */
  readonly source: string;
  readonly phase: ResendPhase;
  readonly count: number;
  /** Acknowledged by the broker. */
  readonly sent: number;
  /** Sent, and not yet acknowledged. */
  readonly inFlight: number;
  /** At most this many were sent again although the topic could not show that they were missing. */
  readonly unverified: number;
}
