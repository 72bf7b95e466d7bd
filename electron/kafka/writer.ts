import { RiffleError } from '../../shared/errors.ts';
import type { KafkaAccess } from '../../shared/kafka-settings.ts';
import type { TopicWriter } from '../sources/writer.ts';
import { checkTopicName, stamp } from '../sources/writing.ts';
import { type Broker, Cluster, type Leaders } from './client/cluster.ts';
import { NO_ERROR, TransientError } from './client/failures.ts';
import { anySignal } from './client/signals.ts';
import { TOPIC_ALREADY_EXISTS, writeFailure } from './client/write-failures.ts';
import { createTopicRequest, producerIdRequest } from './client/write-requests.ts';
import { persist, type WriteContext } from './write/persist.ts';
import { TopicProducer } from './write/topic-producer.ts';

const PATIENCE_MILLIS = 30_000;

/** An idempotent producer, which connects on first use. Aborting `signal` ends it, even in the middle of a write. */
export function createKafkaWriter(
  settings: KafkaAccess,
  signal: AbortSignal,
  patienceMillis = PATIENCE_MILLIS,
): TopicWriter {
  const cluster = new Cluster(settings);
  const context: WriteContext = { cluster, patienceMillis, signal: anySignal(signal) };
  signal.addEventListener('abort', () => cluster.closeIdleConnections(), { once: true });
  const producers = new Map<string, TopicProducer>();
  // Calls take turns, and all fail once one has: what followed a failed write would leave a gap.
  let turn: Promise<unknown> = Promise.resolve();

  async function producerFor(topic: string, create?: 'stream' | 'table'): Promise<TopicProducer> {
    const producer = producers.get(topic) ?? (await openProducer(context, topic, create));
    producers.set(topic, producer);
    return producer;
  }

  return {
    async prepare(topic, create) {
      turn = turn.then(() => producerFor(topic, create));
      await turn;
    },
    async write(topic, records) {
      turn = turn.then(async () => (await producerFor(topic)).write(stamp(records)));
      await turn;
    },
  };
}

async function openProducer(context: WriteContext, topic: string, create?: 'stream' | 'table'): Promise<TopicProducer> {
  const { cluster, signal } = context;
  checkTopicName(topic);
  // Not retried: at the start, an address that does not answer is a wrong setting rather than an outage.
  await cluster.prove(await findController(context), signal);
  cluster.pin();

  const leaders = await persist(context, topic, () =>
    cluster.leaders(topic, signal).catch((error: unknown) => {
      if (!create || !isUnknownTopic(error)) throw error;
      return createTopic(context, topic, create === 'table');
    }),
  );
  const producer = await persist(context, topic, async () => {
    const reply = await cluster.send(await findController(context), producerIdRequest(), signal);
    if (reply.errorCode !== NO_ERROR) throw writeFailure(reply.errorCode, `write to "${topic}"`);
    return reply;
  });
  return new TopicProducer(context, topic, leaders, producer);
}

async function createTopic(context: WriteContext, topic: string, compacted: boolean): Promise<Leaders> {
  const { cluster, signal } = context;
  const request = createTopicRequest(topic, compacted);
  const { errorCode, errorMessage } = await cluster.send(await findController(context), request, signal);
  if (errorCode !== NO_ERROR && errorCode !== TOPIC_ALREADY_EXISTS) {
    throw writeFailure(errorCode, `create "${topic}"`, errorMessage);
  }
  return cluster.leaders(topic, signal).catch((error: unknown) => {
    // A broker hears of a new topic a moment after the controller has made it.
    throw isUnknownTopic(error) ? new TransientError('UNKNOWN_TOPIC', 'The new topic has not appeared.') : error;
  });
}

async function findController({ cluster, signal }: WriteContext): Promise<Broker> {
  const { brokers, controllerId } = await cluster.metadata([], signal);
  const address = brokers.get(controllerId);
  if (address) return { nodeId: controllerId, address };
  throw new TransientError('UNREACHABLE', 'The cluster has no controller.', { hint: "Check the cluster's health." });
}

function isUnknownTopic(error: unknown): boolean {
  return error instanceof RiffleError && error.code === 'UNKNOWN_TOPIC';
}
