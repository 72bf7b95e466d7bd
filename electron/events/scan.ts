import { original, type ScanCoverage, type StoredEvent } from '../../shared/events.ts';
import type { EventReader } from './store.ts';

/** Whichever is reached first ends a scan. */
export interface Stretch {
  readonly events: number;
  readonly bytes: number;
}

export const STRETCH: Stretch = { events: 500_000, bytes: 256 * 1024 * 1024 };

export interface Scanned {
  /** Newest first. Links are not resolved, since their targets come by too. */
  readonly events: readonly StoredEvent[];
  /** Up to and including these events. */
  readonly coverage: ScanCoverage;
}

/**
 * Reads one stretch of `$all`, newest first, below what `earlier` covers. It sends no filter: the server would then
 * search any length of the log in silence, so the scan could neither be bounded nor say how far it had come.
 * Going `forwards`, the coverage's `oldest` is the newest event examined, and it is complete at the log's end.
 */
export async function* scanAll(
  reader: EventReader,
  earlier: ScanCoverage,
  signal: AbortSignal,
  stretch = STRETCH,
  forwards = false,
): AsyncGenerator<Scanned> {
  let { examined, oldest } = earlier;
  let bytes = 0;
  const from = oldest?.position ?? (forwards ? 'start' : 'end');
  // Forwards, a read gives the event at its position once more.
  let repeats = forwards && oldest ? 1 : 0;
  const count = stretch.events + repeats;
  for await (const batch of reader.read({ from, backwards: !forwards, count, resolveLinks: false }, signal)) {
    signal.throwIfAborted();
    const events = batch.slice(repeats).map(original);
    if (batch.length > 0) repeats = 0;
    const last = events.at(-1);
    examined += events.length;
    if (last?.position) oldest = { position: last.position, created: last.created };
    yield { events, coverage: { examined, oldest, complete: false } };
    for (const { data, metadata } of events) bytes += data.length + metadata.length;
    if (bytes >= stretch.bytes) return;
  }
  signal.throwIfAborted();
  if (examined - earlier.examined < stretch.events)
    yield { events: [], coverage: { examined, oldest, complete: true } };
}
