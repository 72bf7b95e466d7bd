import './subscriptions.css';
import type { ReactNode } from 'react';
import type { SubscriptionsTab } from '../../../shared/workspace.ts';
import { GroupLayers } from '../groups/group-layers.tsx';
import { updateTab } from '../tabs/actions.ts';
import { SubscriptionList } from './subscription-list.tsx';
import { SubscriptionView } from './subscription-view.tsx';

export function SubscriptionsView({ tab: { id, connectionId, stream, group } }: { tab: SubscriptionsTab }): ReactNode {
  const open = stream !== undefined && group !== undefined ? { connectionId, stream, group } : undefined;
  const showAll = (): void => updateTab(id, { stream: undefined, group: undefined });
  const path = open && (
    <>
      {group} <span className="muted">on {stream}</span>
    </>
  );
  return (
    <GroupLayers
      connectionId={connectionId}
      title="Persistent subscriptions"
      narrowedTo={path ?? stream}
      onShowAll={showAll}
      list={
        <SubscriptionList
          connectionId={connectionId}
          stream={open ? undefined : stream}
          onOpen={(name) => updateTab(id, { stream: name.stream, group: name.group })}
        />
      }
    >
      {open && <SubscriptionView key={JSON.stringify(open)} tabId={id} target={open} onDeleted={showAll} />}
    </GroupLayers>
  );
}
