import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import { queryRequestSchema } from '../request-schemas.ts';
import { id } from './fields.ts';

export const runEndSchema = z.object({
  /** `interrupted` is a run whose end was never recorded, as when the app was killed. */
  outcome: z.enum(['running', 'done', 'stopped', 'failed', 'interrupted']),
  rows: z.number().optional(),
  durationMs: z.number().optional(),
  error: z.string().optional(),
});
export type RunEnd = z.infer<typeof runEndSchema>;

export const loggedQuerySchema = z.object({
  id,
  startedAt: z.number(),
  connectionId: z.string(),
  /** As it was then. */
  connectionName: z.string(),
  /** Of a saved connection's settings then. Its id does not tell where it leads, as Save As keeps that. */
  settingsKey: z.string().optional(),
  /** What was run. */
  text: z.string(),
  /** What it needs of the rest of its tab, such as declarations. It ends in a line break. */
  preamble: z.string().optional(),
  /** A secret was taken out, so it cannot be run again as it stands. */
  masked: z.boolean().optional(),
  settings: queryRequestSchema
    .pick({
      language: true,
      range: true,
      variables: true,
      properties: true,
      timeField: true,
      currentState: true,
      snapshots: true,
    })
    .extend({ pipeline: z.string().optional() }),
  ...runEndSchema.shape,
});
export type LoggedQuery = z.infer<typeof loggedQuerySchema>;

/** A line of the list, with only the start of the text. */
export type ListedQuery = Omit<LoggedQuery, 'preamble' | 'settings'> & Pick<LoggedQuery['settings'], 'language'>;

export const queryLogCalls = {
  /** Newest first, of those that have each word of `search`. */
  'queryLog.list': z.object({ search: z.string() }),
  'queryLog.get': z.object({ id }),
  'queryLog.delete': z.object({ id }),
  'queryLog.clear': z.object({}),
};

export interface QueryLogOutputs {
  /** `problem` says why the file could not be read or added to. */
  'queryLog.list': { queries: readonly ListedQuery[]; total: number; problem?: ErrorInfo };
  'queryLog.get': LoggedQuery | undefined;
}

export interface QueryLogEvents {
  'queryLog.changed': Record<string, never>;
}
