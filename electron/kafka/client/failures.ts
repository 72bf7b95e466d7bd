import errors from 'kafkajs/src/protocol/error.js';
import { RiffleError } from '../../../shared/errors.ts';
import { type Address, formatAddress } from './address.ts';

/** A failure that may pass: a lost connection, a leader on the move. */
export class TransientError extends RiffleError {}

export const NO_ERROR = 0;
export const OFFSET_OUT_OF_RANGE = 1;
export const LEADER_NOT_AVAILABLE = 5;
const CORRUPT_MESSAGE = 2;
const UNKNOWN_TOPIC_OR_PARTITION = 3;
const REPLICA_NOT_AVAILABLE = 9;
const INVALID_TOPIC = 17;
const TOPIC_AUTHORIZATION_FAILED = 29;

const CHECK_BROKER = 'Check that the broker is running, and that the host and port are right.';
const CHECK_NETWORK = 'Check the host and port, and any VPN or firewall on the way.';
const CHECK_LISTENER = "Check that this is the port of a broker's PLAINTEXT listener, not one that needs TLS or SASL.";

function unreachable(message: string, hint: string): TransientError {
  return new TransientError('UNREACHABLE', message, { hint });
}

export function socketFailure(address: Address, error: NodeJS.ErrnoException): RiffleError {
  if (error instanceof RiffleError) return error;
  const where = formatAddress(address);
  if (error.syscall === 'getaddrinfo') {
    return unreachable(`The host name "${address.host}" was not found.`, 'Check its spelling, and your VPN or DNS.');
  }
  if (error.code === 'ECONNREFUSED') return unreachable(`${where} refused the connection.`, CHECK_BROKER);
  if (error.code === 'ECONNRESET' || error.code === 'EPIPE') return closedByPeer(address);
  return unreachable(`${where} cannot be reached (${error.code ?? error.message}).`, CHECK_NETWORK);
}

export function closedByPeer(address: Address): RiffleError {
  return unreachable(`${formatAddress(address)} closed the connection.`, CHECK_LISTENER);
}

export function silence(address: Address, millis: number): RiffleError {
  return unreachable(`${formatAddress(address)} did not answer within ${millis / 1000} seconds.`, CHECK_NETWORK);
}

/** `opening` is the start of a reply that cannot be Kafka's. */
export function notKafka(address: Address, opening?: Buffer): RiffleError {
  const where = formatAddress(address);
  if (opening?.toString('latin1', 0, 4) === 'HTTP') {
    return unreachable(`${where} is an HTTP server, not a Kafka broker.`, "Use the broker's own port, often 9092.");
  }
  const isTlsAlert = opening?.[0] === 0x15 && opening[1] === 0x03;
  return isTlsAlert
    ? unreachable(`${where} expects TLS, and Riffle connects in plain text only.`, CHECK_LISTENER)
    : unreachable(`${where} sent a reply that is not Kafka's.`, CHECK_LISTENER);
}

export function wrongAdvertisedListener(nodeId: number, address: Address, problem: string): RiffleError {
  const message = `The cluster answered, but advertises broker ${nodeId} at ${formatAddress(address)}. ${problem}`;
  return new TransientError('ADVERTISED_LISTENER', message, {
    hint: 'If that broker is running, set its advertised.listeners to an address that reaches it from this computer.',
  });
}

export function clusterChanged(address: Address): RiffleError {
  const message = `${formatAddress(address)} now leads to another cluster, where this read's offsets mean nothing.`;
  return new RiffleError('CLUSTER_CHANGED', message, {
    hint: 'Check any port-forward or tunnel. Run again to read the cluster that is there now.',
  });
}

/** What an error code in a topic's metadata means. */
export function topicFailure(code: number, topic: string): RiffleError {
  if (code !== UNKNOWN_TOPIC_OR_PARTITION && code !== INVALID_TOPIC) return brokerFailure(code, `topic "${topic}"`);
  return new RiffleError('UNKNOWN_TOPIC', `The cluster has no topic "${topic}".`, {
    hint: 'Check the name against the list of topics; it may have been deleted.',
  });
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
  const known = errors.errorCodes.find((error) => error.code === code);
  const message = `The broker cannot serve ${subject} (${known?.type ?? `error ${code}`}).`;
  const details = { hint: "Check the cluster's health and the broker's log, then run again." };
  if (code === CORRUPT_MESSAGE) return new RiffleError('CORRUPT_DATA', message, details);
  const mayPass = known?.retriable || code === REPLICA_NOT_AVAILABLE || code === OFFSET_OUT_OF_RANGE;
  return new (mayPass ? TransientError : RiffleError)('UNREACHABLE', message, details);
}
