import { useEffect, useRef, useState } from 'react';
import type { CallInput, CallOutput, Reply } from '../../../shared/ipc.ts';

type JobName = 'test.run' | 'test.capture';

interface Job<Name extends JobName> {
  readonly running: boolean;
  /** Gives `undefined` if the job is stopped, or another takes its place. */
  start(input: Omit<CallInput<Name>, 'runId'>): Promise<Reply<CallOutput<Name>> | undefined>;
  stop(): void;
}

/** A call that works in a process of its own, which ends with the component. */
export function useJob<Name extends JobName>(name: Name): Job<Name> {
  const [runId, setRunId] = useState<string>();
  const wanted = useRef<string>(undefined);

  useEffect(() => {
    wanted.current = runId;
    if (runId === undefined) return;
    return () => {
      wanted.current = undefined;
      void window.riffle.call('run.close', { runId });
    };
  }, [runId]);

  return {
    running: runId !== undefined,
    async start(input) {
      const id = crypto.randomUUID();
      setRunId(id);
      const reply = await window.riffle.call(name, { ...input, runId: id } as CallInput<Name>);
      setRunId((current) => (current === id ? undefined : current));
      return wanted.current === id ? reply : undefined;
    },
    stop: () => setRunId(undefined),
  };
}
