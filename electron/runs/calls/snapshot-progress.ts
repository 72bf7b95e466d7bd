import type { RunEvent } from '../protocol.ts';

/** Tells of each whole percent. */
export function snapshotProgress(emit: (event: RunEvent) => void): (fraction: number) => void {
  let told = 0;
  return (fraction) => {
    if (fraction - told < 0.01) return;
    told = fraction;
    emit({ kind: 'snapshotProgress', fraction });
  };
}
