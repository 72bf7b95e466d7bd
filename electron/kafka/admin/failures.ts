import { RiffleError } from '../../../shared/errors.ts';
import { describeCode } from '../client/failures.ts';

export const UNKNOWN_MEMBER_ID = 25;
export const GROUP_ID_NOT_FOUND = 69;

/** `action` is such as `delete "orders"`, `right` is the ACL that it takes, and `detail` the broker's own message. */
export function refusal(code: number, action: string, right: string, detail?: string | null): RiffleError {
  const name = describeCode(code).type;
  if (name.endsWith('AUTHORIZATION_FAILED')) {
    return new RiffleError('FORBIDDEN', `You are not allowed to ${action}.`, {
      hint: `Ask the cluster's administrator for ${right}.`,
    });
  }
  if (name === 'REQUEST_TIMED_OUT') {
    return new RiffleError('UNREACHABLE', `The broker has not managed to ${action} in time.`, {
      hint: 'It may still do so. Look again before you repeat it.',
    });
  }
  const message = `The broker refused to ${action}${detail ? `: ${detail}` : ` (${name}).`}`;
  return new RiffleError('WRITE_REFUSED', message);
}

/** Keeps the failure of one broker, topic or group as a value. A cancellation or a fault of Riffle's goes on up. */
export function asProblem(error: unknown): RiffleError {
  if (error instanceof RiffleError) return error;
  throw error;
}
