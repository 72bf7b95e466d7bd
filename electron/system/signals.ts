import { setMaxListeners } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';

/** A signal that aborts with any of `signals`, and that a request to every broker of a large cluster may listen to. */
export function anySignal(...signals: AbortSignal[]): AbortSignal {
  const signal = AbortSignal.any(signals);
  setMaxListeners(0, signal);
  return signal;
}

/** Runs `work` with a signal that aborts with any of `signals`, and at the end, which closes what it opened. */
export async function scoped<Result>(
  signals: readonly (AbortSignal | undefined)[],
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result> {
  const ended = new AbortController();
  try {
    return await work(anySignal(ended.signal, ...signals.filter((signal) => signal !== undefined)));
  } finally {
    ended.abort();
  }
}

/** Rejects with the signal's own reason, where Node's timer would wrap it. */
export async function pause(millis: number, signal: AbortSignal): Promise<void> {
  await sleep(millis, undefined, { signal }).catch(() => signal.throwIfAborted());
}

/** Settles as `work` does, unless `signal` aborts first. It is for the caller to stop the work. */
export function untilAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    if (signal.aborted) abort();
    signal.addEventListener('abort', abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener('abort', abort));
  });
}

/** Settles as `work` does, unless `signal` aborts or `millis` pass first. */
export async function within<Result>(
  work: Promise<Result>,
  { millis, late }: { millis: number; late(): Error },
  signal: AbortSignal,
): Promise<Result> {
  let timer: NodeJS.Timeout | undefined;
  const deadline = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(late()), millis);
  });
  try {
    return await untilAborted(Promise.race([work, deadline]), signal);
  } finally {
    clearTimeout(timer);
  }
}
