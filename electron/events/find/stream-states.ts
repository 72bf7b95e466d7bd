import { NOT_BEGUN } from '../../../shared/calls/look-ups.ts';
import type { StreamState } from '../../../shared/calls/streams.ts';
import { type ErrorCode, toErrorInfo } from '../../../shared/errors.ts';
import { isSystemName, original } from '../../../shared/events.ts';
import { chunksOf } from '../../system/collections.ts';
import { readSome } from '../read-some.ts';
import { type Stretch, scanAll } from '../scan.ts';
import type { EventReader } from '../store.ts';
import { lastEventOf } from './catalogue.ts';

const READS_AT_ONCE = 16;
const RECENT_STREAMS = 10;
/** Little enough for main to read. */
const GLANCE: Stretch = { events: 2000, bytes: 4 * 1024 * 1024 };

const REFUSALS: Partial<Record<ErrorCode, StreamState>> = {
  STREAM_DELETED: { kind: 'tombstoned' },
  FORBIDDEN: { kind: 'forbidden' },
};

async function stateOf(reader: EventReader, stream: string, signal: AbortSignal): Promise<StreamState> {
  const request = { stream, from: 'end', backwards: true, count: 1, resolveLinks: false } as const;
  try {
    const [last] = await readSome(reader, request, signal);
    return last ? { kind: 'readable', last: lastEventOf(original(last)) } : { kind: 'gone' };
  } catch (error) {
    const state = REFUSALS[toErrorInfo(error).code];
    if (state) return state;
    throw error;
  }
}

/** `$all` and the projections still name a deleted stream, so only reading it tells. */
export async function checkStreams(
  reader: EventReader,
  streams: readonly string[],
  signal: AbortSignal,
): Promise<StreamState[]> {
  const states: StreamState[] = [];
  for (const some of chunksOf(streams, READS_AT_ONCE)) {
    states.push(...(await Promise.all(some.map((stream) => stateOf(reader, stream, signal)))));
  }
  return states;
}

/** The users' streams that changed last and can still be read. Nothing for a user who is refused `$all`. */
export async function recentStreams(reader: EventReader, signal: AbortSignal): Promise<string[] | undefined> {
  const seen = new Set<string>();
  try {
    for await (const { events } of scanAll(reader, NOT_BEGUN.coverage, signal, GLANCE)) {
      for (const { stream } of events) if (!isSystemName(stream)) seen.add(stream);
      if (seen.size >= READS_AT_ONCE) break;
    }
  } catch (error) {
    if (toErrorInfo(error).code === 'FORBIDDEN') return undefined;
    throw error;
  }
  const names = [...seen].slice(0, READS_AT_ONCE);
  const states = await checkStreams(reader, names, signal);
  return names.filter((_, index) => states[index]?.kind === 'readable').slice(0, RECENT_STREAMS);
}
