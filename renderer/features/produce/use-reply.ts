import { useEffect, useState } from 'react';
import type { CallInput, CallName, CallOutput, Reply } from '../../../shared/ipc.ts';

const TYPING_MILLIS = 200;

/** Main's reply for the present input, once typing has paused; `undefined` until then, or without an input. */
export function useReply<Name extends CallName>(
  name: Name,
  input: CallInput<Name> | undefined,
  attempt = 0,
): Reply<CallOutput<Name>> | undefined {
  const asked = input && JSON.stringify([input, attempt]);
  const [answer, setAnswer] = useState<{ asked: string; reply: Reply<CallOutput<Name>> }>();
  useEffect(() => {
    if (!asked) return;
    let wanted = true;
    const timer = setTimeout(async () => {
      const reply = await window.riffle.call(name, JSON.parse(asked)[0]);
      if (wanted) setAnswer({ asked, reply });
    }, TYPING_MILLIS);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setAnswer(undefined);
    };
  }, [name, asked]);
  return answer?.asked === asked ? answer?.reply : undefined;
}
