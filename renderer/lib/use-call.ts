import { useEffect, useState } from 'react';
import type { CallInput, CallName, CallOutput, Reply } from '../../shared/ipc.ts';

/** Asks main once, when the component mounts; `undefined` until the reply comes. */
export function useCall<Name extends CallName>(
  name: Name,
  makeInput: () => CallInput<Name>,
): Reply<CallOutput<Name>> | undefined {
  const [input] = useState(makeInput);
  const [reply, setReply] = useState<Reply<CallOutput<Name>>>();
  useEffect(() => {
    void window.riffle.call(name, input).then(setReply);
  }, [name, input]);
  return reply;
}
