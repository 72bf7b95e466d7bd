/**
 * Makes a function that asks for `task` to run. Runs never overlap, rest `restMs` in between, and any number of
 * requests made meanwhile lead to one more run.
 */
export function paced(task: () => Promise<void>, restMs: number): () => void {
  let running = false;
  let wanted = false;
  const drain = async (): Promise<void> => {
    running = true;
    try {
      while (wanted) {
        wanted = false;
        await task();
        await new Promise((resolve) => setTimeout(resolve, restMs));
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
