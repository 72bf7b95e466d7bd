import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { RecordDetail } from '../../../shared/browse.ts';
import type { Profile, RowFilter } from '../../../shared/calls/profiles.ts';
import type { TopicTab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { Banner } from '../../ui/banner.tsx';
import { Button } from '../../ui/button.tsx';
import { ExportBanner } from '../export/export-banner.tsx';
import { GapsBanner } from '../export/incomplete-banner.tsx';
import { useInspecting } from '../profiles/use-inspecting.ts';
import { WithProfiles } from '../profiles/with-profiles.tsx';
import { describePartitions } from '../query/range-text.ts';
import { useBrowse } from '../runs/store.ts';
import { NotLoaded } from '../tabs/asleep.tsx';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { Histogram } from './histogram.tsx';
import { NoRecords } from './no-records.tsx';
import { ownFilter } from './own-filter.ts';
import { Producer } from './producer.tsx';
import { RecordGrid } from './record-grid.tsx';
import { RecordInspector } from './record-inspector.tsx';
import { RecordsStatus } from './records-status.tsx';
import { RecordsToolbar } from './records-toolbar.tsx';
import { narrows } from './request.ts';
import { SearchSummary } from './search-summary.tsx';
import { addFilter, followSettings, readRecords, useTopicView } from './store.ts';
import { ViewBar } from './view-bar.tsx';

export function RecordsView({ tab }: { tab: TopicTab }): ReactNode {
  const inFront = useInFront();
  const view = useTopicView(tab);
  const runId = useBrowse(tab.id, ({ id }) => id);
  const [selection, setSelection] = useState<{ runId?: string; row: number }>();
  const [inspecting, setInspecting] = useInspecting(tab.id);
  const [resending, setResending] = useState<RecordDetail>();
  const row = inspecting && selection?.runId === runId ? selection?.row : undefined;
  useCommand(
    'inspector',
    () => setInspecting(!inspecting),
    inFront && selection !== undefined && selection.runId === runId,
  );
  useEffect(() => {
    if (inFront) followSettings(tab, view);
  }, [tab, view, inFront]);

  return (
    <div className="column">
      <RecordsToolbar tab={tab} />
      <ViewBar tab={tab} />
      <ExportBanner tabId={tab.id} />
      <Group className="fill" disabled={!inFront}>
        <Panel id={`${tab.id}-records`} minSize={320}>
          <div className="column">
            {runId && <Histogram tab={tab} />}
            <Records
              tab={tab}
              onSelect={(index) => setSelection({ runId, row: index })}
              onInspect={() => setInspecting(true)}
              onResend={setResending}
            />
          </div>
        </Panel>
        {runId && row !== undefined && (
          <>
            <Separator className="splitter" aria-label="Resize the inspector" />
            <SavedPanel
              name="inspector"
              id={`${tab.id}-inspector`}
              defaultSize={380}
              minSize={300}
              groupResizeBehavior="preserve-pixel-size"
            >
              <RecordInspector
                key={runId}
                tab={tab}
                runId={runId}
                row={row}
                onResend={setResending}
                onClose={() => setInspecting(false)}
              />
            </SavedPanel>
          </>
        )}
      </Group>
      <RecordsStatus tab={tab} />
      {resending && <Producer tab={tab} record={resending} onClose={() => setResending(undefined)} />}
    </div>
  );
}

function Records(props: Omit<ComponentProps<typeof RecordGrid>, 'run'>): ReactNode {
  const { tab } = props;
  const run = useBrowse(tab.id, (whole) => whole);
  if (!run) return <NotLoaded subject="records" onLoad={() => readRecords(tab)} />;
  const { phase, rowCount, notices, browse } = run.status;
  const unreadable = browse?.partitions.filter(({ problem }) => problem) ?? [];
  const takesFilter = (filter: RowFilter, profile: Profile): boolean => {
    const own = ownFilter(filter, profile, run.status);
    if (own) addFilter(tab, own);
    return own !== undefined;
  };
  return (
    <section className="column fill" aria-label="Result">
      {narrows(run.request) && rowCount > 0 && <SearchSummary tab={tab} run={run} />}
      <div className="result-notices">
        <GapsBanner status={run.status}>
          <Button onClick={() => readRecords(tab)}>Read again</Button>
        </GapsBanner>
        {phase.kind === 'waiting' && <Banner tone="warning" message={phase.reason} />}
        {unreadable.length > 0 && rowCount > 0 && phase.kind !== 'waiting' && (
          <Banner
            tone="warning"
            message={`Records of ${describePartitions(unreadable.map(({ partition }) => partition))} may be missing.`}
            hint={unreadable[0]?.problem}
          />
        )}
        {notices.map((notice) => (
          <Banner key={notice} tone="info" message={notice} />
        ))}
      </div>
      <WithProfiles tabId={tab.id} run={run} takesFilter={takesFilter}>
        <div className="fill" key={run.id}>
          {rowCount === 0 ? <NoRecords tab={tab} run={run} /> : <RecordGrid {...props} run={run} />}
        </div>
      </WithProfiles>
    </section>
  );
}
