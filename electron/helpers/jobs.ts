import type { FieldName } from '../../shared/ksql/check/shape.ts';

/**
 * Work in shared memory that a reader would otherwise do itself. The reader starts from the front and a helper from the
 * back, and neither ever waits: whatever the helper has not finished, or has failed on, the reader does.
 */
export type HelperJob =
  | { readonly kind: 'inflate'; readonly memory: SharedArrayBuffer }
  | { readonly kind: 'scan'; readonly memory: SharedArrayBuffer; readonly paths: readonly (readonly FieldName[])[] };

/** The states of one part of a job. */
export const UNCLAIMED = 0;
export const CLAIMED = 1;
export const DONE = 2;

/** A shorter read would be over before a thread had started. */
const WORTHWHILE_BYTES = 16 * 1024 * 1024;

type Post = (job: HelperJob) => void;

let post: Post | undefined;
let offeredBytes = 0;

/** A host says how jobs reach its threads. Until it does, readers work alone. */
export function setHelpers(to: Post | undefined): void {
  post = to;
}

/** Counts `bytes` of work, and gives the way to ask for help once there has been enough of it. */
export function helpWith(bytes: number): Post | undefined {
  offeredBytes += bytes;
  return offeredBytes < WORTHWHILE_BYTES ? undefined : post;
}
