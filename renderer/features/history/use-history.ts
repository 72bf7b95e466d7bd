import { useEffect, useState } from 'react';
import type { CallInput } from '../../../shared/ipc.ts';
import type { RunStatus } from '../../../shared/run.ts';
import { STARTING } from '../runs/store.ts';

export type HistorySubject = Omit<CallInput<'history.start'>, 'runId'>;

export interface HistoryRun {
  readonly id: string;
  readonly status: RunStatus;
}

/** Reads a history for as long as the component is mounted, and afresh for another subject or attempt. */
export function useHistory(subject: HistorySubject, attempt: number): HistoryRun | undefined {
  const [run, setRun] = useState<HistoryRun>();
  // biome-ignore lint/correctness/useExhaustiveDependencies: a subject is plain data, and is told apart as text
  useEffect(() => {
    const runId = crypto.randomUUID();
    const show = (status: RunStatus): void => setRun((last) => (last?.id === runId ? { id: runId, status } : last));
    setRun({ id: runId, status: STARTING });
    const stopWatching = window.riffle.on('run.changed', (event) => event.runId === runId && show(event.status));
    void window.riffle.call('history.start', { runId, ...subject }).then((reply) => {
      if (!reply.ok) show({ ...STARTING, phase: { kind: 'failed', error: reply.error } });
    });
    return () => {
      stopWatching();
      void window.riffle.call('run.close', { runId });
    };
  }, [JSON.stringify(subject), attempt]);
  return run;
}
