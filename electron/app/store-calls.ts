import type { EventStore } from '../events/store.ts';
import { scoped } from '../system/signals.ts';
import type { Services } from './services.ts';

type StoreCall = <Result>(
  connectionId: string,
  work: (store: EventStore, signal: AbortSignal) => Promise<Result>,
) => Promise<Result>;

/** Short work on one of main's event stores. What it opens ends with it, and a write also ends as writes go off. */
export function storeCalls({ connections, writes }: Services): { look: StoreCall; write: StoreCall } {
  const until =
    (off?: AbortSignal): StoreCall =>
    (connectionId, work) =>
      scoped([off], async (signal) => work(await connections.events(connectionId), signal));
  return { look: until(), write: async (connectionId, work) => until(writes.permit(connectionId))(connectionId, work) };
}
