import errors from 'kafkajs/src/protocol/error.js';
import { RiffleError } from '../../../shared/errors.ts';
import { ConnectionError, restate, TransientError, unreachable } from '../../network/failures.ts';
import { type Address, formatAddress } from './address.ts';

export { TransientError };

export const NO_ERROR = 0;
export const OFFSET_OUT_OF_RANGE = 1;
export const LEADER_NOT_AVAILABLE = 5;
const CORRUPT_MESSAGE = 2;
export const UNKNOWN_TOPIC_OR_PARTITION = 3;
const REPLICA_NOT_AVAILABLE = 9;
const INVALID_TOPIC = 17;
const TOPIC_AUTHORIZATION_FAILED = 29;

/** Those of a fetch by id, which kafkajs does not know. The next look at the metadata tells what became of the topic. */
const NEWER_CODES = [
  { code: 100, type: 'UNKNOWN_TOPIC_ID', retriable: true },
  { code: 103, type: 'INCONSISTENT_TOPIC_ID', retriable: true },
];
const KNOWN_CODES = [...errors.errorCodes, ...NEWER_CODES];

/** Kafka's name for an error code, and whether asking again may help. */
export function describeCode(code: number): { type: string; retriable: boolean } {
  return KNOWN_CODES.find((error) => error.code === code) ?? { type: `error ${code}`, retriable: false };
}

/** `opening` is the start of a reply that cannot be Kafka's. */
export function notKafka(address: Address, opening?: Buffer): RiffleError {
  const where = formatAddress(address);
  if (opening?.toString('latin1', 0, 4) === 'HTTP') {
    return unreachable(`${where} is an HTTP server, not a Kafka broker.`, "Use the broker's own port, often 9092.");
  }
  const isTlsAlert = opening?.[0] === 0x15 && opening[1] === 0x03;
  return isTlsAlert
    ? new ConnectionError('TLS', `${where} expects TLS.`, { hint: 'Turn TLS on for the connection.', step: 'tls' })
    : unreachable(`${where} sent a reply that is not Kafka's.`, "Check that this is the port of a broker's listener.");
}

/** Says of `error` that it arose at a broker's advertised address, and not at the bootstrap's. */
export function advertisedAddressFailure(nodeId: number, address: Address, error: RiffleError): RiffleError {
  const message = `The cluster answered, but advertises broker ${nodeId} at ${formatAddress(address)}. ${error.message}`;
  if (!(error instanceof TransientError)) return restate(error, { message });
  const hint =
    'If that broker is running, map that address to one that reaches it from this computer, or change its ' +
    'advertised.listeners.';
  return restate(error, { code: 'ADVERTISED_LISTENER', message, hint });
}

/** `stranger` is "cluster" or "broker". */
export function strangerAnswers(stranger: string, local: Address | undefined): RiffleError {
  const where = local ? `at ${formatAddress(local)}, where the address map leads` : 'there';
  return new TransientError('UNREACHABLE', `Another ${stranger} answers ${where}.`, { step: 'clusterId' });
}

export function clusterChanged(address: Address): RiffleError {
  const message = `${formatAddress(address)} now leads to another cluster, where this read's offsets mean nothing.`;
  return new RiffleError('CLUSTER_CHANGED', message, {
    hint: 'Check any port-forward or tunnel. Read again to see the cluster that is there now.',
  });
}

/** What an error code in a topic's metadata means. */
export function topicFailure(code: number, topic: string): RiffleError {
  if (code !== UNKNOWN_TOPIC_OR_PARTITION && code !== INVALID_TOPIC) return brokerFailure(code, `topic "${topic}"`);
  return new RiffleError('UNKNOWN_TOPIC', `The cluster has no topic "${topic}".`, {
    hint: 'Check the name against the list of topics; it may have been deleted.',
  });
}

/** The topic that a read began on is no more. */
export class TopicGone extends RiffleError {
  constructor(topic: string, { madeAnew }: { madeAnew: boolean }) {
    super('UNKNOWN_TOPIC', `The topic "${topic}" was deleted${madeAnew ? ' and made anew' : ''} during the read.`, {
      hint: madeAnew ? 'Read again to see the new topic.' : 'Read again once it has been created anew.',
    });
  }
}

export function partitionFailure(code: number, topic: string, partition: number): RiffleError {
  return brokerFailure(code, `partition ${partition} of "${topic}"`);
}

function brokerFailure(code: number, subject: string): RiffleError {
  if (code === TOPIC_AUTHORIZATION_FAILED) {
    return new RiffleError('FORBIDDEN', `You are not allowed to read ${subject}.`, {
      hint: "Ask the cluster's administrator for Read and Describe on the topic.",
    });
  }
  const { type, retriable } = describeCode(code);
  const message = `The broker cannot serve ${subject} (${type}).`;
  const details = { hint: "Check the cluster's health and the broker's log, then try again." };
  if (code === CORRUPT_MESSAGE) return new RiffleError('CORRUPT_DATA', message, details);
  const mayPass = retriable || code === REPLICA_NOT_AVAILABLE || code === OFFSET_OUT_OF_RANGE;
  return new (mayPass ? TransientError : RiffleError)('UNREACHABLE', message, details);
}
