import { type ReactNode, useEffect } from 'react';
import { EVENT_COLUMNS } from '../../../shared/stream-view.ts';
import type { StreamTab } from '../../../shared/workspace.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { GapsBanner } from '../export/incomplete-banner.tsx';
import type { Opening } from '../grid/row-feed.ts';
import { FilteredGrid } from '../profiles/filtered-grid.tsx';
import { sendShown } from '../profiles/store.ts';
import { WithProfiles } from '../profiles/with-profiles.tsx';
import { type StreamRun, useStreamRun } from '../runs/store.ts';
import { clipboardText } from '../values/display.ts';
import { jumpTo, readEvents } from './actions.ts';
import { eventGridColumns } from './event-columns.ts';
import { NoEvents, NotRead } from './no-events.tsx';
import { Timeline } from './timeline.tsx';
import { openingKey } from './view-start.ts';

interface EventsPaneProps {
  readonly tab: StreamTab;
  readonly selected: number | undefined;
  readonly onSelect: (key: number) => void;
  readonly onInspect: () => void;
  readonly onAppend: () => void;
}

function gridOpening({ request }: StreamRun, selected: number | undefined): Opening {
  const key = selected ?? openingKey(request);
  if (key !== undefined) return { key, selected: selected !== undefined };
  return request.newestFirst ? 'top' : 'tail';
}

export function EventsPane({ tab, selected, onSelect, onInspect, onAppend }: EventsPaneProps): ReactNode {
  const run = useStreamRun(tab.id, (whole) => whole);
  // The timeline shows every event, and an export follows what is shown.
  const filteredId = tab.layout !== 'Grid' && run?.status.view ? run.id : undefined;
  useEffect(() => {
    if (filteredId) sendShown(filteredId);
  }, [filteredId]);
  if (!run) return <NotRead tab={tab} />;
  const { phase, rowCount, notices } = run.status;
  const copy = async (key: number, column: number): Promise<void> => {
    const reply = await window.riffle.call('events.cell', { runId: run.id, key, column });
    if (reply.ok) await navigator.clipboard.writeText(clipboardText(reply.value));
  };
  return (
    <section className="column fill" aria-label="Result">
      <div className="result-notices">
        <GapsBanner status={run.status}>
          <Button onClick={() => readEvents(tab)}>Read again</Button>
        </GapsBanner>
        {phase.kind === 'waiting' && <Banner tone="warning" message={phase.reason} />}
        {notices.map((notice) => (
          <Banner key={notice} tone="info" message={notice} />
        ))}
      </div>
      <div className="fill" key={run.id}>
        {rowCount === 0 ? (
          <NoEvents tab={tab} run={run} onAppend={onAppend} />
        ) : tab.layout === 'Grid' ? (
          <div className="column">
            <WithProfiles tabId={tab.id} run={run}>
              <FilteredGrid
                tabId={tab.id}
                run={run}
                columnsFor={(columns, sample) => eventGridColumns(tab.stream, columns, sample)}
                opening={gridOpening(run, selected)}
                newestFirst={run.request.newestFirst}
                onSelect={(_, key) => onSelect(key)}
                onInspect={onInspect}
                onCopy={({ index, column }) => copy(index, Number(column.id))}
              />
            </WithProfiles>
          </div>
        ) : (
          <Timeline
            run={run}
            selected={selected}
            onSelect={onSelect}
            onInspect={onInspect}
            onCopy={(key) => copy(key, EVENT_COLUMNS.indexOf('Data'))}
            onJump={(kind) => jumpTo(tab, { kind })}
          />
        )}
      </div>
    </section>
  );
}
