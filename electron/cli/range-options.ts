import { InvalidArgumentError } from 'commander';
import { MAX_OFFSET, type ReadRange } from '../../shared/range.ts';
import { parseIsoTime } from '../../shared/time.ts';

const UNIT_MILLIS: Readonly<Record<string, number>> = { s: 1000, m: 60_000, h: 3_600_000, d: 86_400_000 };
const POSITIONS = 'an offset, or an ISO time such as 2025-03-01T09:30:00Z';

type Position = Extract<ReadRange['to'], { kind: 'offset' | 'time' }>;

export interface RangeOptions {
  readonly from?: ReadRange['from'];
  readonly to?: ReadRange['to'];
  readonly partition?: number[];
  readonly follow?: boolean;
}

export function rangeOf({ from, to, partition, follow }: RangeOptions): ReadRange {
  return { from: from ?? { kind: 'start' }, to: to ?? { kind: follow ? 'live' : 'present' }, partitions: partition };
}

export function parseFrom(text: string): ReadRange['from'] {
  if (text === 'start' || text === 'end') return { kind: text };
  const count = Number(/^newest:(\d{1,15})$/.exec(text)?.[1]);
  if (count > 0) return { kind: 'newest', count };
  const [, amount, unit = ''] = /^(\d{1,7})([a-z])$/.exec(text) ?? [];
  const millis = Number(amount) * (UNIT_MILLIS[unit] ?? 0);
  if (millis > 0) return { kind: 'last', millis };
  return parsePosition(text, `Give start, end, newest:N, a span such as 90s, 15m, 2h or 7d, ${POSITIONS}.`);
}

export function parseTo(text: string): ReadRange['to'] {
  return parsePosition(text, `Give ${POSITIONS}.`);
}

export function parsePartition(text: string): number {
  if (/^\d{1,9}$/.test(text)) return Number(text);
  throw new InvalidArgumentError('Give one partition number, and repeat the option for more.');
}

function parsePosition(text: string, advice: string): Position {
  if (/^\d{1,19}$/.test(text) && BigInt(text) <= MAX_OFFSET) return { kind: 'offset', offset: text };
  const time = parseIsoTime(text);
  if (time === undefined) throw new InvalidArgumentError(advice);
  return { kind: 'time', time };
}

/** A range that runs backwards is a slip, and an empty result would hide it. */
export function runsBackwards(from?: ReadRange['from'], to?: ReadRange['to']): boolean {
  if (from?.kind === 'offset' && to?.kind === 'offset') return BigInt(from.offset) > BigInt(to.offset);
  return from?.kind === 'time' && to?.kind === 'time' && from.time > to.time;
}
