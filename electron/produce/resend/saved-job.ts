import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { index } from '../../../shared/calls/fields.ts';
import { resendPlanSchema } from '../../../shared/produce.ts';
import { fileError } from '../../system/file-error.ts';
import { savePrivately } from '../../system/save-whole.ts';

const digits = z.string().regex(/^\d+$/);

const savedJobSchema = z.object({
  version: z.literal(1),
  source: z.string(),
  plan: resendPlanSchema,
  /** The destination's when the job was previewed. Keys are spread over these partitions, whatever is added later. */
  clusterId: z.string(),
  partitions: index,
  count: index,
  /** The records before `start` are stored, and there are `sent` of them. Those up to `end` are being written. */
  sent: index,
  start: index,
  end: index,
  lanes: z
    .array(
      z.object({
        partition: index,
        producerId: digits,
        epoch: index,
        sequence: index,
        floor: digits,
        stored: index,
        inFlight: index,
        unverified: index,
      }),
    )
    .readonly(),
  paused: z.boolean(),
});
export type SavedJob = z.infer<typeof savedJobSchema>;

export function jobPath(folder: string): string {
  return join(folder, 'job.json');
}

/** Resolves once it is on the disk, whole. */
export async function saveJob(folder: string, job: SavedJob): Promise<void> {
  await savePrivately(jobPath(folder), JSON.stringify(job)).catch((error: unknown) => {
    throw fileError("save the job's progress", error);
  });
}

export async function loadJob(folder: string): Promise<SavedJob> {
  return savedJobSchema.parse(JSON.parse(await readFile(jobPath(folder), 'utf8')));
}
