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
