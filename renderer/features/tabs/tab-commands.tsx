import type { ReactNode } from 'react';
import type { Command } from '../../../shared/commands.ts';
import type { Tab } from '../../../shared/workspace.ts';
import { useCommand } from '../../lib/commands.ts';
import { openFluentExample } from '../fluent/actions.ts';
import { openBlankTest, openTestFile } from '../testbench/actions.ts';
import { activateNeighbour, activateTab, closeTab, openBlankTab, reopenTab, useClosedTabs } from './actions.ts';

export const NUMBERED_TABS = ['tab1', 'tab2', 'tab3', 'tab4', 'tab5', 'tab6', 'tab7', 'tab8'] as const;

export function TabCommands({ tabs, activeTabId }: { tabs: readonly Tab[]; activeTabId?: string }): ReactNode {
  const anyClosed = useClosedTabs(({ closed }) => closed.length > 0);
  useCommand('newTab', () => openBlankTab());
  useCommand('newFluent', openFluentExample);
  useCommand('newTest', openBlankTest);
  useCommand('openTest', openTestFile);
  useCommand('closeTab', () => closeTab(activeTabId), tabs.length > 0);
  useCommand('reopenTab', reopenTab, anyClosed);
  useCommand('nextTab', () => activateNeighbour(1), tabs.length > 1);
  useCommand('previousTab', () => activateNeighbour(-1), tabs.length > 1);
  return (
    <>
      {NUMBERED_TABS.map((command, index) => (
        <GoToTab key={command} command={command} tab={tabs[index]} />
      ))}
      <GoToTab command="lastTab" tab={tabs.at(-1)} />
    </>
  );
}

function GoToTab({ command, tab }: { command: Command; tab: Tab | undefined }): ReactNode {
  useCommand(command, () => tab && activateTab(tab.id), tab !== undefined);
  return null;
}
