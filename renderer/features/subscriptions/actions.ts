import type { GroupName } from '../../../shared/subscription-groups.ts';
import { showSoleTab } from '../tabs/actions.ts';

/** A `stream` alone narrows the list to that stream's groups. */
export function openSubscriptionsTab(connectionId: string, { stream, group }: Partial<GroupName> = {}): void {
  showSoleTab({ kind: 'subscriptions', id: crypto.randomUUID(), title: 'Subscriptions', connectionId, stream, group });
}
