import type { FoundRecords } from '../browse/found-records.ts';

/**
 * Puts found records in order: each partition's by offset, and the partitions merged by time. A record counts as no
 * earlier than those before it in its partition, since timestamps may go backwards.
 */
export class VersionOrder {
  private readonly wanted: { readonly partition: number; readonly offset: bigint };
  private readonly latest = new Map<number, number>();
  private readonly times: number[] = [];
  private readonly partitions: number[] = [];
  private readonly sorted: number[] = [];
  private ownRow: number | undefined;

  constructor(partition: number, offset: bigint) {
    this.wanted = { partition, offset };
  }

  get count(): number {
    return this.sorted.length;
  }

  /** The place of the record that was named, once it has been found. */
  get own(): number | undefined {
    return this.ownRow === undefined ? undefined : this.sorted.indexOf(this.ownRow);
  }

  rows(start: number, count: number): number[] {
    return this.sorted.slice(start, start + count);
  }

  catchUp(found: FoundRecords): void {
    const { sorted, times, partitions, latest, wanted } = this;
    if (sorted.length === found.count) return;
    for (const records of found.batches(sorted.length, found.count)) {
      for (const { partition, offset, timestamp } of records) {
        const time = Math.max(timestamp, latest.get(partition) ?? timestamp);
        latest.set(partition, time);
        if (partition === wanted.partition && offset === wanted.offset) this.ownRow = sorted.length;
        sorted.push(sorted.length);
        times.push(time);
        partitions.push(partition);
      }
    }
    if (latest.size > 1) sorted.sort((a, b) => times[a]! - times[b]! || partitions[a]! - partitions[b]! || a - b);
  }
}
