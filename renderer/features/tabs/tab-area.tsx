import './tabs.css';
import { Plus, SquareTerminal } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { memo, type ReactNode, useRef, useState } from 'react';
import { assertNever } from '../../../shared/errors.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { useTimeZone } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { TopicView } from '../browser/topic-view.tsx';
import { RelatedView } from '../causation/related-view.tsx';
import { ConnectionBand } from '../connections/colour.tsx';
import { StreamTabView } from '../events/stream-view.tsx';
import { PipelineView } from '../feldera/pipeline-view.tsx';
import { ViewTabView } from '../feldera-views/view-tab.tsx';
import { GroupsView } from '../groups/groups-view.tsx';
import { QueryDetails } from '../ksqldb/query-details.tsx';
import { SourceDetails } from '../ksqldb/source-details.tsx';
import { QueryView } from '../query/query-view.tsx';
import { QueryLogView } from '../query-log/query-log-view.tsx';
import { closeRun } from '../runs/store.ts';
import { SchemasView } from '../schemas/schemas-view.tsx';
import { StreamsView } from '../streams/streams-view.tsx';
import { SubscriptionsView } from '../subscriptions/subscriptions-view.tsx';
import { OpenErrorBanner } from '../testbench/open-error-banner.tsx';
import { TestView } from '../testbench/test-view.tsx';
import { showWelcome } from '../welcome/actions.ts';
import { WelcomeView } from '../welcome/welcome-view.tsx';
import { PanelOwner } from '../workspace/saved-panel.tsx';
import { useWorkspace } from '../workspace/store.ts';
import { activateTab, openBlankTab } from './actions.ts';
import { Asleep } from './asleep.tsx';
import { focusEditor, focusResult } from './focus.ts';
import { InFrontContext } from './in-front.ts';
import { connectionOf } from './tab-connection.ts';
import { TabStrip } from './tab-strip.tsx';

export function TabArea(): ReactNode {
  const tabs = useWorkspace((state) => state.tabs);
  const activeTabId = useWorkspace((state) => state.activeTabId);
  useCommand('welcome', showWelcome);
  return (
    <Tabs.Root className="column fill" value={activeTabId ?? ''} onValueChange={activateTab}>
      <TabStrip tabs={tabs} activeTabId={activeTabId} />
      <OpenErrorBanner />
      <div className="fill">
        {tabs.map((tab) => (
          <TabPanel key={tab.id} tab={tab} inFront={tab.id === activeTabId} />
        ))}
        {tabs.length === 0 && (
          <EmptyState
            icon={SquareTerminal}
            title="No open tabs"
            hint="Double-click a topic to see its newest records, or start from a blank query."
          >
            <Button icon={Plus} onClick={() => openBlankTab()}>
              New query
            </Button>
          </EmptyState>
        )}
      </div>
    </Tabs.Root>
  );
}

/** What has been typed into a tab that has an editor. */
function textOf(tab: Tab): string | undefined {
  if (tab.kind === 'test') return (tab.cases.find(({ id }) => id === tab.caseId) ?? tab.cases[0])?.statements;
  return 'text' in tab ? tab.text : undefined;
}

/** Built when first shown and then kept, so that its undo history, scroll positions and layout outlast a switch. */
const TabPanel = memo(function TabPanel({ tab, inFront }: { tab: Tab; inFront: boolean }): ReactNode {
  useTimeZone();
  const [built, setBuilt] = useState(inFront);
  if (inFront && !built) setBuilt(true);
  const panel = useRef<HTMLDivElement>(null);
  const text = textOf(tab);
  useCommand('focusEditor', () => focusEditor(panel.current), inFront && text !== undefined);
  useCommand('focusResult', () => focusResult(panel.current), inFront);
  return (
    <Tabs.Content
      ref={panel}
      className="tab-panel"
      value={tab.id}
      forceMount
      inert={!inFront}
      aria-hidden={!inFront}
      tabIndex={-1}
    >
      <ConnectionBand connectionId={connectionOf(tab)} />
      <div className="fill">
        {built && (
          <InFrontContext value={inFront}>
            <PanelOwner value={tab.id}>
              <ErrorBoundary subject="This tab" text={text} onRetry={() => closeRun(tab.id)}>
                <TabView tab={tab} />
              </ErrorBoundary>
            </PanelOwner>
          </InFrontContext>
        )}
      </div>
    </Tabs.Content>
  );
});

function TabView({ tab }: { tab: Tab }): ReactNode {
  switch (tab.kind) {
    case 'query':
      return <QueryView tab={tab} />;
    case 'test':
      return <TestView tab={tab} />;
    case 'pipeline':
      return <PipelineView tab={tab} />;
    case 'topic':
      return <TopicView tab={tab} />;
    case 'view':
      return <ViewTabView tab={tab} />;
    case 'stream':
      return <StreamTabView tab={tab} />;
    case 'related':
      return (
        <Asleep tabId={tab.id} subject="related events">
          <RelatedView tab={tab} />
        </Asleep>
      );
    case 'streams':
      return (
        <Asleep tabId={tab.id} subject="streams">
          <StreamsView tab={tab} />
        </Asleep>
      );
    case 'groups':
      return (
        <Asleep tabId={tab.id} subject="consumer groups">
          <GroupsView tab={tab} />
        </Asleep>
      );
    case 'subscriptions':
      return (
        <Asleep tabId={tab.id} subject="persistent subscriptions">
          <SubscriptionsView tab={tab} />
        </Asleep>
      );
    case 'schemas':
      return (
        <Asleep tabId={tab.id} subject="schemas">
          <SchemasView tab={tab} />
        </Asleep>
      );
    case 'details':
      return (
        <Asleep tabId={tab.id} subject={tab.name}>
          {tab.of === 'source' ? <SourceDetails tab={tab} /> : <QueryDetails tab={tab} />}
        </Asleep>
      );
    case 'welcome':
      return <WelcomeView />;
    case 'queryLog':
      return <QueryLogView />;
    default:
      return assertNever(tab);
  }
}
