import { useEffect, useState } from 'react';
import type { ColumnRef, Profile } from '../../../shared/calls/profiles.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { AnyRun } from '../runs/store.ts';
import { hasCaughtUp } from './store.ts';

interface Profiling {
  /** The last for this column and these filters. Its value is absent where the user cancelled. */
  readonly reply: Reply<Profile | undefined> | undefined;
  readonly busy: boolean;
  refresh(): void;
  cancel(): void;
}

/** Profiles again by itself when the rows are other ones, and when the run has read all that there was. */
export function useProfile({ id: runId, status }: AnyRun, column: ColumnRef): Profiling {
  const { generation, view } = status;
  const [attempt, setAttempt] = useState(0);
  const [latest, setLatest] = useState<{ subject: string; occasion: string; reply: Reply<Profile | undefined> }>();
  const subject = JSON.stringify([runId, generation, view?.id, column]);
  const occasion = `${attempt} ${hasCaughtUp(status)}`;
  const cancel = (): void => void window.riffle.call('profile.cancel', { runId });

  // biome-ignore lint/correctness/useExhaustiveDependencies: `subject` stands for the run and the column
  useEffect(() => {
    let wanted = true;
    void window.riffle.call('profile.column', { runId, column }).then((reply) => {
      if (!wanted) return;
      const isCancelled = reply.ok && !reply.value;
      setLatest((last) => ({
        subject,
        occasion,
        reply: isCancelled && last?.subject === subject ? last.reply : reply,
      }));
    });
    return () => {
      wanted = false;
      cancel();
    };
  }, [subject, occasion]);

  const current = latest?.subject === subject ? latest : undefined;
  return {
    reply: current?.reply,
    busy: current?.occasion !== occasion,
    refresh: () => setAttempt(attempt + 1),
    cancel,
  };
}
