import { useEffect, useState } from 'react';
import type { CallInput, CallName, CallOutput, Reply } from '../../../shared/ipc.ts';

/** Asks main whenever the input changes, and not while there is none. Gives only the present input's reply. */
export function useReply<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | undefined,
): Reply<CallOutput<Name>> | undefined {
  const key = input && JSON.stringify(input);
  const [latest, setLatest] = useState<{ key: string; reply: Reply<CallOutput<Name>> }>();
  useEffect(() => {
    if (key === undefined) return;
    let isCurrent = true;
    void window.riffle.call(name, JSON.parse(key)).then((reply) => isCurrent && setLatest({ key, reply }));
    return () => {
      isCurrent = false;
    };
  }, [name, key]);
  return latest?.key === key ? latest?.reply : undefined;
}
