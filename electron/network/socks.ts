import type { Socket } from 'node:net';
import type { RiffleError } from '../../shared/errors.ts';
import type { KafkaSettings } from '../../shared/kafka-settings.ts';
import { type Address, formatAddress, parseHostAndPort } from './address.ts';
import { ConnectionError, invalidSettings, TransientError, unreachable } from './failures.ts';

export type ProxySettings = NonNullable<KafkaSettings['proxy']>;

export interface SocksProxy {
  readonly address: Address;
  readonly username?: string;
  readonly password?: string;
}

const DEFAULT_PORT = 1080;
const MAX_FIELD_BYTES = 255;
const REFUSALS: Readonly<Record<string, string>> = {
  NotAllowed: 'its rules forbid it',
  NetworkUnreachable: 'the network is unreachable',
  HostUnreachable: 'the host is unknown or unreachable',
  ConnectionRefused: 'the connection was refused',
  TTLExpired: 'there was no answer',
};

export function parseProxy({ address: text, username }: ProxySettings, password?: string): SocksProxy {
  const address = parseHostAndPort(text.replace(/^socks5?h?:\/\//i, ''), DEFAULT_PORT);
  // The text is not quoted back, as it may hold a password.
  if (!address) {
    const hint = 'Write a SOCKS5 proxy as host:port, such as localhost:1080. Its user and password go apart.';
    throw invalidSettings("The proxy's address is not valid.", hint);
  }
  if ([username, password].some((field = '') => Buffer.byteLength(field) > MAX_FIELD_BYTES)) {
    throw invalidSettings(`SOCKS5 takes a user name or password of at most ${MAX_FIELD_BYTES} bytes.`, 'Check both.');
  }
  return { address, username, password: username === undefined ? undefined : password };
}

/** Has the proxy at the other end of `socket` look `destination` up and connect to it. */
export async function openTunnel(socket: Socket, proxy: SocksProxy, destination: Address): Promise<void> {
  const { SocksClient } = await import('socks');
  // The library would wait for a socket that has closed meanwhile.
  if (socket.destroyed) throw tunnelFailure(proxy, destination, 'closed');
  try {
    await SocksClient.createConnection({
      command: 'connect',
      proxy: { ...proxy.address, type: 5, userId: proxy.username, password: proxy.password },
      destination,
      existing_socket: socket,
    });
  } catch (error) {
    // The library's error carries the password, and so is not kept as a cause.
    throw tunnelFailure(proxy, destination, (error as Error).message);
  }
}

function tunnelFailure(proxy: SocksProxy, destination: Address, reason: string): RiffleError {
  const theProxy = `The proxy at ${formatAddress(proxy.address)}`;
  if (/authentication/i.test(reason)) {
    const problem = reason.includes('failed') ? 'refused the user name or password' : 'needs a user name and password';
    return new ConnectionError('PROXY', `${theProxy} ${problem}.`, {
      hint: 'Check the proxy settings.',
      step: 'proxy',
    });
  }
  const refusal = /rejected connection - (\w+)/.exec(reason)?.[1];
  if (refusal) {
    const message = `${theProxy} could not reach ${formatAddress(destination)}: ${REFUSALS[refusal] ?? 'it failed'}.`;
    return unreachable(message, "Check the host and port, as seen from the proxy's side.", 'connect');
  }
  // `ssh -D` hangs up in place of saying that it could not connect.
  const problem = /invalid/i.test(reason)
    ? 'does not speak SOCKS5'
    : `hung up when asked for ${formatAddress(destination)}`;
  const hint = "Check that this is a SOCKS5 proxy, and that the address can be reached from the proxy's side.";
  return new TransientError('PROXY', `${theProxy} ${problem}.`, { hint, step: 'proxy' });
}
