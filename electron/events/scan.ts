import {
  comparePositions,
  type LogPosition,
  original,
  type ScanCoverage,
  type ScanMark,
  type StoredEvent,
} from '../../shared/events.ts';
import type { EventReader } from './store.ts';

/** Whichever is reached first ends a scan. */
export interface Stretch {
  readonly events: number;
  readonly bytes: number;
}

export const STRETCH: Stretch = { events: 500_000, bytes: 256 * 1024 * 1024 };

export interface Scanned {
  /** Links are not resolved, since their targets come by too. */
  readonly events: readonly StoredEvent[];
  /** The order in which they were read, if it was that of the log. */
  readonly direction?: Direction;
  /** Up to and including these events. */
  readonly coverage: ScanCoverage;
}

export type Direction = 'forwards' | 'backwards';

interface Step {
  readonly events: readonly StoredEvent[];
  /** The last event so far. */
  readonly reached?: ScanMark;
  /** The log has no more in this direction. */
  readonly ended: boolean;
}

/**
 * Reads one stretch of `$all`, leaving out the event at `from`. It sends no filter: the server would then search any
 * length of the log in silence, so a scan could neither be bounded nor say how far it had come.
 */
export async function* readStretch(
  reader: EventReader,
  from: LogPosition | 'end',
  direction: Direction,
  stretch: Stretch,
  signal: AbortSignal,
): AsyncGenerator<Step> {
  const backwards = direction === 'backwards';
  // Only a forward read includes the event that it starts from.
  const count = stretch.events + (backwards ? 0 : 1);
  let [read, bytes] = [0, 0];
  let reached: ScanMark | undefined;
  for await (const batch of reader.read({ from, backwards, count, resolveLinks: false }, signal)) {
    signal.throwIfAborted();
    const events = batch.map(original);
    const first = events[0]?.position;
    if (read === 0 && first && from !== 'end' && comparePositions(first, from) === 0) events.shift();
    read += batch.length;
    const last = events.at(-1);
    if (last?.position) reached = { position: last.position, created: last.created };
    yield { events, reached, ended: false };
    for (const { data, metadata } of events) bytes += data.length + metadata.length;
    if (bytes >= stretch.bytes) return;
  }
  signal.throwIfAborted();
  if (read < count) yield { events: [], reached, ended: true };
}

/** Reads one stretch of `$all`, newest first, below what `earlier` covers. */
export async function* scanAll(
  reader: EventReader,
  earlier: ScanCoverage,
  signal: AbortSignal,
  stretch = STRETCH,
): AsyncGenerator<Scanned> {
  let { examined } = earlier;
  const from = earlier.oldest?.position ?? 'end';
  for await (const { events, reached, ended } of readStretch(reader, from, 'backwards', stretch, signal)) {
    examined += events.length;
    yield {
      events,
      direction: 'backwards',
      coverage: { examined, oldest: reached ?? earlier.oldest, complete: ended },
    };
  }
}
