const KiB = 1024;
const MiB = 1024 * KiB;

/** Small, so that the first rows come at once. Each fetch may be four times the last. */
export const FIRST_FETCH_BYTES = 256 * KiB;
const MAX_FETCH_BYTES = 8 * MiB;
/** No fetch is sent while this much waits to be delivered, paused partitions aside. */
export const MAX_QUEUED_BYTES = 32 * MiB;
const MIN_PARTITION_BYTES = 32 * KiB;
const MAX_PARTITION_BYTES = 4 * MiB;

export function nextFetchBytes(last: number): number {
  return Math.min(last * 4, MAX_FETCH_BYTES);
}

/** How much one of a read's partitions may have waiting, and ask for at a time. */
export function partitionShare(partitions: number): number {
  return Math.min(Math.max(MAX_QUEUED_BYTES / partitions, MIN_PARTITION_BYTES), MAX_PARTITION_BYTES);
}

/**
 * The broker cuts a reply at the byte, and the batch that it cuts must be fetched again. Asking for a whole number of
 * batches like the last keeps that waste small.
 */
export function partitionFetchBytes(evenPart: number, share: number, batchBytes: number): number {
  const wanted = Math.min(Math.max(evenPart, MIN_PARTITION_BYTES), share);
  if (batchBytes === 0) return Math.floor(wanted);
  const batches = Math.max(1, Math.floor(wanted / batchBytes));
  return Math.ceil(batches * batchBytes * 1.01);
}
