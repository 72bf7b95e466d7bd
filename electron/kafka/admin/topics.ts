import type { ConfigEntry, NewTopic, PartitionDetail } from '../../../shared/admin.ts';
import { RiffleError } from '../../../shared/errors.ts';
import { checkTopicName } from '../../sources/writing.ts';
import { pause } from '../../system/signals.ts';
import { NO_ERROR, topicFailure, UNKNOWN_TOPIC_OR_PARTITION } from '../client/failures.ts';
import type { TopicMetadata } from '../client/requests.ts';
import { type AdminContext, reachableBroker } from './context.ts';
import { asProblem, refusal } from './failures.ts';
import { lookAtLogs } from './logs.ts';
import { createTopicRequest, deleteTopicRequest, describeConfigsRequest } from './protocol/topic-requests.ts';

const SOURCE_ORDER: readonly ConfigEntry['source'][] = ['topic', 'broker', 'default'];
const SETTLE_MILLIS = 5000;
const SETTLE_STEP_MILLIS = 50;

export async function describePartitions(context: AdminContext, topic: string): Promise<PartitionDetail[]> {
  const { partitions, failedTopics } = await lookAtLogs(context, [topic]);
  if (partitions.size === 0) throw failedTopics.get(topic) ?? topicFailure(UNKNOWN_TOPIC_OR_PARTITION, topic);
  return [...partitions.values()].map(({ partition, leader, metadata, bounds, problem }) => ({
    partition,
    leader: leader?.nodeId,
    replicas: metadata.replicas,
    inSync: metadata.isr,
    offline: metadata.offlineReplicas ?? [],
    offsets: bounds && {
      first: String(bounds.first),
      lastStable: String(bounds.lastStable),
      highWatermark: String(bounds.highWatermark),
    },
    problem,
  }));
}

/** The topic's own settings come first, then the broker's. */
export async function describeConfiguration(context: AdminContext, topic: string): Promise<ConfigEntry[]> {
  const reply = await context.cluster.send(
    await reachableBroker(context),
    describeConfigsRequest(topic),
    context.signal,
  );
  const { errorCode, errorMessage, entries } = reply;
  if (errorCode === UNKNOWN_TOPIC_OR_PARTITION) throw topicFailure(errorCode, topic);
  if (errorCode !== NO_ERROR) {
    throw refusal(errorCode, `read the configuration of "${topic}"`, 'DescribeConfigs on the topic', errorMessage);
  }
  const rank = ({ source }: ConfigEntry): number => SOURCE_ORDER.indexOf(source);
  return entries.sort((a, b) => rank(a) - rank(b) || (a.name < b.name ? -1 : 1));
}

export async function createTopic(context: AdminContext, wanted: NewTopic): Promise<void> {
  const { topic } = wanted;
  checkTopicName(topic);
  const reply = await context.cluster.send(await reachableBroker(context), createTopicRequest(wanted), context.signal);
  if (reply.errorCode !== NO_ERROR) {
    throw refusal(reply.errorCode, `create "${topic}"`, 'Create on the topic', reply.errorMessage);
  }
  await settle(context, topic, ({ errorCode }) => errorCode !== UNKNOWN_TOPIC_OR_PARTITION);
}

export async function deleteTopic(context: AdminContext, topic: string): Promise<void> {
  const { cluster, signal } = context;
  const [found] = (await cluster.metadata([topic], signal)).topics;
  if (found?.internal) {
    throw new RiffleError('WRITE_REFUSED', `"${topic}" is one of Kafka's own topics, and the cluster needs it.`);
  }
  const { errorCode, errorMessage } = await cluster.send(
    await reachableBroker(context),
    deleteTopicRequest(topic),
    signal,
  );
  if (errorCode === UNKNOWN_TOPIC_OR_PARTITION) throw topicFailure(errorCode, topic);
  if (errorCode !== NO_ERROR) throw refusal(errorCode, `delete "${topic}"`, 'Delete on the topic', errorMessage);
  await settle(context, topic, (metadata) => metadata.errorCode !== NO_ERROR);
}

/** A broker hears of a change a moment after the controller has made it. The change stands, whatever happens here. */
async function settle(
  { cluster, signal }: AdminContext,
  topic: string,
  isShown: (metadata: TopicMetadata) => boolean,
): Promise<void> {
  try {
    for (let waited = 0; waited < SETTLE_MILLIS; waited += SETTLE_STEP_MILLIS) {
      if ((await cluster.metadata([topic], signal)).topics.every(isShown)) return;
      await pause(SETTLE_STEP_MILLIS, signal);
    }
  } catch (error) {
    asProblem(error);
  }
}
