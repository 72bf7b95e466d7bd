import { useMemo, useRef } from 'react';
import type { FoundStreams, StreamQuery, StreamState } from '../../../shared/calls/streams.ts';
import { STREAMS_PER_CALL } from '../../../shared/calls/streams.ts';
import { useLatest } from '../../lib/use-latest.ts';
import { useReply } from '../../lib/use-reply.ts';
import type { ShownLookUp } from './use-look-up.ts';

const STEP = STREAMS_PER_CALL / 3;
const SETTLED_MS = 150;

interface Question {
  readonly runId?: string;
  readonly query: StreamQuery;
  readonly start: number;
}

async function ask({ runId, query, start }: Question): Promise<FoundStreams | undefined> {
  if (runId === undefined) return undefined;
  const reply = await window.riffle.call('streams.found', { runId, query, start, count: STREAMS_PER_CALL });
  // The look-up's status tells of a failure.
  return reply.ok ? reply.value : undefined;
}

/** The matches around row `first`. The last answer stays in view until the next has come. */
export function useFound({ runId, version }: ShownLookUp, query: StreamQuery, first: number): FoundStreams | undefined {
  const start = Math.max(0, Math.floor(first / STEP) - 1) * STEP;
  const question = useMemo(() => ({ runId, query, start, version }), [runId, query, start, version]);
  return useLatest(question, ask)?.answer;
}

/** Reads the streams in view, once they have been there for a moment. */
export function useStates(connectionId: string, streams: string[]): ReadonlyMap<string, StreamState | undefined> {
  const input = streams.length > 0 ? { connectionId, streams } : undefined;
  const reply = useReply('streams.check', input, { afterMs: SETTLED_MS });
  const known = useRef(new Map<string, StreamState | undefined>()).current;
  if (reply?.ok) for (const [index, stream] of streams.entries()) known.set(stream, reply.value[index]);
  return known;
}
