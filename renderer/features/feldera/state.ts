import type { PipelineAction, PipelineStatus } from '../../../shared/feldera.ts';
import { isAtRest } from '../../../shared/feldera-status.ts';

/** The server's word for each stage on the way to Success. */
export const STAGES: Readonly<Record<string, string>> = {
  Pending: 'Queued',
  CompilingSql: 'Compiling SQL',
  SqlCompiled: 'SQL compiled',
  CompilingRust: 'Compiling Rust',
};

export const FAILURES: Readonly<Record<string, { readonly label: string; readonly stage: string }>> = {
  SqlError: { label: 'SQL error', stage: 'CompilingSql' },
  RustError: { label: 'Rust error', stage: 'CompilingRust' },
  SystemError: { label: 'System error', stage: 'Pending' },
};

export interface State {
  readonly label: string;
  readonly tone: 'running' | 'paused' | 'idle' | 'busy' | 'failed';
}

/** Compilation, deployment and storage, in one word. */
export function stateOf({ compilation, deployment, desired, storage, failure }: PipelineStatus): State {
  if (deployment === 'Running')
    return desired === 'Stopped' ? { label: 'Stopping', tone: 'busy' } : { label: deployment, tone: 'running' };
  if (deployment === 'Paused')
    return desired === 'Stopped' ? { label: 'Stopping', tone: 'busy' } : { label: deployment, tone: 'paused' };
  if (deployment !== 'Stopped') return { label: deployment, tone: 'busy' };
  const failed = FAILURES[compilation];
  if (failed) return { label: failed.label, tone: 'failed' };
  if (compilation !== 'Success') return { label: STAGES[compilation] ?? compilation, tone: 'busy' };
  if (desired !== 'Stopped' && failure === undefined) return { label: 'Starting', tone: 'busy' };
  if (storage === 'Clearing') return { label: storage, tone: 'busy' };
  return failure === undefined ? { label: 'Stopped', tone: 'idle' } : { label: 'Failed', tone: 'failed' };
}

/** Those that the server would take now. */
export function actionsFor(status: PipelineStatus): PipelineAction[] {
  const { compilation, deployment, desired, storage } = status;
  if (isAtRest(status)) {
    const starts = !(compilation in FAILURES) && storage !== 'Clearing';
    return [
      ...(starts ? (['start', 'startPaused'] as const) : []),
      ...(storage === 'InUse' ? (['clear'] as const) : []),
      'delete',
    ];
  }
  if (desired === 'Stopped') return ['delete'];
  if (deployment === 'Running') return ['pause', 'stop', 'delete'];
  return deployment === 'Paused' ? ['resume', 'stop', 'delete'] : ['stop', 'delete'];
}
