import { useEffect, useState } from 'react';
import type { FeedEvents } from '../../../shared/calls/feldera-feed.ts';
import type { Events, Reply } from '../../../shared/ipc.ts';

type JobState<Progress, Value> =
  | { readonly kind: 'idle' }
  | { readonly kind: 'running'; readonly jobId: string; readonly progress?: Progress }
  | { readonly kind: 'ended'; readonly reply: Reply<Value> };

export interface Job<Progress, Value> {
  readonly state: JobState<Progress, Value>;
  start(call: (jobId: string) => Promise<Reply<Value>>): Promise<void>;
  /** The job still ends with a reply. */
  cancel(): void;
  reset(): void;
}

/** One long call at a time, with the progress that `event` tells. It is cancelled when its component goes. */
export function useJob<Name extends keyof FeedEvents, Value>(event: Name): Job<Events[Name]['progress'], Value> {
  const [state, setState] = useState<JobState<Events[Name]['progress'], Value>>({ kind: 'idle' });
  const jobId = state.kind === 'running' ? state.jobId : undefined;

  useEffect(() => {
    if (!jobId) return;
    const unsubscribe = window.riffle.on(event, (news) => {
      if (news.jobId !== jobId) return;
      setState((now) => (now.kind === 'running' ? { ...now, progress: news.progress } : now));
    });
    return () => {
      unsubscribe();
      void window.riffle.call('feed.cancel', { jobId });
    };
  }, [event, jobId]);

  return {
    state,
    async start(call) {
      const id = crypto.randomUUID();
      setState({ kind: 'running', jobId: id });
      setState({ kind: 'ended', reply: await call(id) });
    },
    cancel: () => void (jobId && window.riffle.call('feed.cancel', { jobId })),
    reset: () => setState({ kind: 'idle' }),
  };
}
