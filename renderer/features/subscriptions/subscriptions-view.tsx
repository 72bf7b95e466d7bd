import type { ReactNode } from 'react';
import type { SubscriptionsTab } from '../../../shared/workspace.ts';
import { useConnectionName } from '../connections/connection-name.ts';

export function SubscriptionsView({ tab: { connectionId } }: { tab: SubscriptionsTab }): ReactNode {
  return (
    <header className="bar group-path">
      <h2>Persistent subscriptions</h2>
      <span className="fill" />
      <span className="muted truncate">{useConnectionName(connectionId)}</span>
    </header>
  );
}
