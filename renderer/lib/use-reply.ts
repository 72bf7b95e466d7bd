import { useEffect, useState } from 'react';
import type { CallInput, CallName, CallOutput, Reply } from '../../shared/ipc.ts';

interface ReplyOptions {
  /** The wait before asking, for input that is being typed. */
  readonly afterMs?: number;
  /** Another number asks again. */
  readonly attempt?: number;
}

/** Asks main whenever the input changes, and not while there is none. Gives only the present input's reply. */
export function useReply<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | undefined,
  { afterMs = 0, attempt = 0 }: ReplyOptions = {},
): Reply<CallOutput<Name>> | undefined {
  const key = input && JSON.stringify({ input, attempt });
  const [latest, setLatest] = useState<{ key: string; reply: Reply<CallOutput<Name>> }>();
  useEffect(() => {
    if (key === undefined) return;
    let isCurrent = true;
    const ask = (): unknown =>
      window.riffle.call(name, JSON.parse(key).input).then((reply) => isCurrent && setLatest({ key, reply }));
    const timer = setTimeout(ask, afterMs);
    return () => {
      isCurrent = false;
      clearTimeout(timer);
      setLatest(undefined);
    };
  }, [name, key, afterMs]);
  return latest?.key === key ? latest?.reply : undefined;
}
