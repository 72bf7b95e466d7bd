import { type Broker, brokersOf, type Cluster } from '../client/cluster.ts';
import { TransientError } from '../client/failures.ts';
import { metadataRequest } from '../client/requests.ts';

export interface AdminContext {
  readonly cluster: Cluster;
  readonly signal: AbortSignal;
}

/** The controller if it answers, and otherwise any broker that does: under KRaft each passes requests on. */
export async function reachableBroker({ cluster, signal }: AdminContext): Promise<Broker> {
  const metadata = await cluster.metadata([], signal);
  const isController = ({ nodeId }: Broker): number => Number(nodeId === metadata.controllerId);
  let failure = new TransientError('UNREACHABLE', 'The cluster has no live broker.', {
    hint: "Check the cluster's health.",
  });
  for (const broker of [...brokersOf(metadata).values()].sort((a, b) => isController(b) - isController(a))) {
    try {
      await cluster.send(broker, metadataRequest([]), signal);
      return broker;
    } catch (error) {
      if (!(error instanceof TransientError)) throw error;
      failure = error;
    }
  }
  throw failure;
}
