import type { RiffleError } from '../../../shared/errors.ts';
import type { RecordBatch } from '../../sources/record-batch.ts';
import type { PartitionState } from '../../sources/source.ts';
import type { Outcomes } from '../records/outcomes.ts';

const MAX_LISTED_SPANS = 5;

/** The part of one partition that a read covers. */
export interface PartitionSpan extends Pick<PartitionState, 'oldest' | 'heldBackTo'> {
  readonly partition: number;
  readonly start: bigint;
  /** Exclusive: the end of what there is at the start. */
  readonly end: bigint;
  /** Set for a read of uncommitted records. */
  readonly outcomes?: Outcomes;
  /** All its records, and perhaps more, where planning had to fetch them. The first read takes them away. */
  readonly fetched?: RecordBatch[];
}

export interface ReadPlan {
  readonly spans: readonly PartitionSpan[];
  /** Set where a partial read has partitions that could not be reached, and so have no span yet. */
  readonly unreached?: {
    readonly problems: ReadonlyMap<number, RiffleError>;
    plan(partitions: readonly number[]): Promise<ReadPlan>;
  };
  /** Set for a read that goes on past the spans' ends. */
  readonly live?: {
    /** The offsets wanted of records yet to come; `to` is exclusive. */
    readonly from: bigint;
    readonly to: bigint;
    /** The span of a partition that is added later, if it is wanted. */
    spanOf(partition: number): PartitionSpan | undefined;
  };
}

export function minOffset(a: bigint, b: bigint): bigint {
  return a < b ? a : b;
}

export function maxOffset(a: bigint, b: bigint): bigint {
  return a > b ? a : b;
}

/** "partition 0, offset 4; partition 1, offsets 4 to 9" */
export function describeSpans(spans: readonly PartitionSpan[]): string {
  const places = spans.slice(0, MAX_LISTED_SPANS).map(({ partition, start, end }) => {
    const offsets = end - start === 1n ? `offset ${start}` : `offsets ${start} to ${end - 1n}`;
    return `partition ${partition}, ${offsets}`;
  });
  if (spans.length > places.length) places.push(`and ${spans.length - places.length} more`);
  return places.join('; ');
}
