import { once } from 'node:events';
import { connect, isIP, type OnReadOpts, type Socket } from 'node:net';
import { type ConnectionOptions, checkServerIdentity, connect as connectTls } from 'node:tls';
import type { ConnectionStep } from '../../shared/connection-check.ts';
import { RiffleError } from '../../shared/errors.ts';
import { within } from '../system/signals.ts';
import type { Address } from './address.ts';
import type { ClientTls } from './client-tls.ts';
import { isHangUp, restate, silence, socketFailure } from './failures.ts';
import { openTunnel, type SocksProxy } from './socks.ts';
import { handshakeCutShort, isTlsAlert, tlsFailure, wrongName } from './tls-failures.ts';

export interface Destination {
  readonly address: Address;
  /** The name that the server's certificate must have. */
  readonly serverName: string;
  readonly tls?: ClientTls;
  readonly proxy?: SocksProxy;
  /** To offer by ALPN, the preferred one first. */
  readonly protocols?: readonly string[];
  /** How long the TLS handshake may take, if not the usual time. */
  readonly handshakeMillis?: number;
}

/** Has a socket read straight into memory of the reader's choosing. */
export interface InPlaceReader {
  /** Where the next bytes belong. Never empty. */
  room(): Buffer;
  /** `count` bytes were written to `room()`. */
  advance(count: number): void;
}

const CONNECT_TIMEOUT_MILLIS = 5_000;
const HANDSHAKE_TIMEOUT_MILLIS = 10_000;

/** Connects, through the proxy and with verified TLS if there are any. `signal` ends the socket, then or later. */
export async function dial(to: Destination, signal: AbortSignal, reader?: InPlaceReader): Promise<Socket> {
  signal.throwIfAborted();
  const sockets: Socket[] = [];
  const hangUp = (): void => {
    signal.removeEventListener('abort', hangUp);
    for (const socket of sockets.toReversed()) socket.destroy();
  };
  signal.addEventListener('abort', hangUp);
  const own = (socket: Socket): Socket => {
    sockets.push(socket);
    // Whoever is waiting on the socket hears of an error too.
    return socket.setNoDelay().on('error', hangUp).on('close', hangUp);
  };
  try {
    return await (to.proxy
      ? dialThrough(to.proxy, { to, reader, own, signal })
      : dialDirect({ to, reader, own, signal }));
  } catch (error) {
    hangUp();
    signal.throwIfAborted();
    throw error;
  }
}

/** What an error means on a socket that `dial` has returned. */
export function explainSocketError({ address, tls }: Destination, error: Error): RiffleError {
  return tls && isTlsAlert(error) ? tlsFailure(address, error, tls.hasIdentity) : socketFailure(address, error);
}

interface Attempt {
  readonly to: Destination;
  readonly reader: InPlaceReader | undefined;
  readonly signal: AbortSignal;
  own(socket: Socket): Socket;
}

async function dialDirect(attempt: Attempt): Promise<Socket> {
  const { to, reader, own, signal } = attempt;
  const options = { ...to.address, onread: reader && readingInto(reader) };
  const socket = own(to.tls ? connectTls({ ...options, ...verifying(to.tls, to) }) : connect(options));
  await connected(socket, to.address, signal);
  if (to.tls) await secured(socket, to.tls, attempt);
  return socket;
}

async function dialThrough(proxy: SocksProxy, attempt: Attempt): Promise<Socket> {
  const { to, reader, own, signal } = attempt;
  let isOpen = false;
  // Only a new socket takes `onread`, so until the tunnel is open its bytes are handed on as a stream's would be.
  const onread = reader && {
    room: () => reader.room(),
    advance: (count: number) =>
      isOpen ? reader.advance(count) : void tunnel.emit('data', Buffer.from(reader.room().subarray(0, count))),
  };
  const tunnel: Socket = own(
    connect({ ...proxy.address, onread: onread && !to.tls ? readingInto(onread) : undefined }),
  );
  await connected(tunnel, proxy.address, signal).catch((error: unknown) => {
    if (!(error instanceof RiffleError)) throw error;
    throw restate(error, { code: 'PROXY', message: `Could not reach the proxy. ${error.message}`, step: 'proxy' });
  });
  await within(openTunnel(tunnel, proxy, to.address), handshakeLimit(proxy.address, 'proxy'), signal);
  isOpen = true;
  if (!to.tls) return tunnel;

  const socket = own(connectTls({ socket: tunnel, ...verifying(to.tls, to) }));
  // Node ignores `onread` for TLS on an existing socket, which costs this one copy.
  if (reader) socket.on('data', (bytes: Buffer) => copyInto(reader, bytes));
  await secured(socket, to.tls, attempt);
  return socket;
}

function verifying({ context }: ClientTls, { serverName, protocols }: Destination): ConnectionOptions {
  return {
    secureContext: context,
    ALPNProtocols: protocols && [...protocols],
    // Stated, so that NODE_TLS_REJECT_UNAUTHORIZED cannot turn it off.
    rejectUnauthorized: true,
    servername: isIP(serverName) ? undefined : serverName,
    checkServerIdentity: (_, certificate) =>
      checkServerIdentity(serverName, certificate) && wrongName(serverName, certificate),
  };
}

function connected(socket: Socket, address: Address, signal: AbortSignal): Promise<unknown> {
  const connecting = once(socket, 'connect').catch((error: Error) => {
    throw socketFailure(address, error);
  });
  const late = (): Error => silence(address, CONNECT_TIMEOUT_MILLIS, 'connect');
  return within(connecting, { millis: CONNECT_TIMEOUT_MILLIS, late }, signal);
}

function secured(socket: Socket, { hasIdentity }: ClientTls, { to, signal }: Attempt): Promise<unknown> {
  const handshake = once(socket, 'secureConnect').catch((error: Error) => {
    if (error instanceof RiffleError) throw error;
    throw isHangUp(error) ? handshakeCutShort(to.address) : tlsFailure(to.address, error, hasIdentity);
  });
  return within(handshake, handshakeLimit(to.address, 'tls', to.handshakeMillis), signal);
}

function handshakeLimit(
  address: Address,
  step: ConnectionStep,
  millis = HANDSHAKE_TIMEOUT_MILLIS,
): { millis: number; late(): Error } {
  return { millis, late: () => silence(address, millis, step) };
}

function readingInto(reader: InPlaceReader): OnReadOpts {
  const callback = (count: number): boolean => {
    reader.advance(count);
    return true;
  };
  return { buffer: () => reader.room(), callback };
}

function copyInto(reader: InPlaceReader, bytes: Buffer): void {
  for (let copied = 0; copied < bytes.length; ) {
    const count = bytes.copy(reader.room(), 0, copied);
    if (count === 0) return;
    copied += count;
    reader.advance(count);
  }
}
