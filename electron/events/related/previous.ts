import type { PreviousEvent } from '../../../shared/calls/related-events.ts';
import { original } from '../../../shared/events.ts';
import type { Stretch } from '../scan.ts';
import type { EventReader } from '../store.ts';
import { decodeEvent } from './decode.ts';

/** Small enough for main, and for an arrow key held down. */
const STRETCH: Stretch = { events: 5000, bytes: 32 * 1024 * 1024 };

/** The newest event of `type` below the revision `before`. */
export async function findPrevious(
  reader: EventReader,
  { stream, type, before }: { stream: string; type: string; before: bigint },
  signal: AbortSignal,
  stretch = STRETCH,
): Promise<PreviousEvent> {
  let reached = before;
  let [events, bytes] = [0, 0];
  if (before === 0n) return { kind: 'none', reached };
  const request = { stream, from: before - 1n, backwards: true, count: stretch.events, resolveLinks: false };
  for await (const batch of reader.read(request, signal)) {
    for (const event of batch.map(original)) {
      if (event.type === type) return { kind: 'found', event, decoded: decodeEvent(event) };
      reached = event.revision;
      bytes += event.data.length + event.metadata.length;
      if (reached > 0n && (++events === stretch.events || bytes >= stretch.bytes)) return { kind: 'gaveUp', reached };
    }
  }
  return { kind: 'none', reached };
}
