import { Activity, TriangleAlert } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import { create } from 'zustand';
import { useCommand } from '../../lib/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { ErrorBoundary } from '../../ui/error-boundary.tsx';
import { SavedPanel } from '../workspace/saved-panel.tsx';

const ActivityPanel = lazy(async () => ({ default: (await import('./activity-panel.tsx')).ActivityPanel }));

const useDock = create(() => ({ open: false }));

function toggle(): void {
  useDock.setState(({ open }) => ({ open: !open }));
}

export function ActivityButton(): ReactNode {
  const { open } = useDock();
  const [failing, setFailing] = useState(false);
  useEffect(() => window.riffle.on('activity.changed', ({ exportFailing }) => setFailing(exportFailing)), []);
  return (
    <IconButton
      icon={failing ? TriangleAlert : Activity}
      label="Activity"
      title={failing ? 'Activity: spans could not be exported' : 'Activity: the spans of appends and subscriptions'}
      style={failing ? { color: 'var(--warning)' } : undefined}
      aria-pressed={open}
      onClick={toggle}
    />
  );
}

/** Puts the Activity panel, while it is open, below `children`. */
export function ActivityDock({ children }: { children: ReactNode }): ReactNode {
  const { open } = useDock();
  useCommand('activity', toggle);
  return (
    <Group orientation="vertical">
      <Panel id="tabs" minSize={160}>
        {children}
      </Panel>
      {open && <Separator className="splitter" aria-label="Resize the Activity panel" />}
      {open && (
        <SavedPanel name="activity" id="activity" defaultSize={280} minSize={120}>
          <ErrorBoundary subject="The Activity panel" onRetry={toggle}>
            <Suspense>
              <ActivityPanel onClose={toggle} />
            </Suspense>
          </ErrorBoundary>
        </SavedPanel>
      )}
    </Group>
  );
}
