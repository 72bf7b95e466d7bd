import type { ReactNode } from 'react';
import { describePlace, loadPlace, type StreamStatus } from '../../../shared/stream-view.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { type StreamRun, useStreamRun } from '../runs/store.ts';
import { StatusFrame } from '../status/status-bar.tsx';
import { steer } from './actions.ts';

const ACTIVITIES: Record<NonNullable<StreamStatus['activity']>, string> = {
  seeking: 'Finding the time',
  loadingRest: 'Loading the rest',
  catchingUp: 'Catching up',
  reconnecting: 'Reconnecting',
};

export function isWhole({ older, newer }: StreamStatus): boolean {
  return older === 'ended' && newer === 'ended';
}

function phaseName({ status: { phase, events } }: StreamRun): string | undefined {
  if (events?.activity) return ACTIVITIES[events.activity];
  return phase.kind === 'done' && events && !isWhole(events) ? 'Ready' : undefined;
}

function describeUnloaded({ older, newer }: StreamStatus): string {
  return `${older === 'ended' ? 'Newer' : newer === 'ended' ? 'Older' : 'Older and newer'} events load as you scroll`;
}

export function StreamStatusBar({ tab }: { tab: StreamTab }): ReactNode {
  const run = useStreamRun(tab.id, (whole) => whole);
  const events = run?.status.events;
  const phase = run?.status.phase.kind;
  const canLoad = events && !isWhole(events) && !events.activity && phase !== 'failed' && phase !== 'stopped';
  return (
    <StatusFrame run={run} phaseName={run && phaseName(run)}>
      {canLoad && (
        <>
          <span className="truncate">{describeUnloaded(events)}</span>
          <button type="button" className="status-action" onClick={() => steer(tab.id, 'loadRest')}>
            Load the rest
          </button>
        </>
      )}
      {events?.activity === 'loadingRest' && (
        <button type="button" className="status-action" onClick={() => steer(tab.id, 'stopLoading')}>
          Cancel loading
        </button>
      )}
      {tab.checkpoint !== undefined && (
        <span className="truncate" title="After a restart, this tab can go on from here">
          Checkpoint {describePlace(loadPlace(tab.checkpoint))}
        </span>
      )}
      {events?.hiddenBefore !== undefined && (
        <span
          className="truncate"
          title="The stream's metadata or a soft delete hides them. $all has them until a scavenge."
        >
          Revisions before <strong>{String(events.hiddenBefore)}</strong> are hidden
        </span>
      )}
      {events?.lastRevision !== undefined && (
        <span>
          Last revision <strong>{String(events.lastRevision)}</strong>
        </span>
      )}
    </StatusFrame>
  );
}
