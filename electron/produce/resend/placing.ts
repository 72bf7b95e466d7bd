import type { ResendPlan } from '../../../shared/produce.ts';
import type { KeptRecord } from '../../browse/kept-records.ts';
import { partitionOf } from '../../kafka/write/partitioner.ts';
import type { PlacedRecord } from '../../sources/destination.ts';
import { ABSENT } from '../../sources/record-batch.ts';

/** The records as they are sent. `first` is how many came before them, so that each gets the same partition every time. */
export function placeRecords(
  records: readonly KeptRecord[],
  first: number,
  plan: ResendPlan,
  partitions: number,
): PlacedRecord[] {
  const now = Date.now();
  const dropped = new Set(plan.dropHeaders);
  return records.map(({ partition, timestamp, key, value, headers }, index) => {
    const chosen = plan.partitions === 'keep' ? partition : plan.partitions;
    return {
      key,
      value,
      headers: dropped.size > 0 ? headers.filter(([name]) => !dropped.has(name)) : headers,
      timestamp: plan.timestamps === 'now' || timestamp === ABSENT ? now : timestamp,
      partition: chosen === 'key' || chosen === ABSENT ? partitionOf(key, partitions, first + index) : chosen,
    };
  });
}
