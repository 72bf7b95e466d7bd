import { type ErrorCode, RiffleError } from '../../../shared/errors.ts';

const CODES = {
  appendSize: 'LIMIT',
  eventSize: 'LIMIT',
  badPosition: 'KURRENT',
  badFilter: 'KURRENT',
  badStream: 'KURRENT',
  groupExists: 'KURRENT',
  groupDropped: 'INTERRUPTED',
  tooManySubscribers: 'KURRENT',
  replaying: 'KURRENT',
} as const satisfies Record<string, ErrorCode>;

/** A failure that a server tells apart from others that have the same code in Riffle. */
export class Refusal extends RiffleError {
  readonly reason: keyof typeof CODES;

  constructor(reason: keyof typeof CODES, message: string, hint?: string) {
    super(CODES[reason], message, { hint });
    this.reason = reason;
  }
}

export function streamDeleted(stream: string): RiffleError {
  return new RiffleError('STREAM_DELETED', `The stream "${stream}" has been deleted for good.`, {
    hint: 'Its name cannot be used again. Its events may still be in $all.',
  });
}

export function unknownStream(stream: string): RiffleError {
  return new RiffleError('UNKNOWN_STREAM', `There is no stream "${stream}".`, {
    hint: 'Check the name, which is case-sensitive. A soft-deleted stream comes back when it is appended to.',
  });
}
