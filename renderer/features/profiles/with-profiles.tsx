import './profiles.css';
import { ChartColumn } from 'lucide-react';
import { type ReactNode, useEffect } from 'react';
import { Group, Panel, Separator } from 'react-resizable-panels';
import type { Profile, RowFilter } from '../../../shared/calls/profiles.ts';
import { shortcutLabel, useCommand } from '../../lib/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { type AnyRun, useAnyRun } from '../runs/store.ts';
import { useInFront } from '../tabs/in-front.ts';
import { SavedPanel } from '../workspace/saved-panel.tsx';
import { FilterBar } from './filter-bar.tsx';
import { ProfilePane } from './profile-pane.tsx';
import { addRowFilter, hasCaughtUp, sendShown, showProfile, useProfiled, useShown } from './store.ts';

interface WithProfilesProps {
  readonly tabId: string;
  readonly run: AnyRun;
  /** True where the tab has taken the filter as one of its own. */
  readonly takesFilter?: (filter: RowFilter, profile: Profile) => boolean;
  readonly children: ReactNode;
}

/** A result, over its filters and beside the profile of one of its columns. */
export function WithProfiles({ tabId, run, takesFilter, children }: WithProfilesProps): ReactNode {
  const chosen = useProfiled((profiled) => profiled[tabId]);
  const { columns, rowCount } = run.status;
  const shown = useShown(tabId);
  useEffect(() => sendShown(run.id, shown), [run.id, shown]);
  const caughtUp = hasCaughtUp(run.status);
  // A sort that began while the run was reading would otherwise stay one of its first rows.
  useEffect(() => {
    if (caughtUp) void window.riffle.call('view.refresh', { runId: run.id });
  }, [run.id, caughtUp]);
  return (
    <div className="column fill">
      <Group className="fill" disabled={!useInFront()}>
        <Panel id={`${tabId}-rows`} minSize={120}>
          <div className="column">{children}</div>
        </Panel>
        {chosen && columns.length > 0 && rowCount > 0 && (
          <>
            <Separator className="splitter" aria-label="Resize the profile" />
            <SavedPanel
              name="profile"
              id={`${tabId}-profile`}
              defaultSize={310}
              minSize={200}
              groupResizeBehavior="preserve-pixel-size"
            >
              <ProfilePane
                run={run}
                chosen={chosen}
                onChoose={(column) => showProfile(tabId, column)}
                onFilter={(filter, profile) => takesFilter?.(filter, profile) || addRowFilter(tabId, filter)}
              />
            </SavedPanel>
          </>
        )}
      </Group>
      {/* Above the grid it would move a header from under the pointer, between the clicks that sort and reverse. */}
      {shown.filters.length + shown.sort.length > 0 && <FilterBar tabId={tabId} run={run} shown={shown} />}
    </div>
  );
}

export function ProfileButton({ tabId }: { tabId: string }): ReactNode {
  const isOpen = useProfiled((profiled) => profiled[tabId] !== undefined);
  const hasRows = useAnyRun(tabId, ({ status }) => status.rowCount > 0) ?? false;
  const toggle = (): void => showProfile(tabId, isOpen ? undefined : 'first');
  useCommand('profile', toggle, useInFront() && hasRows);
  return (
    <IconButton
      icon={ChartColumn}
      label="Column profile"
      title={`Column profile (${shortcutLabel('profile')})`}
      aria-pressed={isOpen && hasRows}
      disabled={!hasRows}
      onClick={toggle}
    />
  );
}
