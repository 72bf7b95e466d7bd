import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import type { EventStore } from '../events/store.ts';
import { Cluster } from './cluster.ts';
import { KurrentGroups } from './groups.ts';
import { read, subscribe } from './reads.ts';
import { append, remove } from './writes.ts';

export function kurrentStore(access: KurrentAccess): EventStore {
  const cluster = new Cluster(access);
  return {
    read: (...call) => read(cluster, ...call),
    subscribe: (...call) => subscribe(cluster, ...call),
    append: (...call) => append(cluster, ...call),
    delete: (...call) => remove(cluster, ...call),
    groups: new KurrentGroups(cluster),
    close: async () => cluster.close(),
  };
}
