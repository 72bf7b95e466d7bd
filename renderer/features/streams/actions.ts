import { showSoleTab } from '../tabs/actions.ts';

/** Without `name`, a tab that is open keeps what it is looking for. */
export function openStreamsTab(connectionId: string, name?: string): void {
  const tab = { kind: 'streams', id: crypto.randomUUID(), title: 'Streams', connectionId } as const;
  showSoleTab(name === undefined ? tab : { ...tab, query: { name } });
}
