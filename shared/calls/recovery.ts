import { z } from 'zod';
import type { ErrorInfo } from '../errors.ts';
import type { RunStatus } from '../run.ts';
import { id } from './fields.ts';

/** What the window knows of a run besides its status. Main only hands it back. */
const notedRun = z.looseObject({ id });
export type NotedRun = z.infer<typeof notedRun>;

export const recoveryCalls = {
  /** A run that is noted outlives a crash of the page. */
  'recovery.note': z.object({ tabId: z.string(), run: notedRun.optional() }),
  'recovery.take': z.object({}),
};

export interface RecoveryOutputs {
  /** Nothing, unless this page takes the place of one that crashed. */
  'recovery.take': { crash: ErrorInfo; runs: { tabId: string; run: NotedRun; status: RunStatus }[] } | undefined;
}
