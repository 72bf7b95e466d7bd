import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import type { FeedOutcome, FeedProgress, InputsEnd, InputsProgress } from '../feed.ts';
import { fileSourceSchema } from '../files.ts';
import { id } from './fields.ts';

const sourceSchema = z.discriminatedUnion('kind', [
  /** One that `files.preview` would read. */
  z.object({ kind: z.literal('file'), file: fileSourceSchema }),
  /** As its row filters leave it. */
  z.object({ kind: z.literal('result'), runId: id }),
]);
export type FeedSource = z.infer<typeof sourceSchema>;

/** The window makes up each `jobId`. */
const job = z.object({ jobId: id, connectionId: id, pipeline: z.string() });

export const feedCalls = {
  'feed.send': job.extend({ table: z.string(), source: sourceSchema }),
  'feed.awaitInputs': job,
  /** Ends either. */
  'feed.cancel': z.object({ jobId: id }),
};

export interface FeedReport extends FeedOutcome {
  readonly end: { readonly kind: 'complete' | 'cancelled' } | { readonly kind: 'failed'; readonly error: ErrorInfo };
}

export interface FeedOutputs {
  'feed.send': FeedReport;
  /** Nothing if it was cancelled. */
  'feed.awaitInputs': InputsEnd | undefined;
}

export interface FeedEvents {
  'feed.progress': { jobId: string; progress: FeedProgress };
  'feed.inputsProgress': { jobId: string; progress: InputsProgress };
}
