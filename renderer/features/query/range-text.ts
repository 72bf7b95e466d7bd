import { assertNever } from '../../../shared/errors.ts';
import type { ReadRange } from '../../../shared/range.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { formatDuration, formatShortTime } from '../../lib/format.ts';

export function describeStart(from: ReadRange['from']): string {
  switch (from.kind) {
    case 'start':
      return 'Everything';
    case 'end':
      return 'New records only';
    case 'newest':
      return `Newest ${groupDigits(from.count)}`;
    case 'last':
      return `Last ${formatDuration(from.millis).replace(/^1 /, '')}`;
    case 'time':
      return `From ${formatShortTime(from.time)}`;
    case 'offset':
      return `From offset ${from.offset}`;
    default:
      return assertNever(from);
  }
}

/** Says nothing of whether the read goes on live. */
export function describeRange({ from, to }: ReadRange): string {
  const start = describeStart(from);
  if (to.kind === 'time') {
    const [day, clock] = formatShortTime(to.time).split(' ');
    return `${start} to ${start.startsWith(`From ${day} `) ? clock : formatShortTime(to.time)}`;
  }
  return to.kind === 'offset' ? `${start} to offset ${to.offset}` : start;
}

/** "partitions 0–2, 5", for ascending numbers. */
export function describePartitions(partitions: readonly number[]): string {
  const spans: [first: number, last: number][] = [];
  for (const partition of partitions) {
    const span = spans.at(-1);
    if (span?.[1] === partition - 1) span[1] = partition;
    else spans.push([partition, partition]);
  }
  const text = spans.map(([first, last]) => (first === last ? first : `${first}–${last}`)).join(', ');
  return `${partitions.length === 1 ? 'partition' : 'partitions'} ${text}`;
}

export function describeRangeAndPartitions(range: ReadRange): string {
  return range.partitions ? `${describeRange(range)}, ${describePartitions(range.partitions)}` : describeRange(range);
}
