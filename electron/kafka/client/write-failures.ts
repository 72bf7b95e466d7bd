import { RiffleError } from '../../../shared/errors.ts';
import { groupDigits } from '../../../shared/wording.ts';
import { describeCode, TransientError } from './failures.ts';

export const UNKNOWN_SERVER_ERROR = -1;
export const TOPIC_ALREADY_EXISTS = 36;
/** An old broker's way to say that it has the batch already. */
export const DUPLICATE_SEQUENCE_NUMBER = 46;
/** From a broker that wants a producer which it has forgotten to start over. */
export const UNKNOWN_PRODUCER_ID = 59;

const ASK_FOR_RIGHTS = "Ask the cluster's administrator for Write on the topic, and Create for a new one.";
const CHECK_CLUSTER = "Check the cluster's health and the broker's log, then run again.";

const EXPLANATIONS: Readonly<Record<string, readonly [cause: string, hint: string]>> = {
  TOPIC_AUTHORIZATION_FAILED: ['you are not allowed to', ASK_FOR_RIGHTS],
  CLUSTER_AUTHORIZATION_FAILED: ['you are not allowed to', ASK_FOR_RIGHTS],
  INVALID_TOPIC_EXCEPTION: ["the name is taken or is one of Kafka's own", 'Choose another name.'],
  INVALID_TIMESTAMP: [
    "a record's timestamp is too far from the broker's clock",
    "Kafka 4 takes none over an hour ahead. Check the time field, or the topic's message.timestamp.after.max.ms and before.max.ms.",
  ],
  INVALID_RECORD: [
    'it finds a record invalid, as a compacted topic does one without a key',
    'Give the records keys (in a query, with PARTITION BY or GROUP BY), or choose another topic.',
  ],
};

export function isTooLarge(code: number): boolean {
  return ['MESSAGE_TOO_LARGE', 'RECORD_LIST_TOO_LARGE'].includes(describeCode(code).type);
}

export function recordTooLarge(topic: string, bytes: number): RiffleError {
  return new RiffleError('WRITE_REFUSED', `A record of ${groupDigits(bytes)} bytes is too large for "${topic}".`, {
    hint: "Make it smaller, or raise the topic's max.message.bytes.",
  });
}

/** `action` is such as `write to "orders"`, and `detail` is the broker's own message. */
export function writeFailure(code: number, action: string, detail?: string | null): RiffleError {
  const { type, retriable } = describeCode(code);
  const [cause, hint] = EXPLANATIONS[type] ?? [type, CHECK_CLUSTER];
  const message = `The broker refused to ${action}: ${cause}.${detail ? ` It says: ${detail}` : ''}`;
  return new (retriable ? TransientError : RiffleError)('WRITE_REFUSED', message, { hint });
}
