import { status } from '@grpc/grpc-js';
import { Refusal as StoreRefusal } from '../../../electron/events/memory/refusal.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { GroupName } from '../../../shared/subscription-groups.ts';

/** Ends a call with this status and these trailers. */
export class Refusal extends Error {
  readonly code: status;
  readonly trailers: Readonly<Record<string, string>>;

  constructor(code: status, message: string, trailers: Readonly<Record<string, string>> = {}) {
    super(message);
    this.code = code;
    this.trailers = trailers;
  }
}

export function invalid(message: string): Refusal {
  return new Refusal(status.INVALID_ARGUMENT, message);
}

export function required<Value>(value: Value | undefined, name: string): Value {
  if (value === undefined) throw invalid(`The request has no ${name}.`);
  return value;
}

export function accessDenied(): Refusal {
  return new Refusal(status.PERMISSION_DENIED, 'Access Denied', { exception: 'access-denied' });
}

export function shuttingDown(): Refusal {
  return new Refusal(status.UNAVAILABLE, 'Server Is Shutting Down');
}

const GROUP_REFUSALS = {
  'persistent-subscription-does-not-exist': [status.NOT_FOUND, 'does not exist'],
  'persistent-subscription-exists': [status.ALREADY_EXISTS, 'exists'],
  'persistent-subscription-dropped': [status.CANCELLED, 'was dropped'],
  'persistent-subscription-failed': [status.INTERNAL, 'failed'],
  'maximum-subscribers-reached': [status.FAILED_PRECONDITION, 'has all the subscribers that it allows'],
} as const;

const GROUP_EXCEPTIONS: Partial<Record<StoreRefusal['reason'], keyof typeof GROUP_REFUSALS>> = {
  groupExists: 'persistent-subscription-exists',
  groupDropped: 'persistent-subscription-dropped',
  tooManySubscribers: 'maximum-subscribers-reached',
};

export function groupRefusal(
  exception: keyof typeof GROUP_REFUSALS,
  { stream, group }: GroupName,
  reason?: string,
): Refusal {
  const [code, outcome] = GROUP_REFUSALS[exception];
  return new Refusal(
    code,
    `Subscription group ${group} on stream ${stream} ${outcome}${reason ? `: ${reason}` : '.'}`,
    {
      exception,
      'stream-name': stream,
      'group-name': group,
      ...(reason && { reason }),
    },
  );
}

/** What a server answers where the store has thrown `error`, in a call about that stream or group. */
export function refusalOf(error: unknown, { stream = '', group }: Partial<GroupName>): Refusal {
  if (error instanceof Refusal) return error;
  if (!(error instanceof RiffleError)) return new Refusal(status.UNKNOWN, String(error));
  if (error.code === 'FORBIDDEN') return accessDenied();
  if (error.code === 'STREAM_DELETED') {
    return new Refusal(status.FAILED_PRECONDITION, `Event stream '${stream}' is deleted.`, {
      exception: 'stream-deleted',
      'stream-name': stream,
    });
  }
  if (group === undefined) return error.code === 'INTERRUPTED' ? shuttingDown() : invalid(error.message);
  const exception = error instanceof StoreRefusal && GROUP_EXCEPTIONS[error.reason];
  if (exception) return groupRefusal(exception, { stream, group });
  return error.code === 'UNKNOWN_GROUP'
    ? groupRefusal('persistent-subscription-does-not-exist', { stream, group })
    : groupRefusal('persistent-subscription-failed', { stream, group }, error.message);
}
