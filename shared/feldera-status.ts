import type { PipelineStatus } from './feldera.ts';

/** It takes rows, and answers queries. */
export function isUp({ deployment }: PipelineStatus): boolean {
  return deployment === 'Running' || deployment === 'Paused';
}

/** Only then can its program be replaced. */
export function isAtRest({ deployment, desired, failure }: PipelineStatus): boolean {
  return deployment === 'Stopped' && (desired === 'Stopped' || failure !== undefined);
}
