import type { RunPhase } from '../../shared/run.ts';

/** Gives a function that tells why a run is held up, once for each time that it is. */
export function waitTeller(tell: (line: string) => void): (phase: RunPhase) => void {
  let told: string | undefined;
  return (phase) => {
    const reason = phase.kind === 'waiting' ? phase.reason : undefined;
    if (reason !== undefined && reason !== told) tell(`waiting: ${reason}`);
    told = reason;
  };
}
