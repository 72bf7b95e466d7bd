import { type ReactNode, useState } from 'react';
import type { GroupDetail } from '../../../shared/admin.ts';
import type { GroupsTab } from '../../../shared/workspace.ts';
import { updateTab } from '../tabs/actions.ts';
import { GroupLayers } from './group-layers.tsx';
import { GroupList } from './group-list.tsx';
import { GroupView } from './group-view.tsx';
import { type History, NO_HISTORY, withSample } from './history.ts';

const KEPT_HISTORIES = 20;

export function GroupsView({ tab: { id, connectionId, group } }: { tab: GroupsTab }): ReactNode {
  const [histories, setHistories] = useState<ReadonlyMap<string, History>>(new Map());
  const record = ({ group: name, partitions }: GroupDetail): void => {
    const second = Math.floor(Date.now() / 1000) * 1000;
    const others = [...histories].filter(([each]) => each !== name).slice(1 - KEPT_HISTORIES);
    setHistories(new Map(others).set(name, withSample(histories.get(name) ?? NO_HISTORY, partitions, second)));
  };
  return (
    <GroupLayers
      connectionId={connectionId}
      title="Consumer groups"
      narrowedTo={group}
      onShowAll={() => updateTab(id, { group: undefined })}
      list={<GroupList connectionId={connectionId} onOpen={(name) => updateTab(id, { group: name })} />}
    >
      {group !== undefined && (
        <GroupView
          key={group}
          connectionId={connectionId}
          group={group}
          history={histories.get(group) ?? NO_HISTORY}
          onSample={record}
        />
      )}
    </GroupLayers>
  );
}
