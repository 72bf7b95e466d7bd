import { EXIT } from './exit-status.ts';

/** npm and shells pass a terminal's Ctrl-C on, so one key press can arrive twice. */
const SAME_INTERRUPT_MS = 1000;

/** Aborts at Ctrl-C, SIGTERM or any of `others`. A later one ends the process, in case the output's reader is stuck. */
export function interruptSignal(...others: NodeJS.Signals[]): AbortSignal {
  const controller = new AbortController();
  let firstAt: number | undefined;
  function onSignal(): void {
    firstAt ??= performance.now();
    if (performance.now() - firstAt > SAME_INTERRUPT_MS) process.exit(EXIT.failed);
    controller.abort(new Error('Interrupted before the end, so the result is incomplete.'));
  }
  for (const name of ['SIGINT', 'SIGTERM', ...others]) process.on(name, onSignal);
  return controller.signal;
}
