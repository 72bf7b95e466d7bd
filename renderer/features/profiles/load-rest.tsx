import type { ReactNode } from 'react';
import { Button } from '../../ui/button.tsx';
import type { AnyRun } from '../runs/store.ts';
import { hasUnloadedRows } from './store.ts';

export function LoadRest({ run }: { run: AnyRun }): ReactNode {
  if (!hasUnloadedRows(run) || ['failed', 'stopped'].includes(run.status.phase.kind)) return null;
  const loading = run.status.events?.activity === 'loadingRest';
  return (
    <Button
      onClick={() =>
        window.riffle.call('events.steer', { runId: run.id, command: loading ? 'stopLoading' : 'loadRest' })
      }
    >
      {loading ? 'Stop loading' : 'Load the rest'}
    </Button>
  );
}
