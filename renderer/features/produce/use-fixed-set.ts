import { useEffect, useEffectEvent, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { Reply } from '../../../shared/ipc.ts';
import type { SetSummary } from '../../../shared/produce.ts';
import { TYPING } from './forms.ts';

export type FixedSet =
  | { readonly kind: 'fixing'; readonly fraction: number }
  | { readonly kind: 'fixed'; readonly setId: string; readonly summary: SetSummary }
  | { readonly kind: 'failed'; readonly error: ErrorInfo };

/** Has main fix a set of records, anew whenever `version` changes, and lets go of it unless it becomes a job. */
export function useFixedSet(fix: (setId: string) => Promise<Reply<SetSummary>>, version = ''): FixedSet {
  const [set, setSet] = useState<FixedSet>({ kind: 'fixing', fraction: 0 });
  const start = useEffectEvent(fix);
  useEffect(() => {
    const setId = crypto.randomUUID();
    let wanted = true;
    setSet({ kind: 'fixing', fraction: 0 });
    const stopListening = window.riffle.on('resend.fixing', (progress) => {
      if (progress.setId === setId) setSet({ kind: 'fixing', fraction: progress.fraction });
    });
    const timer = setTimeout(
      async () => {
        const reply = await start(setId);
        stopListening();
        if (wanted)
          setSet(reply.ok ? { kind: 'fixed', setId, summary: reply.value } : { kind: 'failed', error: reply.error });
      },
      version ? TYPING.afterMs : 0,
    );
    return () => {
      wanted = false;
      clearTimeout(timer);
      stopListening();
      void window.riffle.call('resend.release', { setId });
    };
  }, [version]);
  return set;
}
