import { assertNever } from '../../../shared/errors.ts';
import { ALL, type ReadEvent } from '../../../shared/events.ts';
import type { ReadRange } from '../../../shared/range.ts';
import type { Place } from '../../../shared/stream-view.ts';
import { refuseLargeRead } from '../../sources/large-read.ts';
import type { Seek } from '../../sources/source.ts';
import { readResuming } from '../follow.ts';
import { firstEvent } from '../read-some.ts';
import { findLowerBound } from '../seek-time.ts';
import type { EventReader } from '../store.ts';
import { type EventLog, offsetAt, shown } from './log.ts';

/** A range of a log, fixed in places. */
export interface EventSpan {
  readonly log: EventLog;
  /**
   * Inclusive. Absent where nothing that exists so far is in the range. A stream's is a revision that was seen to exist,
   * so that its read can tell what has gone since.
   */
  readonly first: 'start' | Place | undefined;
  /** The newest event as the span was fixed. */
  readonly last: Place | undefined;
  /** The offsets in the range. `to` is exclusive. */
  readonly offsets: { readonly from: bigint; readonly to: bigint };
  readonly live: boolean;
}

export interface Reading {
  readonly reader: EventReader;
  readonly signal: AbortSignal;
  /** The read is held up and keeps trying; `undefined` once it moves again. */
  waiting(reason: string | undefined): void;
  /** Events of the span were gone when the read came to them. */
  missed(text: string): void;
  /** Looking for where the span starts fails with LARGE_READ past this. */
  readonly askAboveBytes: number | undefined;
}

const larger = (one: bigint, other = one): bigint => (one > other ? one : other);
const smaller = (one: bigint, other = one): bigint => (one < other ? one : other);

export async function fixSpan(log: EventLog, range: ReadRange, seek: Seek, reading: Reading): Promise<EventSpan> {
  const { from, to } = range;
  const last = await log.last(reading.reader, reading.signal);
  const present = last === undefined ? 0n : offsetAt(last) + 1n;
  const end = to.kind === 'offset' ? smaller(present, BigInt(to.offset)) : present;
  const offsets = {
    from: larger(from.kind === 'offset' ? BigInt(from.offset) : 0n, seek.fromOffset),
    to: smaller(end, seek.toOffset),
  };

  const firstAt = (time: number): Promise<Place | undefined> =>
    findLowerBound(reading.reader, log.stream ?? ALL, time, reading.signal);

  async function oldestOf(stream: string): Promise<bigint> {
    const read = await firstEvent(reading.reader, { stream, from: offsets.from, resolveLinks: false }, reading.signal);
    return smaller(present - 1n, read && log.offsetOf(read));
  }

  async function findFirst(): Promise<EventSpan['first']> {
    switch (from.kind) {
      case 'start':
      case 'offset':
        if (log.stream !== undefined && (offsets.from > 0n || seek.fromTime === undefined)) return oldestOf(log.stream);
        // Only an event's own position can be read from, so the one to start at has to be looked for.
        if (from.kind === 'offset' && offsets.from > 0n)
          return walkBack(log, reading, (read) => (log.offsetOf(read) < offsets.from ? 'stop' : 'take'));
        return seek.fromTime === undefined ? 'start' : firstAt(seek.fromTime);
      case 'end':
        return undefined;
      case 'last':
        return firstAt(Date.now() - from.millis);
      case 'time':
        return firstAt(from.time);
      case 'newest': {
        let wanted = from.count;
        const oldest = await walkBack(log, reading, (read) => {
          const isLater = log.offsetOf(read) >= end || (to.kind === 'time' && shown(read).created >= to.time);
          if (isLater || !log.holds(read)) return 'pass';
          return --wanted > 0 ? 'take' : 'take and stop';
        });
        // A stream's last event is among its newest, even if the walk came too late for it.
        return oldest ?? (log.stream !== undefined && to.kind !== 'time' && end === present ? last : undefined);
      }
      default:
        return assertNever(from);
    }
  }

  const first = offsets.from < offsets.to ? await findFirst() : undefined;
  return { log, first, last, offsets, live: to.kind === 'live' };
}

/** The place of the oldest event that is taken. */
async function walkBack(
  log: EventLog,
  { reader, signal, waiting, askAboveBytes }: Reading,
  judge: (read: ReadEvent) => 'pass' | 'take' | 'take and stop' | 'stop',
): Promise<Place | undefined> {
  let oldest: Place | undefined;
  let bytes = 0;
  for await (const batch of readResuming(reader, { ...log.select('end'), backwards: true }, signal, waiting)) {
    waiting(undefined);
    for (const read of batch) {
      bytes += shown(read).data.length + shown(read).metadata.length;
      refuseLargeRead(bytes, askAboveBytes);
      const verdict = judge(read);
      if (verdict.startsWith('take')) oldest = log.placeOf(read);
      if (verdict.endsWith('stop')) return oldest;
    }
  }
  return oldest;
}
