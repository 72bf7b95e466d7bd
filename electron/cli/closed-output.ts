import { EXIT } from './exit-status.ts';

let leave: (status: number) => void = process.exit;

/** Ends the command once its result can no longer be written. */
export function exitWhenOutputFails(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader such as `head` has all that it wants. On Windows, Node 20 calls that EOF.
    const isClosed = ['EPIPE', 'ECONNRESET', 'EOF'].includes(error.code ?? '');
    if (!isClosed) process.stderr.write(`error: Could not write the result: ${error.message}\n`);
    leave(isClosed ? EXIT.done : EXIT.failed);
  });
}

/** For work that holds something open elsewhere. If the output fails, its signal aborts, and the exit waits for it. */
export async function finishingBeforeExit(work: (signal: AbortSignal) => Promise<void>): Promise<void> {
  const failed = new AbortController();
  let status: number | undefined;
  leave = (given) => {
    status ??= given;
    failed.abort();
  };
  try {
    await work(failed.signal);
  } finally {
    leave = process.exit;
    if (status !== undefined) leave(status);
  }
}
