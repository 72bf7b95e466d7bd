import type { ReactNode } from 'react';
import type { TopicTab } from '../../../shared/workspace.ts';
import { openGroupsTab } from '../tabs/actions.ts';
import { GroupList } from './group-list.tsx';

export function TopicConsumers({ tab: { connectionId, topic } }: { tab: TopicTab }): ReactNode {
  return <GroupList connectionId={connectionId} topic={topic} onOpen={(group) => openGroupsTab(connectionId, group)} />;
}
