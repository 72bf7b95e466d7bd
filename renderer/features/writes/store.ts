import { create } from 'zustand';
import { SANDBOX } from '../../../shared/connections.ts';
import { refreshListing } from '../connections/store.ts';

/** Mirrors main's switches, by connection id. Main turns them all off for a new page. */
const useSwitches = create<Readonly<Record<string, boolean | undefined>>>(() => ({ [SANDBOX.id]: true }));

export function useWritesAllowed(connectionId: string): boolean {
  return useSwitches((switches) => switches[connectionId] === true);
}

export async function allowWrites(connectionId: string, allowed: boolean): Promise<void> {
  await window.riffle.call('connection.allowWrites', { connectionId, allowed });
}

export function watchWrites(): void {
  window.riffle.on('connection.writesChanged', ({ connectionId, allowed }) => {
    useSwitches.setState({ [connectionId]: allowed });
  });
  window.riffle.on('connection.topicsChanged', ({ connectionId }) => refreshListing(connectionId));
}
