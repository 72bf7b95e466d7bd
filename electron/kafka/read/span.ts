/** The part of one partition that a read covers. */
export interface PartitionSpan {
  readonly partition: number;
  readonly start: bigint;
  /** Exclusive: the end of what there is at the start. */
  readonly end: bigint;
}

export interface ReadPlan {
  readonly spans: readonly PartitionSpan[];
  /** Set for a read that goes on past the spans' ends. */
  readonly live?: {
    /** The offsets wanted of records yet to come; `to` is exclusive. */
    readonly from: bigint;
    readonly to: bigint;
    /** Whether a partition that is added later is wanted. */
    includes(partition: number): boolean;
  };
}

export function minOffset(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function maxOffset(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

/** "offset 4", "offsets 4 to 9"; `end` is exclusive. */
export function describeOffsets(start: bigint, end: bigint): string {
  return end - start === 1n ? `offset ${start}` : `offsets ${start} to ${end - 1n}`;
}
