import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import type { EventReader, EventStore } from './store.ts';

/** `connectionId` is what the app's spans name. The command line has none, and makes none. */
export type EventAccess = (KurrentAccess & { readonly connectionId?: string }) | { readonly kind: 'sandbox' };

export type OpenReader = EventReader & Pick<EventStore, 'close'>;

/** Each kind's code loads on first use. Every Sandbox store is a new one, so a host opens it once. */
export async function openEventStore(access: EventAccess): Promise<EventStore> {
  if (access.kind === 'sandbox') return (await import('../sandbox/events/store.ts')).createSandboxStore();
  return (await import('../kurrent/open.ts')).openKurrent(access);
}

/** `sandbox` belongs to the caller, and stays open. */
export async function openEventReader(access: EventAccess, sandbox: EventReader): Promise<OpenReader> {
  if (access.kind !== 'sandbox') return openEventStore(access);
  return {
    read: (request, signal) => sandbox.read(request, signal),
    subscribe: (request, signal) => sandbox.subscribe(request, signal),
    close: async () => {},
  };
}
