import { RiffleError } from '../../shared/errors.ts';

/** Not an INTERRUPTED, which would be tried again. */
export function connectionClosed(): RiffleError {
  return new RiffleError('KURRENT', 'The connection has been closed.', { hint: 'Try again.' });
}
