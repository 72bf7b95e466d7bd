import type { ConnectionCheck } from '../../shared/connection-check.ts';
import { toErrorInfo } from '../../shared/errors.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import { Cluster } from './client/cluster.ts';
import { anySignal } from './client/signals.ts';

/** Reaches the bootstrap address and then every broker at the address that it advertises. Rejects only if aborted. */
export async function checkKafka(settings: KafkaAccess, signal: AbortSignal): Promise<ConnectionCheck> {
  const cluster = new Cluster(settings);
  const done = new AbortController();
  const untilDone = anySignal(signal, done.signal);
  try {
    const { brokers, topics } = await cluster.metadata('all', untilDone);
    await Promise.all([...brokers].map(([nodeId, address]) => cluster.prove({ nodeId, address }, untilDone)));
    return { kind: 'ok', servers: [], brokers: brokers.size, topics: topics.filter((topic) => !topic.internal).length };
  } catch (error) {
    signal.throwIfAborted();
    return { kind: 'failed', servers: [], error: toErrorInfo(error) };
  } finally {
    done.abort();
    cluster.closeIdleConnections();
  }
}
