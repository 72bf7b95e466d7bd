import type { KafkaAccess } from '../../shared/kafka-settings.ts';

const watches = new WeakMap<KafkaAccess, { clusterId?: string | null; onChange(): void }>();

/** Calls `onChange` when a client that was opened with `access` meets another cluster than any of them last did. */
export function watchCluster(access: KafkaAccess, onChange: () => void): void {
  watches.set(access, { onChange });
}

export function noteCluster(access: KafkaAccess, clusterId: string | null): void {
  const watch = watches.get(access);
  if (!watch) return;
  const before = watch.clusterId;
  watch.clusterId = clusterId;
  if (before !== undefined && before !== clusterId) watch.onChange();
}
