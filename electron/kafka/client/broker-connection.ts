import type { ConnectionStep } from '../../../shared/connection-check.ts';
import { RiffleError } from '../../../shared/errors.ts';
import type { Destination } from '../../network/dial.ts';
import { restate, stepOf, TransientError } from '../../network/failures.ts';
import { droppedAfterHandshake } from '../../network/tls-failures.ts';
import { BrokerSocket } from './broker-socket.ts';
import type { Credentials } from './sasl/credentials.ts';
import { type Line, signIn, signInNeeded } from './sasl/sign-in.ts';
import type { Request, Versions } from './wire.ts';

/** Gives `step` to a failure of `work` that names none. */
async function during<Result>(step: ConnectionStep, work: Promise<Result>): Promise<Result> {
  try {
    return await work;
  } catch (error) {
    throw error instanceof RiffleError && !stepOf(error) ? restate(error, { step }) : error;
  }
}

/**
 * A socket that connects and signs in on first use. It never signs in again: one whose session nears its end is
 * replaced between requests, which also suits MSK, where signing in again can fail.
 */
export class BrokerConnection {
  private readonly to: Destination;
  private readonly credentials: Credentials | undefined;
  private readonly socket: BrokerSocket;
  private versions: Versions | undefined;
  private admitted = false;
  private usableUntil = Number.POSITIVE_INFINITY;

  constructor(to: Destination, credentials?: Credentials) {
    this.to = to;
    this.credentials = credentials;
    this.socket = new BrokerSocket(to);
  }

  get reusable(): boolean {
    return !this.socket.closed && Date.now() < this.usableUntil;
  }

  /** Goes as far as can be gone without credentials. */
  async greet(signal: AbortSignal): Promise<Versions> {
    if (this.versions) return this.versions;
    await this.socket.connect(signal);
    try {
      this.versions = await during('connect', this.socket.greet(signal));
      return this.versions;
    } catch (error) {
      const { address, tls } = this.to;
      throw tls && this.socket.dropped && error instanceof TransientError ? droppedAfterHandshake(address) : error;
    }
  }

  async send<Reply>(request: Request<Reply>, signal: AbortSignal): Promise<Reply> {
    if (this.admitted && this.versions) return this.socket.send(request(this.versions), signal);
    const line = await this.line(signal);
    if (this.credentials) this.usableUntil = await during('signIn', signIn(line, await this.credentials(signal)));
    try {
      this.admitted = true;
      return await line.ask(request);
    } catch (error) {
      throw (!this.credentials && this.socket.dropped && (await this.missingSignIn(signal))) || error;
    }
  }

  close(): void {
    this.socket.close();
  }

  private async line(signal: AbortSignal): Promise<Line> {
    const versions = await this.greet(signal);
    return { address: this.to.address, ask: (request) => this.socket.send(request(versions), signal) };
  }

  private async missingSignIn(signal: AbortSignal): Promise<RiffleError | undefined> {
    const probe = new BrokerConnection(this.to);
    try {
      return await signInNeeded(await probe.line(signal));
    } catch {
      signal.throwIfAborted();
      return undefined;
    } finally {
      probe.close();
    }
  }
}
