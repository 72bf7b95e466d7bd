import { z } from 'zod';
import type { Span } from '../errors.ts';
import type { ExpectedState, LogPosition } from '../events.ts';
import { id } from './fields.ts';

const partSchema = z.object({ format: z.enum(['json', 'text', 'hex']), text: z.string() });
export type PartDraft = z.infer<typeof partSchema>;

const eventDraftSchema = z.object({ id: z.string(), type: z.string(), data: partSchema, metadata: partSchema });
export type EventDraft = z.infer<typeof eventDraftSchema>;

const batchSchema = z.object({ events: z.array(eventDraftSchema).min(1), addTraceIds: z.boolean() });
export type BatchDraft = z.infer<typeof batchSchema>;

export interface DraftFault {
  /** The event's place in the batch. */
  readonly event: number;
  readonly field: keyof EventDraft;
  readonly message: string;
  readonly span?: Span;
}

export const appendCalls = {
  /** Contacts no server. */
  'append.check': batchSchema,
  'append.send': batchSchema.extend({
    connectionId: id,
    stream: z.string().min(1),
    expected: z.union([z.enum(['any', 'noStream', 'streamExists']), z.bigint().nonnegative()]),
  }),
};

/** Where a batch's last event lies. */
export interface Appended {
  readonly stream: string;
  readonly revision: bigint;
  readonly position: LogPosition | undefined;
}

/** Only `appended` has written anything. */
export type AppendResult =
  | ({ readonly kind: 'appended' | 'alreadyStored' } & Appended)
  | { readonly kind: 'invalid'; readonly faults: readonly DraftFault[] }
  | { readonly kind: 'conflict'; readonly expected: ExpectedState; readonly actual: bigint | undefined }
  /** The stream has an id of the batch, with other content or in another batch. */
  | { readonly kind: 'idTaken'; readonly revision: bigint }
  /** These ids were sent before, and the stream cannot show what became of them. */
  | { readonly kind: 'unverifiable' };

export interface AppendOutputs {
  'append.check': readonly DraftFault[];
  'append.send': AppendResult;
}
