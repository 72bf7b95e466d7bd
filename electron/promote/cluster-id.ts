import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import { Cluster } from '../kafka/client/cluster.ts';

export async function clusterIdOf(access: KafkaAccess, signal: AbortSignal): Promise<string | null> {
  const cluster = new Cluster(access);
  try {
    return (await cluster.metadata([], signal)).clusterId;
  } finally {
    cluster.closeIdleConnections();
  }
}
