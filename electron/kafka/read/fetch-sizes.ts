const KiB = 1024;
const MiB = 1024 * KiB;

/** Small, so that the first rows come at once. Each fetch may be four times the last. */
export const FIRST_FETCH_BYTES = 256 * KiB;
const MAX_FETCH_BYTES = 16 * MiB;
/** No fetch is sent while this much waits to be delivered, paused partitions aside. */
export const MAX_QUEUED_BYTES = 32 * MiB;
const MIN_PARTITION_BYTES = 32 * KiB;
const MAX_PARTITION_BYTES = 4 * MiB;
/** A little over the brokers' default limit. Larger batches are rare, and come when their partition is first in a fetch. */
const USUAL_MAX_BATCH_BYTES = MiB + KiB;

export function nextFetchBytes(last: number): number {
  return Math.min(last * 4, MAX_FETCH_BYTES);
}

/** How much one of a read's partitions may have waiting, and ask for at a time. */
export function partitionShare(partitions: number): number {
  return Math.min(Math.max(MAX_QUEUED_BYTES / partitions, MIN_PARTITION_BYTES), MAX_PARTITION_BYTES);
}

/**
 * What to ask of each of the `partitions` in one fetch. A partition that asks for less than its next batch gets nothing,
 * and a batch that the limit cuts must be fetched again, so this is a whole number of the largest batches seen.
 */
export function partitionFetchBytes(
  fetchBytes: number,
  partitions: number,
  share: number,
  largestBatch: number,
): number {
  const evenPart = Math.floor(Math.min(Math.max(fetchBytes / partitions, MIN_PARTITION_BYTES), share));
  if (largestBatch === 0) return evenPart;
  const batch = Math.min(Math.ceil(largestBatch * 1.01), USUAL_MAX_BATCH_BYTES);
  return Math.max(1, Math.floor(evenPart / batch)) * batch;
}
