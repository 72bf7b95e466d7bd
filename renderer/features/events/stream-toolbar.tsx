import { ArrowDownUp, RotateCw, Square } from 'lucide-react';
import type { ReactNode } from 'react';
import { ALL } from '../../../shared/events.ts';
import { isActive } from '../../../shared/run.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { ProfileButton } from '../profiles/with-profiles.tsx';
import { LiveToggle } from '../query/toolbar-switch.tsx';
import { runOf, stopRun, useStreamRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { changeView, readEvents, setLive, steer } from './actions.ts';
import { AllFilter } from './all-filter.tsx';
import { GoTo } from './go-to.tsx';

/** A view that has found its place can go on later. */
function stopReading(tab: StreamTab): void {
  const status = runOf(tab.id)?.status;
  if (status?.phase.kind === 'starting' || status?.events?.activity === 'seeking') {
    stopRun(tab.id);
    return;
  }
  setLive(tab, false);
  steer(tab.id, 'stopLoading');
}

export function StreamToolbar({ tab }: { tab: StreamTab }): ReactNode {
  const inFront = useInFront();
  const busy = useStreamRun(tab.id, ({ status }) => isActive(status.phase));
  useCommand('run', () => readEvents(tab), inFront && busy !== undefined);
  useCommand('stop', () => stopReading(tab), inFront && busy === true);
  return (
    <div className="bar stream-toolbar">
      <GoTo tab={tab} />
      <Button
        variant="quiet"
        icon={ArrowDownUp}
        title="Reverse the order"
        onClick={() => changeView(tab, { newestFirst: !tab.newestFirst })}
      >
        {tab.newestFirst ? 'Newest first' : 'Oldest first'}
      </Button>
      {tab.stream === ALL && <AllFilter tab={tab} />}
      <span className="fill" />
      <LiveToggle
        title="Follow the stream, from the newest event that is loaded"
        checked={tab.live ?? false}
        onChange={(live) => setLive(tab, live)}
      />
      <IconButton
        icon={Square}
        label="Stop"
        title={`Stop reading and keep the events (${shortcutLabel('stop')})`}
        disabled={!busy}
        onClick={() => stopReading(tab)}
      />
      <IconButton
        icon={RotateCw}
        label="Read again"
        title={`Read again (${shortcutLabel('run')})`}
        onClick={() => readEvents(tab)}
      />
      {tab.layout === 'Grid' && <ProfileButton tabId={tab.id} />}
    </div>
  );
}
