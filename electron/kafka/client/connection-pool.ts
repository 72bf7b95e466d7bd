import { type Address, formatAddress } from './address.ts';
import type { BrokerConnection } from './broker-connection.ts';
import type { Request } from './wire.ts';

/** Short enough that no broker or NAT has dropped the connection meanwhile. */
const IDLE_MILLIS = 20_000;

interface IdleConnection {
  readonly key: string;
  readonly connection: BrokerConnection;
  readonly expiry: NodeJS.Timeout;
}

/** Gives each request a socket to itself, so that a long poll holds nothing else up, and reuses the idle ones. */
export class ConnectionPool {
  private readonly idle: IdleConnection[] = [];
  private readonly create: (address: Address) => Promise<BrokerConnection>;

  constructor(create: (address: Address) => Promise<BrokerConnection>) {
    this.create = create;
  }

  send<Reply>(address: Address, request: Request<Reply>, signal: AbortSignal): Promise<Reply> {
    return this.use(address, signal, (connection) => connection.send(request, signal));
  }

  /** Lends one connection to `work`, and closes it if that fails. */
  async use<Reply>(
    address: Address,
    signal: AbortSignal,
    work: (connection: BrokerConnection) => Promise<Reply>,
  ): Promise<Reply> {
    signal.throwIfAborted();
    const key = formatAddress(address);
    const reusable = this.idle.findLast((entry) => entry.key === key && entry.connection.reusable);
    const connection = reusable ? this.take(reusable) : await this.create(address);
    try {
      const reply = await work(connection);
      signal.throwIfAborted();
      const expiry = setTimeout(() => this.take(entry).close(), IDLE_MILLIS);
      const entry: IdleConnection = { key, connection, expiry };
      this.idle.push(entry);
      return reply;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  closeIdle(): void {
    for (const entry of [...this.idle]) this.take(entry).close();
  }

  private take(entry: IdleConnection): BrokerConnection {
    clearTimeout(entry.expiry);
    this.idle.splice(this.idle.indexOf(entry), 1);
    return entry.connection;
  }
}
