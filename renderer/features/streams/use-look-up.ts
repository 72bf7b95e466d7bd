import { useEffect, useEffectEvent, useState } from 'react';
import { type LookUpStatus, NOT_BEGUN } from '../../../shared/calls/look-ups.ts';
import type { Reply } from '../../../shared/ipc.ts';

export interface ShownLookUp extends LookUpStatus {
  /** Absent until it has started, and so can be asked what it has found. */
  readonly runId?: string;
  further(): void;
  stop(): void;
  /** Starts over, from the present end of `$all`. */
  restart(): void;
}

/** Runs a look-up for as long as the component shows, and another whenever `subject` changes. */
export function useLookUp(subject: unknown, start: (runId: string) => Promise<Reply<unknown>>): ShownLookUp {
  const [attempt, setAttempt] = useState(0);
  const [{ runId, status }, setState] = useState<{ runId?: string; status: LookUpStatus }>({ status: NOT_BEGUN });
  const begin = useEffectEvent(start);
  // biome-ignore lint/correctness/useExhaustiveDependencies: these two are what starts it over
  useEffect(() => {
    const own = crypto.randomUUID();
    let isCurrent = true;
    const unsubscribe = window.riffle.on('lookUp.changed', (event) => event.runId === own && setState(event));
    void begin(own).then((reply) => {
      if (isCurrent && !reply.ok) setState({ status: { ...NOT_BEGUN, phase: { kind: 'failed', error: reply.error } } });
    });
    return () => {
      isCurrent = false;
      unsubscribe();
      setState({ status: NOT_BEGUN });
      void window.riffle.call('run.close', { runId: own });
    };
  }, [subject, attempt]);

  const restart = (): void => setAttempt((earlier) => earlier + 1);
  return {
    ...status,
    runId,
    restart,
    async further() {
      // One that never started, or whose process is lost, has no place to go on from.
      const reply = runId === undefined ? undefined : await window.riffle.call('lookUp.further', { runId });
      if (!reply?.ok) restart();
    },
    stop: () => runId !== undefined && void window.riffle.call('lookUp.stop', { runId }),
  };
}
