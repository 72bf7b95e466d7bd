import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import type { EventStore } from '../events/store.ts';
import { connectionClosed } from './closed.ts';

/** Dials on first use, and loads gRPC only then. */
export function openKurrent(access: KurrentAccess): EventStore {
  let loading: Promise<EventStore> | undefined;
  let isClosed = false;
  const store = async (): Promise<EventStore> => {
    if (isClosed) throw connectionClosed();
    loading ??= import('./store.ts').then(({ kurrentStore }) => kurrentStore(access));
    return loading;
  };
  return {
    async *read(...call) {
      yield* (await store()).read(...call);
    },
    async *subscribe(...call) {
      yield* (await store()).subscribe(...call);
    },
    append: async (...call) => (await store()).append(...call),
    delete: async (...call) => (await store()).delete(...call),
    groups: {
      list: async (...call) => (await store()).groups.list(...call),
      info: async (...call) => (await store()).groups.info(...call),
      create: async (...call) => (await store()).groups.create(...call),
      update: async (...call) => (await store()).groups.update(...call),
      delete: async (...call) => (await store()).groups.delete(...call),
      replayParked: async (...call) => (await store()).groups.replayParked(...call),
      consume: async (...call) => (await store()).groups.consume(...call),
    },
    async close() {
      isClosed = true;
      await (await loading)?.close();
    },
  };
}
