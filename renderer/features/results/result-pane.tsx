import { UsedSnapshots } from '../snapshots/used-snapshots.tsx';
import './results.css';
import { PanelRight, Play } from 'lucide-react';
import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { chartLayout } from '../../../shared/chart.ts';
import type { ChartSettings } from '../../../shared/chart-settings.ts';
import { readsSnapshots } from '../../../shared/language.ts';
import type { Row } from '../../../shared/result.ts';
import type { QueryTab, ViewTab } from '../../../shared/workspace.ts';
import { shortcutLabel } from '../../lib/commands.ts';
import { deferred } from '../../lib/deferred.tsx';
import { IconButton } from '../../ui/button.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { PlanGraph } from '../plan/plan-graph.tsx';
import { viewedRun } from '../profiles/store.ts';
import { ProfileButton, WithProfiles } from '../profiles/with-profiles.tsx';
import { type Run, resultKey, useRun } from '../runs/store.ts';
import { updateTab } from '../tabs/actions.ts';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { SentNote } from '../writes/sent-note.tsx';
import { NoRows } from './no-rows.tsx';
import { QueryGrid } from './query-grid.tsx';
import { ResultNotices } from './result-notices.tsx';
import { ResultViews } from './result-views.tsx';
import { StatementList } from './statement-list.tsx';

const ResultChart = deferred(async () => (await import('../chart/result-chart.tsx')).ResultChart);

type View = NonNullable<ChartSettings['view']>;

interface ResultPaneProps {
  readonly tab: QueryTab | ViewTab;
  /** Absent while no row is selected. */
  readonly inspecting?: boolean;
  readonly onInspect: (inspecting: boolean) => void;
  readonly onSelect: (row: Row) => void;
}

function settingsDiffer(tab: QueryTab | ViewTab, { connectionId, query }: Run): boolean {
  if (tab.kind === 'view') return false;
  if (query.feldera) return tab.connectionId !== connectionId || tab.pipeline !== query.feldera.pipeline;
  const settings = ['range', 'timeField', 'currentState', 'properties', 'variables', 'snapshots'] as const;
  const differs = (name: (typeof settings)[number]): boolean =>
    JSON.stringify(tab[name]) !== JSON.stringify(query[name]);
  return tab.connectionId !== connectionId || settings.some(differs);
}

/** A log that ends, and whose rows are not a table's changes. */
function isAnswer({ query }: Run): boolean {
  return readsSnapshots(query.language) || (query.feldera !== undefined && !query.feldera.listen);
}

export function ResultPane({ tab, inspecting, onInspect, onSelect }: ResultPaneProps): ReactNode {
  const run = useRun(tab.id, (whole) => whole);
  const inFront = useInFront();
  if (!run) {
    const hint = (
      <>
        Press <kbd>{shortcutLabel('run')}</kbd> to run the statement at the cursor, or double-click a topic.
      </>
    );
    return <EmptyState icon={Play} title="Run a query to see its rows" hint={hint} />;
  }

  const { shape, columns, rowCount, plan, phase } = run.status;
  const isTable = shape?.kind === 'table';
  const layout = isTable || isAnswer(run) ? chartLayout(shape, columns) : undefined;
  const chosenView = tab.chart?.view ?? (isTable ? 'Both' : 'Grid');
  const setView = (view: View): void => updateTab(tab.id, { chart: { ...tab.chart, view } });
  const views: View[] = layout ? ['Grid', 'Chart', 'Both'] : ['Grid'];
  // With no rows, the grid's place is where a failure is told.
  if (plan.length > 0 && (phase.kind !== 'failed' || rowCount > 0)) views.push('Plan');
  const view = views.includes(chosenView) ? chosenView : 'Grid';
  return (
    <section className="column" aria-label="Result">
      <div className="bar slim result-bar">
        {views.length > 1 ? <ResultViews views={views} value={view} onChange={setView} /> : <h2>Result</h2>}
        <SentNote run={run} />
        <span className="fill" />
        {settingsDiffer(tab, run) && (
          <span className="result-outdated truncate">Run again to apply the changed settings</span>
        )}
        <ProfileButton tabId={tab.id} />
        <IconButton
          icon={PanelRight}
          label="Inspector"
          aria-pressed={inspecting === true}
          disabled={inspecting === undefined}
          onClick={() => onInspect(!inspecting)}
        />
      </div>
      {run.status.server && <StatementList server={run.status.server} />}
      <UsedSnapshots tabId={tab.id} run={run} />
      <ResultNotices tabId={tab.id} run={run} />
      <WithProfiles tabId={tab.id} run={run}>
        <div className="fill" key={resultKey(run)}>
          {view === 'Plan' ? (
            <PlanGraph plan={plan} />
          ) : rowCount === 0 ? (
            <NoRows tabId={tab.id} run={run} />
          ) : (
            <Group orientation="vertical" disabled={!inFront}>
              {layout && view !== 'Grid' && (
                <SavedPanel name="chart" id={`${tab.id}-chart`} minSize={110}>
                  <ResultChart tab={tab} run={viewedRun(run)} layout={layout} />
                </SavedPanel>
              )}
              {view === 'Both' && <Separator className="splitter" aria-label="Resize the chart" />}
              {view !== 'Chart' && (
                <Panel id={`${tab.id}-grid`} minSize={90}>
                  <QueryGrid tabId={tab.id} run={run} onSelect={onSelect} onInspect={() => onInspect(true)} />
                </Panel>
              )}
            </Group>
          )}
        </div>
      </WithProfiles>
    </section>
  );
}
