import type { MethodDefinition } from '@grpc/grpc-js';
import { RiffleError } from '../../shared/errors.ts';
import { parseHostAndPort } from '../network/address.ts';
import { restate } from '../network/failures.ts';
import { anySignal, untilAborted } from '../system/signals.ts';
import { answerOf, Call, type Method } from './call.ts';
import type { Cluster } from './cluster.ts';
import type { Link } from './link.ts';
import { explain, type Purpose, Refusal } from './refusals.ts';
import { DEFAULT_PORT } from './seeds.ts';

const MAX_REDIRECTS = 3;
/** A write waits for a majority of the cluster's disks, and may be large. */
const WRITE_MILLIS = 15_000;

export interface Errand<Request> extends Purpose {
  readonly method: Method<Request>;
  /** Only the leader is sure to take it. */
  readonly wantsLeader?: boolean;
}

/**
 * Makes a call on the right node, and gives what `begin` makes of it. A node that is not the leader has done nothing,
 * so the call is made again where it points. Nothing else is repeated.
 */
export async function start<Request, Result>(
  cluster: Cluster,
  errand: Errand<Request>,
  callersSignal: AbortSignal,
  begin: (call: Call<Request>) => Promise<Result>,
): Promise<Result> {
  const signal = anySignal(callersSignal, cluster.closed);
  signal.throwIfAborted();
  const headers = cluster.headers();
  let link = await cluster.link(errand.wantsLeader ?? false, signal);
  for (let redirects = 0; ; redirects++) {
    // Another call may have given the connection up just now.
    if (!link.isUp) throw new RiffleError('INTERRUPTED', 'The connection was lost.', { hint: 'Try again.' });
    const call = new Call(link, errand.method, headers, signal);
    try {
      return await begin(call);
    } catch (error) {
      call.cancel();
      const leader =
        error instanceof Refusal &&
        error.exception === 'not-leader' &&
        parseHostAndPort(
          error.trailer('leader-endpoint-host') ?? '',
          Number(error.trailer('leader-endpoint-port')) || DEFAULT_PORT,
        );
      if (!leader || redirects === MAX_REDIRECTS) throw failureOf(error, cluster, link, errand);
      link = await untilAborted(cluster.redirect(link, leader), signal);
    }
  }
}

/** A call with one answer. `recover` may turn a refusal into an outcome. */
export function ask<Request, Answer, Recovered = never>(
  cluster: Cluster,
  errand: Errand<Request> & {
    readonly method: MethodDefinition<Request, Answer>;
    recover?(refusal: Refusal): Recovered | undefined;
  },
  requests: readonly Request[],
  signal: AbortSignal,
): Promise<Answer | Recovered> {
  return start(cluster, errand, signal, (call) =>
    answerOf(call.sendAll(requests), errand.method, errand.ifLost ? WRITE_MILLIS : undefined).catch(
      (error: unknown) => {
        const recovered = error instanceof Refusal ? errand.recover?.(error) : undefined;
        if (recovered === undefined) throw error;
        return recovered;
      },
    ),
  );
}

/** What to throw for a failed call. A node that has dropped it is given up, so that the next call looks again. */
export function failureOf(error: unknown, cluster: Cluster, link: Link, purpose: Purpose): unknown {
  if (error instanceof Refusal) {
    if (error.isDrop || error.exception === 'not-leader') link.close();
    return explain(error, purpose, link.address, cluster.access);
  }
  const mayHaveArrived = purpose.ifLost && error instanceof RiffleError && error.code === 'UNREACHABLE';
  return mayHaveArrived ? restate(error, { code: 'INTERRUPTED', hint: purpose.ifLost }) : error;
}
