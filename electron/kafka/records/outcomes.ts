import { countLeading } from '../../results/sorted-list.ts';
import type { Transaction } from '../../sources/record-batch.ts';

interface Marker {
  readonly offset: bigint;
  readonly aborts: boolean;
}

/**
 * How one partition's transactions ended, from its last stable offset on. A broker lists the aborted ones only for a
 * committed fetch, which stops there, so beyond it only their markers tell.
 */
export class Outcomes {
  readonly stableEnd: bigint;
  /** By producer, in offset order. */
  private readonly markers = new Map<bigint, Marker[]>();

  constructor(stableEnd: bigint) {
    this.stableEnd = stableEnd;
  }

  /** Markers may come in any order, and more than once. */
  note(producerId: bigint, marker: Marker): void {
    const markers = this.markers.get(producerId) ?? [];
    const at = countLeading(markers, ({ offset }) => offset < marker.offset);
    if (markers[at]?.offset !== marker.offset) markers.splice(at, 0, marker);
    this.markers.set(producerId, markers);
  }

  /** A producer has one transaction at a time, so its next marker ends the one that holds `offset`. */
  transactionAt(producerId: bigint, offset: bigint): Transaction {
    return () => {
      const markers = this.markers.get(producerId) ?? [];
      const next = markers[countLeading(markers, (marker) => marker.offset < offset)];
      return !next ? 'open' : next.aborts ? 'aborted' : 'committed';
    };
  }
}
