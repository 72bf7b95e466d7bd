import { setMaxListeners } from 'node:events';

/** A signal that aborts with any of `signals`, and that a request to every broker of a large cluster may listen to. */
export function anySignal(...signals: AbortSignal[]): AbortSignal {
  const signal = AbortSignal.any(signals);
  setMaxListeners(0, signal);
  return signal;
}
