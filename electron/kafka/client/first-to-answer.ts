import { RiffleError } from '../../../shared/errors.ts';
import { anySignal } from '../../system/signals.ts';
import type { Address } from './address.ts';
import type { ConnectionPool } from './connection-pool.ts';
import { TransientError } from './failures.ts';
import { metadataRequest } from './requests.ts';

/**
 * Dials all at once, so that a dead address costs no wait. Signs in at one at a time, so that a wrong password is
 * tried once: a few tries can lock an account.
 */
export async function firstToAnswer(
  pool: ConnectionPool,
  candidates: readonly Address[],
  { signsIn }: { signsIn: boolean },
  signal: AbortSignal,
): Promise<Address> {
  const race = new AbortController();
  const untilDecided = anySignal(signal, race.signal);
  let queue: Promise<unknown> = Promise.resolve();
  let winner: Address | undefined;

  const attempts = candidates.map((address) =>
    pool.use(address, signal, async (connection) => {
      await connection.greet(untilDecided);
      const ask = async (): Promise<void> => {
        try {
          untilDecided.throwIfAborted();
          await connection.send(metadataRequest([]), untilDecided);
          winner ??= address;
          race.abort();
        } catch (error) {
          if (signsIn && isFinal(error) && error.code === 'AUTHENTICATION') race.abort(error);
          throw error;
        }
      };
      const turn = signsIn ? queue.then(ask) : ask();
      queue = turn.catch(() => {});
      await turn;
    }),
  );
  const outcomes = await Promise.allSettled(attempts);
  signal.throwIfAborted();
  if (winner) return winner;
  race.signal.throwIfAborted();
  // What a live address had to say matters more than that another is dead.
  const errors = outcomes.flatMap((outcome) => (outcome.status === 'rejected' ? [outcome.reason] : []));
  throw errors.find(isFinal) ?? errors[0];
}

function isFinal(error: unknown): error is RiffleError {
  return error instanceof RiffleError && !(error instanceof TransientError);
}
