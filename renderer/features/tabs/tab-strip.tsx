import {
  ClipboardCheck,
  Compass,
  FileJson,
  GitCommitVertical,
  History,
  Info,
  ListTree,
  Plus,
  Radio,
  Rows3,
  Search,
  SquareTerminal,
  Undo2,
  Users,
  Workflow,
  X,
} from 'lucide-react';
import { Tabs } from 'radix-ui';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { isActive } from '../../../shared/run.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { ActivityButton } from '../activity/activity-dock.tsx';
import { ColourShape, useSavedConnection } from '../connections/colour.tsx';
import { onConnection } from '../connections/palette-items.ts';
import { usePaletteItems } from '../palette/sources.ts';
import { useAnyRun } from '../runs/store.ts';
import { useIsConsuming } from '../subscriptions/use-consumer.ts';
import { activateTab, closeTab, openBlankTab, reopenTab, updateTab, useClosedTabs } from './actions.ts';
import { NewTabMenu } from './new-tab-menu.tsx';
import { NUMBERED_TABS, TabCommands } from './tab-commands.tsx';
import { connectionOf } from './tab-connection.ts';

const MIDDLE_BUTTON = 1;
const ICONS = {
  query: undefined,
  test: ClipboardCheck,
  pipeline: Workflow,
  topic: Rows3,
  view: Radio,
  stream: GitCommitVertical,
  related: ListTree,
  streams: Search,
  groups: Users,
  subscriptions: Users,
  schemas: FileJson,
  details: Info,
  welcome: Compass,
  queryLog: History,
};

export function TabStrip({ tabs, activeTabId }: { tabs: readonly Tab[]; activeTabId?: string }): ReactNode {
  const lastClosed = useClosedTabs(({ closed }) => closed.at(-1)?.tab.title);
  usePaletteItems(() =>
    tabs.map((tab, index) => {
      const command = NUMBERED_TABS[index];
      return {
        group: 'Open tabs',
        icon: ICONS[tab.kind] ?? SquareTerminal,
        label: tab.title,
        ...onConnection(connectionOf(tab)),
        keys: command && shortcutLabel(command),
        open: () => activateTab(tab.id),
      };
    }),
  );
  return (
    <div className="tab-strip">
      <TabCommands tabs={tabs} activeTabId={activeTabId} />
      <Tabs.List className="tab-list" aria-label="Tabs">
        {tabs.map((tab) => (
          <TabHandle key={tab.id} tab={tab} inFront={tab.id === activeTabId} />
        ))}
      </Tabs.List>
      <IconButton
        icon={Plus}
        label="New tab"
        title={`New tab (${shortcutLabel('newTab')})`}
        onClick={() => openBlankTab()}
      />
      <NewTabMenu />
      <span className="fill" />
      {lastClosed !== undefined && (
        <IconButton
          icon={Undo2}
          label="Reopen closed tab"
          title={`Reopen "${lastClosed}" (${shortcutLabel('reopenTab')})`}
          onClick={reopenTab}
        />
      )}
      <ActivityButton />
    </div>
  );
}

function TabHandle({ tab, inFront }: { tab: Tab; inFront: boolean }): ReactNode {
  const consuming = useIsConsuming(tab.id);
  const running = useAnyRun(tab.id, (run) => isActive(run.status.phase)) || consuming;
  const Icon = ICONS[tab.kind];
  const connection = useSavedConnection(connectionOf(tab));
  const [renaming, setRenaming] = useState(false);
  const trigger = useRef<HTMLButtonElement>(null);
  useCommand('renameTab', () => setRenaming(true), inFront);
  useEffect(() => {
    const handle = trigger.current?.parentElement;
    if (!inFront || !handle?.parentElement) return;
    // A longer title or a narrower strip can push it out of view again.
    const observer = new ResizeObserver(() => handle.scrollIntoView({ inline: 'nearest' }));
    for (const element of [handle, handle.parentElement]) observer.observe(element);
    return () => observer.disconnect();
  }, [inFront]);

  return (
    <div className="tab" data-front={inFront} data-colour={connection?.colour}>
      <Tabs.Trigger
        ref={trigger}
        value={tab.id}
        title={connection && `${tab.title}, on ${connection.name}`}
        onDoubleClick={() => setRenaming(true)}
        onAuxClick={(event) => event.button === MIDDLE_BUTTON && closeTab(tab.id)}
      >
        {Icon ? (
          <Icon className="tab-icon" data-running={running} />
        ) : (
          <span className="tab-dot" data-running={running} />
        )}
        <span className="truncate">{tab.title}</span>
        {connection?.colour && <ColourShape colour={connection.colour} />}
      </Tabs.Trigger>
      {/* A tab list may hold only tabs, so the keyboard and screen readers close one by its shortcut. */}
      <IconButton
        icon={X}
        label={`Close (${shortcutLabel('closeTab')})`}
        aria-hidden
        tabIndex={-1}
        onClick={() => closeTab(tab.id)}
      />
      {renaming && (
        <input
          className="input"
          aria-label="Tab name"
          defaultValue={tab.title}
          ref={selectOnMount}
          onBlur={({ target }) => {
            updateTab(tab.id, { title: target.value.trim() || tab.title });
            setRenaming(false);
          }}
          onKeyDown={(event) => {
            if (event.key === 'Escape') event.currentTarget.value = tab.title;
            else if (event.key !== 'Enter' || event.nativeEvent.isComposing) return;
            event.preventDefault();
            trigger.current?.focus();
          }}
        />
      )}
    </div>
  );
}

function selectOnMount(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}
