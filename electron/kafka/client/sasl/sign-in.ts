import type { RiffleError } from '../../../../shared/errors.ts';
import { ConnectionError, serverSays } from '../../../network/failures.ts';
import { type Address, formatAddress } from '../address.ts';
import { NO_ERROR } from '../failures.ts';
import type { Request } from '../wire.ts';
import type { Mechanism } from './mechanism.ts';
import { authenticateRequest, handshakeRequest, UNSUPPORTED_SASL_MECHANISM } from './requests.ts';
import { RENEW_AFTER } from './token-cache.ts';

/** A socket on which only the greeting has passed. */
export interface Line {
  readonly address: Address;
  ask<Reply>(request: Request<Reply>): Promise<Reply>;
}

/** Resolves to the time after which the session is too near its end to be used. */
export async function signIn(line: Line, mechanism: Mechanism): Promise<number> {
  const { name, offering, hint, secrets } = mechanism;
  const { errorCode, enabled } = await line.ask(handshakeRequest(name));
  if (errorCode === UNSUPPORTED_SASL_MECHANISM) {
    throw failure(line, `does not take ${name}. It takes ${enabled.join(', ')}`, 'Choose one of those.');
  }
  if (errorCode !== NO_ERROR) {
    throw failure(line, 'does not use SASL', 'Turn SASL off, or use the port of a listener that has it.');
  }

  const refusal = (words: string | null): RiffleError =>
    failure(line, `refused ${offering}${serverSays(words, secrets)}`, hint);
  let usableUntil = Number.POSITIVE_INFINITY;
  const say = async (message: string): Promise<string> => {
    const sentAt = Date.now();
    const reply = await line.ask(authenticateRequest(message));
    if (reply.errorCode !== NO_ERROR) throw refusal(reply.errorMessage);
    if (reply.lifetimeMillis > 0) usableUntil = sentAt + reply.lifetimeMillis * RENEW_AFTER;
    return reply.challenge;
  };
  await mechanism.converse({ say, refusal });
  return usableUntil;
}

/** A listener that wants SASL just hangs up on those without it, but lists its mechanisms if asked for a wrong one. */
export async function signInNeeded(line: Line): Promise<RiffleError | undefined> {
  const { errorCode, enabled } = await line.ask(handshakeRequest('NONE'));
  if (errorCode !== UNSUPPORTED_SASL_MECHANISM || enabled.length === 0) return undefined;
  return failure(line, `needs a SASL sign-in, by ${enabled.join(', ')}`, 'Set up SASL for the connection.');
}

function failure({ address }: Line, problem: string, hint: string): RiffleError {
  return new ConnectionError('AUTHENTICATION', `${formatAddress(address)} ${problem}.`, { hint, step: 'signIn' });
}
