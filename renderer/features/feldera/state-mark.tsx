import './feldera.css';
import type { ReactNode } from 'react';
import type { PipelineStatus } from '../../../shared/feldera.ts';
import { stateOf } from './state.ts';

/** A `quiet` one is only a dot while it runs or rests. */
export function StateMark({ status, quiet }: { status: PipelineStatus; quiet?: boolean }): ReactNode {
  const { label, tone } = stateOf(status);
  return (
    <span
      className="query-state pipeline-state"
      data-tone={tone}
      role="img"
      aria-label={label}
      title={status.failure ?? label}
    >
      {!(quiet && (tone === 'running' || tone === 'idle')) && label}
    </span>
  );
}
