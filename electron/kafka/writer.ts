import { RiffleError } from '../../shared/errors.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import type { Destination } from '../sources/destination.ts';
import type { NewRecord, TopicWriter } from '../sources/writer.ts';
import { checkTopicName, stamp } from '../sources/writing.ts';
import { anySignal } from '../system/signals.ts';
import { createTopicRequest } from './admin/protocol/topic-requests.ts';
import { Cluster, type Leaders } from './client/cluster.ts';
import { NO_ERROR, TransientError } from './client/failures.ts';
import { TOPIC_ALREADY_EXISTS, writeFailure } from './client/write-failures.ts';
import { findController } from './write/controller.ts';
import { partitionOf } from './write/partitioner.ts';
import { persist, type WriteContext } from './write/persist.ts';
import { TopicProducer } from './write/topic-producer.ts';
import { readRules } from './write/topic-rules.ts';

const PATIENCE_MILLIS = 30_000;

type Send = (records: readonly NewRecord[]) => Promise<void>;

function openContext(settings: KafkaAccess, signal: AbortSignal, patienceMillis: number): WriteContext {
  const cluster = new Cluster(settings);
  signal.addEventListener('abort', () => cluster.closeIdleConnections(), { once: true });
  return { cluster, patienceMillis, signal: anySignal(signal) };
}

/** An idempotent producer, which connects on first use. Aborting `signal` ends it, even in the middle of a write. */
export function createKafkaWriter(
  settings: KafkaAccess,
  signal: AbortSignal,
  patienceMillis = PATIENCE_MILLIS,
): TopicWriter {
  const context = openContext(settings, signal, patienceMillis);
  const senders = new Map<string, Send>();
  // Calls take turns, and all fail once one has: what followed a failed write would leave a gap.
  let turn: Promise<unknown> = Promise.resolve();

  async function senderFor(topic: string, create?: 'stream' | 'table'): Promise<Send> {
    const send = senders.get(topic) ?? (await openSender(context, topic, create));
    senders.set(topic, send);
    return send;
  }

  return {
    async prepare(topic, create) {
      turn = turn.then(() => senderFor(topic, create));
      await turn;
    },
    async write(topic, records) {
      turn = turn.then(async () => (await senderFor(topic))(records));
      await turn;
    },
  };
}

/** Lasts until `signal` aborts. */
export async function openKafkaDestination(
  settings: KafkaAccess,
  topic: string,
  signal: AbortSignal,
  patienceMillis = PATIENCE_MILLIS,
): Promise<Destination> {
  const context = openContext(settings, signal, patienceMillis);
  const leaders = await findTopic(context, topic);
  const { clusterId } = await context.cluster.metadata([], signal);
  return {
    clusterId: clusterId ?? settings.bootstrap,
    partitions: leaders.size,
    rules: () => readRules(context, topic),
    producer: (saved) => TopicProducer.start(context, topic, leaders, saved),
  };
}

async function openSender(context: WriteContext, topic: string, create?: 'stream' | 'table'): Promise<Send> {
  const leaders = await findTopic(context, topic, create);
  const producer = await TopicProducer.start(context, topic, leaders);
  let writes = 0;
  return (records) => {
    const turn = writes++;
    // Among the partitions that there were at the start: to use a later one would move keys, and so reorder them.
    return producer.write(
      stamp(records).map(({ key, value, timestamp, headers }) => {
        return { key, value, timestamp, headers, partition: partitionOf(key, leaders.size, turn) };
      }),
    );
  };
}

async function findTopic(context: WriteContext, topic: string, create?: 'stream' | 'table'): Promise<Leaders> {
  const { cluster, signal } = context;
  checkTopicName(topic);
  // Not retried: at the start, an address that does not answer is a wrong setting rather than an outage.
  await cluster.prove(await findController(context), signal);
  cluster.pin();

  return persist(context, topic, () =>
    cluster.leaders(topic, signal).catch((error: unknown) => {
      if (!create || !isUnknownTopic(error)) throw error;
      return createTopic(context, topic, create === 'table');
    }),
  );
}

async function createTopic(context: WriteContext, topic: string, compacted: boolean): Promise<Leaders> {
  const { cluster, signal } = context;
  const request = createTopicRequest({ topic, configs: compacted ? [['cleanup.policy', 'compact']] : [] });
  const { errorCode, errorMessage } = await cluster.send(await findController(context), request, signal);
  if (errorCode !== NO_ERROR && errorCode !== TOPIC_ALREADY_EXISTS) {
    throw writeFailure(errorCode, `create "${topic}"`, errorMessage);
  }
  return cluster.leaders(topic, signal).catch((error: unknown) => {
    // A broker hears of a new topic a moment after the controller has made it.
    throw isUnknownTopic(error) ? new TransientError('UNKNOWN_TOPIC', 'The new topic has not appeared.') : error;
  });
}

function isUnknownTopic(error: unknown): boolean {
  return error instanceof RiffleError && error.code === 'UNKNOWN_TOPIC';
}
