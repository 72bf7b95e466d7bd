import { z } from 'zod';
import type { ListedSnapshot } from '../snapshots.ts';
import { id } from './fields.ts';

/** It has no `/`, so that it never hides a name on a connection such as `Production/orders`. */
export const RESULT_NAME = /^[\p{L}_][\p{L}\p{N}_]{0,99}$/u;

export const snapshotCalls = {
  'snapshot.list': z.object({}),
  /** `run.close` with the snapshot's id cancels it. */
  'snapshot.refresh': z.object({ id, askAboveBytes: z.number().positive().optional() }),
  'snapshot.drop': z.object({ id }),
  /** Makes a run's result a snapshot. `run.cancelExport` cancels it. */
  'snapshot.save': z.object({ runId: id, name: z.string().regex(RESULT_NAME), incomplete: z.boolean() }),
};

export interface SnapshotOutputs {
  'snapshot.list': readonly ListedSnapshot[];
  /** False if it was cancelled. */
  'snapshot.save': boolean;
}

export interface SnapshotEvents {
  'snapshots.changed': Record<string, never>;
  /** `id` is that of the snapshot being refreshed, or of the run being saved. */
  'snapshot.progress': { id: string; fraction: number };
}
