import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import type { EventReader } from './store.ts';

/** `connectionId` is what the app's spans name. The command line has none, and makes none. */
export type EventAccess = (KurrentAccess & { readonly connectionId?: string }) | { readonly kind: 'sandbox' };

/** `sandbox` belongs to the caller, and stays open. */
export async function openEventReader(
  access: EventAccess,
  sandbox: EventReader,
): Promise<EventReader & { close(): Promise<void> }> {
  if (access.kind === 'kurrent') return (await import('../kurrent/open.ts')).openKurrent(access);
  return {
    read: (request, signal) => sandbox.read(request, signal),
    subscribe: (request, signal) => sandbox.subscribe(request, signal),
    close: async () => {},
  };
}
