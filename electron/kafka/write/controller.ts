import type { Broker } from '../client/cluster.ts';
import { NO_ERROR, TransientError } from '../client/failures.ts';
import { writeFailure } from '../client/write-failures.ts';
import { type ProducerId, producerIdRequest } from '../client/write-requests.ts';
import type { WriteContext } from './persist.ts';

export async function findController({ cluster, signal }: WriteContext): Promise<Broker> {
  const { brokers, controllerId } = await cluster.metadata([], signal);
  const address = brokers.get(controllerId);
  if (address) return { nodeId: controllerId, address };
  throw new TransientError('UNREACHABLE', 'The cluster has no controller.', { hint: "Check the cluster's health." });
}

export async function newProducerId(context: WriteContext, topic: string): Promise<ProducerId> {
  const reply = await context.cluster.send(await findController(context), producerIdRequest(), context.signal);
  if (reply.errorCode !== NO_ERROR) throw writeFailure(reply.errorCode, `write to "${topic}"`);
  return reply;
}
