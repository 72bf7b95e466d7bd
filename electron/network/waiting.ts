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
