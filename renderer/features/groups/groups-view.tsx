import { ChevronRight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { GroupDetail } from '../../../shared/admin.ts';
import type { GroupsTab } from '../../../shared/workspace.ts';
import { Button } from '../../ui/button.tsx';
import { useConnectionName } from '../connections/connection-name.ts';
import { updateTab } from '../tabs/actions.ts';
import { InFrontContext, useInFront } from '../tabs/in-front.ts';
import { GroupList } from './group-list.tsx';
import { GroupView } from './group-view.tsx';
import { type History, NO_HISTORY, withSample } from './history.ts';

const KEPT_HISTORIES = 20;

export function GroupsView({ tab: { id, connectionId, group } }: { tab: GroupsTab }): ReactNode {
  const inFront = useInFront();
  const connection = useConnectionName(connectionId);
  const [histories, setHistories] = useState<ReadonlyMap<string, History>>(new Map());
  const record = ({ group: name, partitions }: GroupDetail): void => {
    const second = Math.floor(Date.now() / 1000) * 1000;
    const others = [...histories].filter(([each]) => each !== name).slice(1 - KEPT_HISTORIES);
    setHistories(new Map(others).set(name, withSample(histories.get(name) ?? NO_HISTORY, partitions, second)));
  };
  const listed = group === undefined;
  return (
    <div className="column">
      <header className="bar group-path">
        {listed ? (
          <h2>Consumer groups</h2>
        ) : (
          <>
            <Button variant="quiet" autoFocus onClick={() => updateTab(id, { group: undefined })}>
              All groups
            </Button>
            <ChevronRight className="muted" />
            <h2 className="truncate prose">{group}</h2>
          </>
        )}
        <span className="fill" />
        <span className="muted truncate">{connection}</span>
      </header>
      <div className="fill">
        {/* Kept while a group is shown, for its filter, order and scroll position. */}
        <div className="group-layer" inert={!listed} aria-hidden={!listed}>
          <InFrontContext value={inFront && listed}>
            <GroupList connectionId={connectionId} onOpen={(name) => updateTab(id, { group: name })} />
          </InFrontContext>
        </div>
        {!listed && (
          <div className="group-layer">
            <GroupView
              key={group}
              connectionId={connectionId}
              group={group}
              history={histories.get(group) ?? NO_HISTORY}
              onSample={record}
            />
          </div>
        )}
      </div>
    </div>
  );
}
