import { isIPv6, type Socket } from 'node:net';
import { checkServerIdentity, type PeerCertificate, TLSSocket } from 'node:tls';
import {
  CallCredentials,
  ChannelCredentials,
  type ChannelOptions,
  Client,
  connectivityState,
  type experimental,
} from '@grpc/grpc-js';
import type { RiffleError } from '../../shared/errors.ts';
import { LIMITS } from '../../shared/limits.ts';
import { type Address, formatAddress } from '../network/address.ts';
import type { ClientTls } from '../network/client-tls.ts';
import { type Destination, dial, explainSocketError } from '../network/dial.ts';
import { silence, unreachable } from '../network/failures.ts';
import { droppedAfterHandshake, isTlsAlert } from '../network/tls-failures.ts';
import { within } from '../system/signals.ts';
import { notKurrent } from './refusals.ts';

const GREETING_MILLIS = 5_000;
const TLS_ALERT_BYTES = 7;

const CHANNEL_OPTIONS: ChannelOptions = {
  // Or else grpc-js would obey http_proxy and its like.
  'grpc.enable_http_proxy': 0,
  'grpc.use_local_subchannel_pool': 1,
  'grpc.enable_channelz': 0,
  'grpc.enable_retries': 0,
  // As the official clients have it. These pings are what tells an idle subscription from a vanished server.
  'grpc.keepalive_time_ms': 10_000,
  'grpc.keepalive_timeout_ms': 10_000,
  'grpc.max_receive_message_length': LIMITS.eventMessage.max,
  // HTTP/2's default of 64 KiB would hold a distant server to that much for each round trip.
  'grpc-node.flow_control_window': 2 * 1024 * 1024,
};

/** One connection to one node. Once lost, it stays lost. */
export class Link {
  readonly address: Address;
  readonly client: Client;
  private readonly certificate: PeerCertificate | undefined;

  private constructor(address: Address, socket: Socket) {
    this.address = address;
    this.certificate = socket instanceof TLSSocket ? socket.getPeerCertificate() : undefined;
    const host = socket.remoteAddress ?? address.host;
    const target = `${isIPv6(host) ? 'ipv6' : 'ipv4'}:${formatAddress({ host, port: address.port })}`;
    const options = { ...CHANNEL_OPTIONS, 'grpc.default_authority': formatAddress(address) };
    this.client = new Client(target, new DialledSocket(socket), options);
  }

  /** `signal` ends the connection, then or later. */
  static async open(address: Address, tls: ClientTls | undefined, signal: AbortSignal): Promise<Link> {
    const to = { address, serverName: address.host, tls, protocols: ['h2'], handshakeMillis: GREETING_MILLIS };
    const socket = await dial(to, signal);
    let socketError: Error | undefined;
    socket.once('error', (error) => (socketError = error));
    const link = new Link(address, socket);
    try {
      const late = (): Error => silence(address, GREETING_MILLIS);
      if (await within(link.connect(), { millis: GREETING_MILLIS, late }, signal)) return link;
      throw refusedGreeting(to, socket, socketError);
    } catch (error) {
      link.close();
      socket.destroy();
      throw error;
    }
  }

  get isUp(): boolean {
    return this.client.getChannel().getConnectivityState(false) === connectivityState.READY;
  }

  /**
   * Whether this node's verified certificate puts it in one cluster with `known`: it is good for that name too, or has
   * the same common name, by which the nodes themselves recognise each other.
   */
  isPeerOf(known: Link): boolean {
    if (!this.certificate || !known.certificate) return false;
    if (checkServerIdentity(known.address.host, this.certificate) === undefined) return true;
    const name = this.certificate.subject?.CN;
    return Boolean(name) && name === known.certificate.subject?.CN;
  }

  /** Calls that are under way run to their end. */
  close(): void {
    this.client.close();
  }

  private async connect(): Promise<boolean> {
    const channel = this.client.getChannel();
    let state = channel.getConnectivityState(true);
    for (let isNew = true; state === connectivityState.CONNECTING || (isNew && state === connectivityState.IDLE); ) {
      await new Promise((resolve) => channel.watchConnectivityState(state, Number.POSITIVE_INFINITY, resolve));
      state = channel.getConnectivityState(false);
      isNew = false;
    }
    return state === connectivityState.READY;
  }
}

function refusedGreeting(to: Destination, socket: Socket, error: Error | undefined): RiffleError {
  if (error && isTlsAlert(error)) return explainSocketError(to, error);
  if (socket.bytesRead > TLS_ALERT_BYTES) return notKurrent(to.address);
  if (to.tls) return droppedAfterHandshake(to.address);
  const message = `${formatAddress(to.address)} hung up on plain text, as a port with TLS does.`;
  return unreachable(message, 'Turn TLS on. If this port has none, check any port-forward on the way.');
}

/**
 * Has grpc-js speak over a socket that Riffle has dialled, so that TLS is verified and failures are explained as for
 * any other server. grpc-js cannot be kept from opening a socket too, which is closed unused.
 */
class DialledSocket extends ChannelCredentials {
  private readonly socket: Socket;

  constructor(socket: Socket) {
    super();
    this.socket = socket;
  }

  _isSecure(): boolean {
    return this.socket instanceof TLSSocket;
  }

  _equals(other: ChannelCredentials): boolean {
    return other === this;
  }

  _createSecureConnector(): experimental.SecureConnector {
    let isTaken = false;
    return {
      connect: async (unused) => {
        unused.destroy();
        if (isTaken || this.socket.destroyed) throw new Error('The connection is closed.');
        isTaken = true;
        return { socket: this.socket, secure: this._isSecure() };
      },
      waitForReady: async () => {},
      getCallCredentials: () => CallCredentials.createEmpty(),
      destroy: () => {},
    };
  }
}
