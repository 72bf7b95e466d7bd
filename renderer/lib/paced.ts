/**
 * Makes a function that asks for `task` to run. Runs never overlap, and any number of requests made meanwhile lead to
 * one more run. `restMs` gives the pause after a run, from how long that run took.
 */
export function paced(task: () => Promise<void>, restMs: (tookMs: number) => number): () => void {
  let running = false;
  let wanted = false;
  const drain = async (): Promise<void> => {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        const startedAt = performance.now();
        await task();
        await new Promise((resolve) => setTimeout(resolve, restMs(performance.now() - startedAt)));
      }
    } finally {
      running = false;
    }
  };
  return () => {
    wanted = true;
    if (!running) void drain();
  };
}
