import type { FoundRecords } from '../browse/found-records.ts';

interface Place {
  readonly row: number;
  readonly partition: number;
  readonly time: number;
}

/**
 * Puts found records in order: each partition's by offset, and the partitions merged by time. A record counts as no
 * earlier than those before it in its partition, since timestamps may go backwards.
 */
export class VersionOrder {
  /** The index of the record that was named, once it has been found. */
  own: number | undefined;

  private readonly wanted: { readonly partition: number; readonly offset: bigint };
  private readonly latest = new Map<number, number>();
  private readonly places: Place[] = [];
  private ownPlace: Place | undefined;

  constructor(partition: number, offset: bigint) {
    this.wanted = { partition, offset };
  }

  get count(): number {
    return this.places.length;
  }

  rows(start: number, count: number): number[] {
    return this.places.slice(start, start + count).map(({ row }) => row);
  }

  catchUp(found: FoundRecords): void {
    const { places, latest, wanted } = this;
    if (places.length === found.count) return;
    for (const records of found.batches(places.length, found.count)) {
      for (const { partition, offset, timestamp } of records) {
        const place = { row: places.length, partition, time: Math.max(timestamp, latest.get(partition) ?? timestamp) };
        latest.set(partition, place.time);
        if (partition === wanted.partition && offset === wanted.offset) this.ownPlace = place;
        places.push(place);
      }
    }
    if (latest.size > 1) places.sort((a, b) => a.time - b.time || a.partition - b.partition || a.row - b.row);
    this.own = this.ownPlace && places.indexOf(this.ownPlace);
  }
}
