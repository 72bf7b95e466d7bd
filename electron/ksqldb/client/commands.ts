import { RiffleError } from '../../../shared/errors.ts';
import { restate } from '../../network/failures.ts';
import { pause } from '../../system/signals.ts';
import type { Entity } from '../server.ts';
import type { Endpoint } from './endpoint.ts';
import { command, commandStatus } from './replies.ts';

export const MAY_HAVE_RUN = 'The server may have carried out the statement. Check before you run it again.';

const PENDING = ['QUEUED', 'PARSING', 'EXECUTING'];
const FIRST_POLL_MILLIS = 50;
const SLOWEST_POLL_MILLIS = 1_000;
const POLL_TIMEOUT_MILLIS = 15_000;
const MAX_WAIT_MINUTES = 5;

/** The entity, with its command's outcome once it has one. A server stops waiting for that after five seconds. */
export async function settled(endpoint: Endpoint, entity: Entity, signal: AbortSignal): Promise<Entity> {
  const queued = command.safeParse(entity).data;
  if (!queued) return entity;
  const path = `/status/${queued.commandId.split('/').map(encodeURIComponent).join('/')}`;
  const giveUpAt = performance.now() + MAX_WAIT_MINUTES * 60_000;
  let current = queued.commandStatus;
  try {
    for (let delay = FIRST_POLL_MILLIS; PENDING.includes(current.status); delay *= 2) {
      if (performance.now() > giveUpAt) {
        throw new RiffleError('KSQLDB', `It is still ${current.status} after ${MAX_WAIT_MINUTES} minutes.`);
      }
      await pause(Math.min(delay, SLOWEST_POLL_MILLIS), signal);
      const answer = await endpoint.ask({ path }, signal, POLL_TIMEOUT_MILLIS);
      // Behind a load balancer, the node that answers may not have come to the command yet.
      if (answer.status !== 404) current = endpoint.expect(answer, commandStatus);
    }
  } catch (error) {
    if (!(error instanceof RiffleError)) throw error;
    const message = `The server queued the statement, but its outcome is not known. ${error.message}`;
    throw restate(error, { code: 'INTERRUPTED', message, hint: MAY_HAVE_RUN });
  }
  if (current.status === 'ERROR') throw endpoint.errorOf({ status: 200, reply: current });
  return { ...entity, commandStatus: current };
}
