import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 12;

/** Long work awaits the function that this gives between its steps, so that requests are answered meanwhile. */
export function takingTurns(signal: AbortSignal): () => Promise<void> {
  let endsAt = performance.now() + TURN_MS;
  return async () => {
    if (performance.now() > endsAt) {
      await nextTurn();
      endsAt = performance.now() + TURN_MS;
    }
    signal.throwIfAborted();
  };
}
