import { useEffect, useEffectEvent, useState } from 'react';
import type { ErrorInfo } from '../../../shared/errors.ts';
import type { CallInput, CallName, CallOutput } from '../../../shared/ipc.ts';
import { useInFront } from './in-front.ts';

export interface Polled<Value> {
  /** The latest answer, which outlasts a failed refresh. */
  readonly value?: Value;
  readonly error?: ErrorInfo;
  refresh(): void;
}

interface PollOptions<Value> {
  /** The pause after each answer. Without it there is one call each time that the tab comes to the front. */
  readonly everyMs?: number;
  /** The wait before the first call, for input that is being typed. */
  readonly afterMs?: number;
  readonly onValue?: (value: Value) => void;
}

/** Asks main, one call at a time, while the tab is in front and there is an `input`. Another input starts afresh. */
export function usePolled<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | undefined,
  { everyMs, afterMs = 0, onValue }: PollOptions<CallOutput<Name>> = {},
): Polled<CallOutput<Name>> {
  const key = JSON.stringify(input);
  const inFront = useInFront();
  const [refreshes, setRefreshes] = useState(0);
  const [latest, setLatest] = useState<{ key: string; value?: CallOutput<Name>; error?: ErrorInfo }>();
  const tell = useEffectEvent((value: CallOutput<Name>) => onValue?.(value));

  // biome-ignore lint/correctness/useExhaustiveDependencies: `key` stands for the input, and a refresh starts over
  useEffect(() => {
    if (!inFront || !input) return;
    let stopped = false;
    const poll = async (): Promise<void> => {
      const reply = await window.riffle.call(name, input);
      if (stopped) return;
      if (reply.ok) tell(reply.value);
      setLatest((before) =>
        reply.ok ? { key, value: reply.value } : { ...(before?.key === key && before), key, error: reply.error },
      );
      if (everyMs !== undefined && (reply.ok || mayPass(reply.error))) timer = setTimeout(poll, everyMs);
    };
    let timer = setTimeout(poll, afterMs);
    return () => {
      stopped = true;
      clearTimeout(timer);
    };
  }, [name, key, inFront, everyMs, afterMs, refreshes]);

  const { value, error } = (latest?.key === key && latest) || {};
  const refresh = (): void => {
    setLatest((before) => before && { ...before, error: undefined });
    setRefreshes((count) => count + 1);
  };
  return { value, error, refresh };
}

/** A refused sign-in is not repeated unasked, as that can lock an account. */
function mayPass({ code }: ErrorInfo): boolean {
  return code !== 'AUTHENTICATION' && code !== 'UNSUPPORTED';
}
