import type { TopicInfo } from '../../shared/connections.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import { openRegistry } from '../registry/client.ts';
import type { ReadRequest, Source, TopicRead } from '../sources/source.ts';
import { anySignal } from '../system/signals.ts';
import { Cluster } from './client/cluster.ts';
import { NO_ERROR, topicFailure } from './client/failures.ts';
import type { TopicMetadata } from './client/requests.ts';
import { Bandwidth } from './read/bandwidth.ts';
import { KafkaRead } from './read/kafka-read.ts';
import { planRead } from './read/plan.ts';
import type { ReadPlan } from './read/span.ts';
import { openTimeline } from './read/timeline.ts';
import { TopicClient, type TopicContext } from './read/topic-client.ts';

const BOUNDED_PATIENCE_MILLIS = 30_000;
const TIMELINE_PATIENCE_MILLIS = 3_000;

/** Where a read began, and on which topic of its name. */
interface Begun {
  readonly plan: ReadPlan;
  readonly id: string | undefined;
}

function problemOf({ name, errorCode, partitions }: TopicMetadata): string | undefined {
  if (errorCode !== NO_ERROR) return topicFailure(errorCode, name).message;
  const leaderless = partitions
    .flatMap(({ partitionId, leader }) => (leader < 0 ? partitionId : []))
    .sort((a, b) => a - b);
  if (leaderless.length === 0) return undefined;
  return leaderless.length === 1
    ? `Partition ${leaderless[0]} has no leader.`
    : `Partitions ${leaderless.join(', ')} have no leader.`;
}

/** Connects on first use. `patienceMillis` is how long a bounded read outlasts a broker's absence. */
export function createKafkaSource(settings: KafkaAccess, patienceMillis = BOUNDED_PATIENCE_MILLIS): Source {
  const cluster = new Cluster(settings);
  const bandwidth = new Bandwidth(settings.maxBytesPerSecond);
  const closing = new AbortController();

  function openTopic(
    name: string,
    signal: AbortSignal,
    manner: Pick<TopicContext, 'id' | 'listener' | 'patienceMillis' | 'partial'>,
  ): Promise<TopicClient> {
    signal.addEventListener('abort', () => cluster.closeIdleConnections(), { once: true });
    return TopicClient.open({ ...manner, name, cluster, bandwidth, signal: anySignal(signal, closing.signal) });
  }

  async function read(request: ReadRequest, signal: AbortSignal, earlier?: Begun): Promise<TopicRead> {
    const topic = await openTopic(request.topic, signal, {
      id: earlier?.id,
      listener: request.listener,
      partial: request.partial,
      patienceMillis: request.range.to.kind === 'live' ? Number.POSITIVE_INFINITY : patienceMillis,
    });
    const plan = earlier?.plan ?? (await planRead(topic, request));
    const again = (next: AbortSignal): Promise<TopicRead> => read(request, next, { plan, id: topic.id });
    return Object.assign(new KafkaRead(topic, plan), { again });
  }

  return {
    registry: openRegistry(settings),

    async listTopics(signal: AbortSignal): Promise<TopicInfo[]> {
      const { topics } = await cluster.metadata('all', anySignal(signal, closing.signal));
      return topics
        .map((topic) => ({
          name: topic.name,
          partitions: topic.partitions.length,
          internal: topic.internal,
          problem: problemOf(topic),
        }))
        .sort((a, b) => (a.name < b.name ? -1 : 1));
    },

    clusterId: async (signal) => (await cluster.metadata([], anySignal(signal, closing.signal))).clusterId,
    read,

    async timeline(name, partitions, signal) {
      const topic = await openTopic(name, signal, { listener: undefined, patienceMillis: TIMELINE_PATIENCE_MILLIS });
      return openTimeline(topic, partitions);
    },

    async close(): Promise<void> {
      closing.abort();
      cluster.closeIdleConnections();
    },
  };
}
