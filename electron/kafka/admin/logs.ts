import { partitionKey, type TopicPartition } from '../../../shared/admin.ts';
import type { RiffleError } from '../../../shared/errors.ts';
import { groupBy } from '../../system/collections.ts';
import type { Broker } from '../client/cluster.ts';
import { brokersOf } from '../client/cluster.ts';
import { LEADER_NOT_AVAILABLE, NO_ERROR, partitionFailure, topicFailure } from '../client/failures.ts';
import { type Isolation, listTopicsOffsetsRequest, type PartitionMetadata } from '../client/requests.ts';
import { maxOffset } from '../read/span.ts';
import { EARLIEST, LATEST } from '../read/topic-client.ts';
import type { AdminContext } from './context.ts';
import { asProblem } from './failures.ts';

export interface Bounds {
  readonly first: bigint;
  readonly lastStable: bigint;
  readonly highWatermark: bigint;
}

/** One partition as it stands. It has `bounds` or a `problem`. */
export interface Log extends TopicPartition {
  readonly metadata: PartitionMetadata;
  readonly leader: Broker | undefined;
  bounds?: Bounds;
  problem?: string;
}

export interface Logs {
  readonly clusterId: string | null;
  /** By `partitionKey`. */
  readonly partitions: ReadonlyMap<string, Log>;
  readonly failedTopics: ReadonlyMap<string, RiffleError>;
}

export async function lookAtLogs(context: AdminContext, topics: Iterable<string>): Promise<Logs> {
  const metadata = await context.cluster.metadata([...new Set(topics)], context.signal);
  const brokers = brokersOf(metadata);
  const logs: Log[] = [];
  const failedTopics = new Map<string, RiffleError>();
  for (const { name: topic, errorCode, partitions } of metadata.topics) {
    if (errorCode !== NO_ERROR) failedTopics.set(topic, topicFailure(errorCode, topic));
    for (const each of partitions.toSorted((a, b) => a.partitionId - b.partitionId)) {
      const leader = brokers.get(each.leader);
      const problem = leader ? undefined : `No leader for partition ${each.partitionId} of "${topic}".`;
      logs.push({ topic, partition: each.partitionId, metadata: each, leader, problem });
    }
  }

  // In this order, or records that arrive between two answers would look like an open transaction.
  const first = await listOffsets(context, logs, EARLIEST, 'uncommitted');
  const high = await listOffsets(context, logs, LATEST, 'uncommitted');
  const stable = await listOffsets(context, logs, LATEST, 'committed');
  for (const [log, lastStable] of stable) {
    const highWatermark = maxOffset(high.get(log) ?? lastStable, lastStable);
    log.bounds = { first: first.get(log) ?? lastStable, lastStable, highWatermark };
  }
  const partitions = new Map(logs.map((log) => [partitionKey(log), log]));
  return { clusterId: metadata.clusterId, partitions, failedTopics };
}

/** One request to each leader. A log that gets no answer is given its problem, and is not asked about again. */
export async function listOffsets(
  { cluster, signal }: AdminContext,
  logs: readonly Log[],
  time: number,
  isolation: Isolation,
): Promise<Map<Log, bigint>> {
  const offsets = new Map<Log, bigint>();
  async function ask(leader: Broker, led: readonly Log[]): Promise<void> {
    const topics = [...groupBy(led, ({ topic }) => topic)];
    const wanted = new Map(topics.map(([topic, each]) => [topic, each.map(({ partition }) => partition)]));
    try {
      const replies = await cluster.send(leader, listTopicsOffsetsRequest(wanted, time, isolation), signal);
      const listed = new Map(replies.map((reply) => [partitionKey(reply), reply]));
      for (const log of led) {
        const { errorCode = LEADER_NOT_AVAILABLE, offset = -1n } = listed.get(partitionKey(log)) ?? {};
        if (errorCode === NO_ERROR) offsets.set(log, offset);
        else log.problem = partitionFailure(errorCode, log.topic, log.partition).message;
      }
    } catch (error) {
      const { message } = asProblem(error);
      for (const log of led) log.problem = message;
    }
  }
  const byLeader = groupBy(logs, ({ leader, problem }) => (problem ? undefined : leader));
  await Promise.all([...byLeader].map(([leader, led]) => leader && ask(leader, led)));
  return offsets;
}

/** Why `logs` has no bounds for a partition. */
export function logProblem(logs: Logs, place: TopicPartition): string {
  return (
    logs.partitions.get(partitionKey(place))?.problem ??
    logs.failedTopics.get(place.topic)?.message ??
    `"${place.topic}" has no partition ${place.partition}.`
  );
}
