import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import { queryRequestSchema } from '../request-schemas.ts';
import type { SqlType } from '../types.ts';
import { id, index } from './fields.ts';

const typeSchema: z.ZodType<SqlType> = z.lazy(() =>
  z.discriminatedUnion('kind', [
    z.object({ kind: z.enum(['BOOLEAN', 'INT', 'DOUBLE', 'STRING', 'BYTES', 'DATE', 'TIME', 'TIMESTAMP']) }),
    z.object({ kind: z.literal('BIGINT') }),
    z.object({ kind: z.literal('DECIMAL'), digits: z.object({ precision: index, scale: index }) }),
    z.object({ kind: z.literal('ARRAY'), element: typeSchema }),
    z.object({ kind: z.literal('MAP'), key: typeSchema, value: typeSchema }),
    z.object({ kind: z.literal('STRUCT'), fields: z.array(z.object({ name: z.string(), type: typeSchema })) }),
  ]),
);

const sourceKind = z.enum(['STREAM', 'TABLE']);

const promoteRequestSchema = queryRequestSchema
  .pick({ text: true, span: true, language: true, variables: true, range: true, timeField: true, currentState: true })
  .extend({
    /** The name of the stream or table that a persistent query makes. Absent for a push query. */
    persistAs: z.string().min(1).optional(),
    /** For the windows and joins that state none. */
    graceHours: index,
  });
export type PromoteRequest = z.infer<typeof promoteRequestSchema>;

const rowDraftSchema = z.object({
  name: z.string(),
  kind: sourceKind,
  /** `text` is as typed. */
  fields: z.array(z.object({ name: z.string(), type: typeSchema, isKey: z.boolean(), text: z.string().nullable() })),
});
export type RowDraft = z.infer<typeof rowDraftSchema>;

/** Names and types are as they would be written in a statement. */
const sourceDraftSchema = z.object({
  name: z.string(),
  kind: sourceKind,
  topic: z.string(),
  keyFormat: z.string(),
  valueFormat: z.string(),
  columns: z.array(z.object({ name: z.string(), type: z.string(), isKey: z.boolean() })),
  timestamp: z.string(),
  timestampFormat: z.string(),
});
export type SourceDraft = z.infer<typeof sourceDraftSchema>;

/** None of these writes. Those with a `runId` sample a topic, and are stopped by `run.close`. */
export const promoteCalls = {
  'promote.script': z.object({ runId: id, connectionId: id, serverId: id, request: promoteRequestSchema }),
  'promote.inferSource': z.object({ runId: id, serverId: id, topic: z.string().min(1) }),
  'promote.createStatement': sourceDraftSchema,
  'promote.insertStatement': rowDraftSchema,
};

export interface Note {
  /** `changed` tells of a rewrite, `differs` of another result, and `warning` of what may well go wrong. */
  readonly kind: 'changed' | 'differs' | 'warning';
  readonly text: string;
}

export interface Promotion {
  readonly script: string;
  /** It has a statement that needs "Allow writes". */
  readonly writes: boolean;
  /** A window or a join took the request's grace period. */
  readonly usesGrace: boolean;
  readonly notes: readonly Note[];
  /** Why a server would refuse the script. Its span points into it. */
  readonly refusal?: ErrorInfo;
}

export interface InferredSource {
  readonly draft: SourceDraft;
  /** The columns that can give event time, each with its TIMESTAMP_FORMAT or with none. */
  readonly times: readonly { readonly column: string; readonly format: string }[];
  /** What was sampled, and what to look out for. */
  readonly notes: readonly string[];
}

/** A form's statement, or else what is wrong: with each of its fields by index, or with the whole. */
export interface FormStatement {
  readonly text?: string;
  readonly fieldErrors: readonly (string | undefined)[];
  readonly error?: string;
}

export interface PromoteOutputs {
  'promote.script': Promotion;
  'promote.inferSource': InferredSource;
  'promote.createStatement': FormStatement;
  'promote.insertStatement': FormStatement;
}
