import './tabs.css';
import { Plus, SquareTerminal } from 'lucide-react';
import { Tabs } from 'radix-ui';
import { memo, type ReactNode, useRef, useState } from 'react';
import type { Tab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { deferred } from '../../lib/deferred.tsx';
import { useTimeZone } from '../../lib/format.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { EmptyState } from '../../ui/states.tsx';
import { ConnectionBand } from '../connections/colour.tsx';
import { QueryView } from '../query/query-view.tsx';
import { closeRun } from '../runs/store.ts';
import { OpenErrorBanner } from '../testbench/open-error-banner.tsx';
import { showWelcome } from '../welcome/actions.ts';
import { PanelOwner } from '../workspace/saved-panel.tsx';
import { useWorkspace } from '../workspace/store.ts';
import { activateTab, openBlankTab } from './actions.ts';
import { focusEditor, focusResult } from './focus.ts';
import { InFrontContext } from './in-front.ts';
import { connectionOf } from './tab-connection.ts';
import { TabStrip } from './tab-strip.tsx';

const OtherView = deferred(async () => (await import('./other-view.tsx')).OtherView);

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
                {tab.kind === 'query' ? <QueryView tab={tab} /> : <OtherView tab={tab} />}
              </ErrorBoundary>
            </PanelOwner>
          </InFrontContext>
        )}
      </div>
    </Tabs.Content>
  );
});
