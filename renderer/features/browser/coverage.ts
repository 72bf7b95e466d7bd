import type { PartitionProgress } from '../../../shared/browse.ts';
import type { ReadRange } from '../../../shared/range.ts';
import { describeRangeAndPartitions } from '../query/range-text.ts';
import { isWholeTopic } from './request.ts';

export function describeScope(range: ReadRange): string {
  return isWholeTopic(range) ? 'Whole topic' : describeRangeAndPartitions(range);
}

/** How many offsets lie from one up to another. */
function between(from: string, to: string): number {
  return Math.max(0, Number(BigInt(to) - BigInt(from)));
}

/** In plain digits, fit to paste. `to` is exclusive. */
export function describeOffsets(from: string, to: string): string {
  const count = between(from, to);
  if (count === 0) return 'none';
  return count === 1 ? from : `${from} to ${BigInt(to) - 1n}`;
}

export function fractionRead({ start, position, end, problem }: PartitionProgress): number {
  const total = between(start, end);
  return total === 0 ? (problem ? 0 : 1) : Math.min(1, between(start, position) / total);
}

export interface Coverage {
  readonly read: number;
  /** Offsets of the range that the read has not reached. */
  readonly unread: number;
  readonly heldBack: number;
  readonly unreadable: readonly number[];
  readonly oldestTime?: number;
  /** Retention or a deletion has removed records from the start of a partition. */
  readonly trimmed: boolean;
}

export function coverageOf(partitions: readonly PartitionProgress[]): Coverage {
  const sum = (count: (progress: PartitionProgress) => number): number =>
    partitions.reduce((total, progress) => total + count(progress), 0);
  const times = partitions.flatMap(({ oldest }) => oldest?.time ?? []);
  return {
    read: sum(({ start, position }) => between(start, position)),
    unread: sum(({ position, end }) => between(position, end)),
    heldBack: sum(({ heldBack }) => (heldBack ? between(heldBack.from, heldBack.to) : 0)),
    unreadable: partitions.filter(({ problem }) => problem).map(({ partition }) => partition),
    oldestTime: times.length > 0 ? times.reduce((a, b) => Math.min(a, b)) : undefined,
    trimmed: partitions.some(({ oldest }) => oldest && oldest.offset !== '0'),
  };
}
