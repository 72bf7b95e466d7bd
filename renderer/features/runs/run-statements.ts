import type { Reply } from '../../../shared/ipc.ts';
import { EVERYTHING } from '../../../shared/range.ts';
import { isActive } from '../../../shared/run.ts';
import { closeRun, startRun, watchRun } from './store.ts';

/** Runs statements on a ksqlDB server without a tab. An error's span points into `text`. */
export function runStatements(connectionId: string, text: string): Promise<Reply<undefined>> {
  const owner = crypto.randomUUID();
  return new Promise((resolve) => {
    const stopWatching = watchRun(owner, (run) => {
      if (!run || isActive(run.status.phase)) return;
      const { phase } = run.status;
      stopWatching();
      closeRun(owner);
      resolve(phase.kind === 'failed' ? { ok: false, error: phase.error } : { ok: true, value: undefined });
    });
    void startRun(owner, connectionId, { text, range: EVERYTHING });
  });
}
