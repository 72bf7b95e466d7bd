import type { TopicInfo } from '../../shared/connections.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import type { ReadRequest, Source, TopicRead } from '../sources/source.ts';
import { Cluster } from './client/cluster.ts';
import { anySignal } from './client/signals.ts';
import { Bandwidth } from './read/bandwidth.ts';
import { KafkaRead } from './read/kafka-read.ts';
import { planRead } from './read/plan.ts';
import type { ReadPlan } from './read/span.ts';
import { TopicClient } from './read/topic-client.ts';

const BOUNDED_PATIENCE_MILLIS = 30_000;

/** Connects on first use. `patienceMillis` is how long a bounded read outlasts a broker's absence. */
export function createKafkaSource(settings: KafkaAccess, patienceMillis = BOUNDED_PATIENCE_MILLIS): Source {
  const cluster = new Cluster(settings);
  const bandwidth = new Bandwidth(settings.maxBytesPerSecond);
  const closing = new AbortController();

  async function read(request: ReadRequest, signal: AbortSignal, earlierPlan?: ReadPlan): Promise<TopicRead> {
    signal.addEventListener('abort', () => cluster.closeIdleConnections(), { once: true });
    const topic = await TopicClient.open({
      name: request.topic,
      cluster,
      bandwidth,
      listener: request.listener,
      patienceMillis: request.range.to.kind === 'live' ? Number.POSITIVE_INFINITY : patienceMillis,
      signal: anySignal(signal, closing.signal),
    });
    const plan = earlierPlan ?? (await planRead(topic, request));
    return Object.assign(new KafkaRead(topic, plan), { again: (next: AbortSignal) => read(request, next, plan) });
  }

  return {
    async listTopics(signal: AbortSignal): Promise<TopicInfo[]> {
      const { topics } = await cluster.metadata('all', anySignal(signal, closing.signal));
      return topics
        .map(({ name, partitions, internal }) => ({ name, partitions: partitions.length, internal }))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
    },

    read,

    async close(): Promise<void> {
      closing.abort();
      cluster.closeIdleConnections();
    },
  };
}
