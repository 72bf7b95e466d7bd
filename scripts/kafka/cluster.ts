import { type Broker, newQuorum, startBroker } from './broker.ts';
import { freePort } from './ports.ts';

/**
 * A throwaway cluster, in the order of its node ids, which start at 1. The first node is also the only controller, so
 * leaders move only while that one runs. With a `firstPort`, the nodes listen on it and those after it.
 */
export async function startCluster(nodes: number, firstPort?: number): Promise<Broker[]> {
  const quorum = await newQuorum();
  const ports = await Promise.all(
    Array.from({ length: nodes }, (_, index) => freePort(firstPort && firstPort + index)),
  );
  const replicas = String(Math.min(nodes, 3));
  const properties = {
    'default.replication.factor': replicas,
    'offsets.topic.replication.factor': replicas,
    'transaction.state.log.replication.factor': replicas,
    // By default a dead broker leads its partitions for 9 more seconds.
    'broker.session.timeout.ms': '2000',
    'replica.fetch.backoff.ms': '50',
    'replica.fetch.wait.max.ms': '100',
    // The default is 128 MB.
    'log.cleaner.dedupe.buffer.size': String(8 * 2 ** 20),
  };
  const starts = await Promise.allSettled(
    ports.map((port, index) => startBroker({ port, properties, heap: '256m', member: { quorum, nodeId: index + 1 } })),
  );
  const brokers = starts.flatMap((start) => (start.status === 'fulfilled' ? start.value : []));
  const failure = starts.find((start) => start.status === 'rejected');
  if (!failure) return brokers;
  await Promise.all(brokers.map((broker) => broker.stop()));
  throw failure.reason;
}
