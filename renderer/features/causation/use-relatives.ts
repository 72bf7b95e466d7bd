import { useEffect, useState } from 'react';
import type { Relative } from '../../../shared/related-events.ts';
import type { ShownLookUp } from '../streams/use-look-up.ts';

const NONE: readonly Relative[] = [];

/** What a look-up has found. Only what is new is fetched. */
export function useRelatives({ runId, version }: ShownLookUp): readonly Relative[] {
  const [held, setHeld] = useState<{ runId?: string; version?: number; events: readonly Relative[] }>({ events: NONE });
  const [busy, setBusy] = useState(false);
  const events = held.runId === runId ? held.events : NONE;
  const stale = held.runId !== runId || held.version !== version;
  useEffect(() => {
    if (runId === undefined || !stale || busy) return;
    setBusy(true);
    void window.riffle.call('related.found', { runId, start: events.length }).then((reply) => {
      setHeld({ runId, version, events: reply.ok && reply.value.length > 0 ? events.concat(reply.value) : events });
      setBusy(false);
    });
  }, [runId, version, events, stale, busy]);
  return events;
}
