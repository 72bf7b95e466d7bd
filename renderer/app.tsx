import type { ReactNode } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { ActivityDock } from './features/activity/activity-dock.tsx';
import { Sidebar } from './features/connections/sidebar.tsx';
import { FileIntake } from './features/files/file-intake.tsx';
import { useTimeZoneSetting } from './features/grid/time-zone.ts';
import { ShownHistory } from './features/history/shown-history.tsx';
import { CommandDialogs } from './features/palette/command-dialogs.tsx';
import { ResendJobs } from './features/produce/resend-jobs.tsx';
import { TabArea } from './features/tabs/tab-area.tsx';
import { SavedPanel } from './features/workspace/saved-panel.tsx';
import { loadWorkspace, useWorkspace } from './features/workspace/store.ts';
import { WorkspaceBanners } from './features/workspace/workspace-banners.tsx';
import { WorkspaceCommands } from './features/workspace/workspace-commands.tsx';
import { Button } from './ui/button.tsx';
import { ErrorState } from './ui/states.tsx';

export function App(): ReactNode {
  useTimeZoneSetting();
  const loading = useWorkspace((state) => state.loading);
  if (loading.kind === 'pending') return null;
  if (loading.kind === 'failed') {
    return (
      <ErrorState error={loading.error}>
        <Button onClick={loadWorkspace}>Try again</Button>
      </ErrorState>
    );
  }
  return (
    <Group>
      <SavedPanel
        name="sidebar"
        defaultSize={236}
        minSize={180}
        maxSize="45%"
        groupResizeBehavior="preserve-pixel-size"
      >
        <Sidebar />
        <FileIntake />
        <CommandDialogs />
      </SavedPanel>
      <Separator className="splitter" aria-label="Resize the sidebar" />
      <Panel>
        <ActivityDock>
          <main className="column">
            <WorkspaceBanners />
            <WorkspaceCommands />
            <ResendJobs />
            <TabArea />
            <ShownHistory />
          </main>
        </ActivityDock>
      </Panel>
    </Group>
  );
}
