import { type StatusObject, status } from '@grpc/grpc-js';
import { RiffleError } from '../../shared/errors.ts';
import type { KurrentAccess } from '../../shared/kurrent-settings.ts';
import { CREDENTIALS_NEED_TLS } from '../../shared/kurrent-string.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { groupDigits } from '../../shared/wording.ts';
import { type Address, formatAddress } from '../network/address.ts';
import { credentials } from '../network/credentials.ts';
import { ConnectionError, serverSays } from '../network/failures.ts';

/** What a call is about, for the wording of its failure. */
export interface Purpose {
  /** Completes "may not …": `read "orders"`. */
  readonly action: string;
  readonly stream?: string;
  readonly group?: string;
  /** What to do if the call may have taken effect unanswered. */
  readonly ifLost?: string;
}

/** A call that ended with a status other than OK. */
export class Refusal {
  readonly code: status;
  readonly words: string;
  private readonly trailers: StatusObject['metadata'];

  constructor({ code, details, metadata }: StatusObject) {
    this.code = code;
    this.words = details;
    this.trailers = metadata;
  }

  get exception(): string | undefined {
    return this.trailer('exception');
  }

  /** The node or the way to it has failed, and not the request. */
  get isDrop(): boolean {
    const drops = [status.UNAVAILABLE, status.CANCELLED, status.INTERNAL, status.ABORTED, status.DEADLINE_EXCEEDED];
    return this.exception === undefined && drops.includes(this.code);
  }

  trailer(name: string): string | undefined {
    return this.trailers.get(name)[0]?.toString();
  }
}

export function notKurrent(address: Address): RiffleError {
  return new ConnectionError('KURRENT', `${formatAddress(address)} does not answer as KurrentDB does.`, {
    hint: 'Check the port, which is usually 2113, and that any proxy on the way passes gRPC.',
  });
}

export function unknownStream(stream: string): RiffleError {
  return new RiffleError('UNKNOWN_STREAM', `There is no stream "${stream}".`, {
    hint: 'Check its spelling and case. A stream that was soft-deleted is gone until its next event.',
  });
}

export function explain(refusal: Refusal, purpose: Purpose, address: Address, access: KurrentAccess): RiffleError {
  const where = formatAddress(address);
  const says = serverSays(refusal.words, credentials(access, access.secrets?.server).secrets);
  const named = byException(refusal, purpose, says);
  if (named) return named;
  if (refusal.isDrop) {
    const hint = purpose.ifLost ?? 'Check that the server is running, and try again.';
    return new RiffleError('INTERRUPTED', `The call to ${where} was cut short${says}.`, { hint });
  }
  if (refusal.code === status.UNAUTHENTICATED) return notSignedIn(where, access);
  if (refusal.code === status.PERMISSION_DENIED) return forbidden(purpose, access);
  if (refusal.code === status.UNIMPLEMENTED) {
    return new RiffleError('KURRENT', `${where} offers no way to ${purpose.action}.`, {
      hint: 'Check that it is KurrentDB, or EventStoreDB 21.10 or later.',
    });
  }
  if (refusal.code === status.RESOURCE_EXHAUSTED && refusal.words.includes(String(LIMITS.eventMessage.max))) {
    return limitError('eventMessage', 'An event');
  }
  return new RiffleError('KURRENT', `${where} could not ${purpose.action}${says}.`, {
    hint: refusal.code === status.INVALID_ARGUMENT ? 'Correct it, and try again.' : "The server's log may say more.",
  });
}

/** The names come from the request, as a trailer cannot hold every letter. */
function byException(refusal: Refusal, { stream, group }: Purpose, says: string): RiffleError | undefined {
  const subscription = `persistent subscription "${group}" on "${stream}"`;
  switch (refusal.exception) {
    case 'stream-deleted':
      return new RiffleError('STREAM_DELETED', `The stream "${stream}" has been deleted for good.`, {
        hint: 'It has a tombstone, so its name cannot be used again. Its events stay in $all until a scavenge.',
      });
    case 'maximum-append-size-exceeded': {
      const most = groupDigits(Number(refusal.trailer('maximum-append-size')));
      return new RiffleError('LIMIT', `The server takes at most ${most} bytes in one append.`, {
        hint: 'Append fewer or smaller events at a time.',
      });
    }
    case 'not-leader':
      return new RiffleError('INTERRUPTED', 'The nodes of the cluster do not agree on a leader.', {
        hint: 'Try again once its election is over.',
      });
    case 'persistent-subscription-does-not-exist':
      return new RiffleError('UNKNOWN_GROUP', `There is no ${subscription}.`, { hint: 'Refresh the list.' });
    case 'persistent-subscription-exists':
      return new RiffleError('KURRENT', `There is already a ${subscription}.`, { hint: 'Choose another name.' });
    case 'persistent-subscription-dropped':
      return new RiffleError('INTERRUPTED', `The server dropped the consumers of the ${subscription}.`, {
        hint: 'It does so when a subscription is updated or deleted, and when its leader changes.',
      });
    case 'maximum-subscribers-reached':
      return new RiffleError('KURRENT', `The ${subscription} has as many consumers as it allows.`, {
        hint: 'Stop one of them, or raise its limit.',
      });
    case 'persistent-subscription-failed':
      return new RiffleError('KURRENT', `The ${subscription} failed${says}.`, { hint: 'Check its settings.' });
    default:
      return undefined;
  }
}

/** Why a call was anonymous, if it was. */
function anonymity({ auth, tls }: KurrentAccess): string | undefined {
  if (!auth) return tls?.certificateFile ? undefined : 'Add a user name and password to the connection.';
  return tls ? undefined : `${CREDENTIALS_NEED_TLS} Turn it on.`;
}

function notSignedIn(where: string, access: KurrentAccess): RiffleError {
  const anonymous = anonymity(access);
  const proof = { basic: 'user name or password', bearer: 'token', none: 'client certificate' };
  const message = anonymous ? 'needs you to sign in' : `refused the ${proof[access.auth?.kind ?? 'none']}`;
  const hint = anonymous ?? "Correct it in the connection's settings.";
  return new ConnectionError('AUTHENTICATION', `${where} ${message}.`, { hint, step: 'signIn' });
}

function forbidden({ action, stream, group }: Purpose, access: KurrentAccess): RiffleError {
  const anonymous = anonymity(access);
  const user = access.auth?.kind === 'basic' ? `The user "${access.auth.username}"` : 'This user';
  const rule =
    group !== undefined
      ? 'Managing a subscription takes the role $ops or $admins, and consuming takes the right to read its stream.'
      : stream?.startsWith('$')
        ? 'By default only $admins may use $all and the other streams that start with $.'
        : 'Ask an administrator for access.';
  return new RiffleError('FORBIDDEN', `${anonymous ? 'An anonymous user' : user} may not ${action}.`, {
    hint: anonymous ?? rule,
  });
}
