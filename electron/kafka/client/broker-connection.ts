import { connect, type Socket } from 'node:net';
import Connection from 'kafkajs/src/network/connection.js';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { type Address, formatAddress } from './address.ts';
import { closedByPeer, notKafka, silence, socketFailure } from './failures.ts';
import { FrameReader } from './frame-reader.ts';
import { APIS, apiVersionsExchange, type Exchange, type Request, type Versions } from './requests.ts';

const GREETING_TIMEOUT_MILLIS = 5_000;
const REPLY_TIMEOUT_MILLIS = 15_000;
const MAX_GREETING_BYTES = 64 * 1024;
const MAX_REPLY_BYTES = LIMITS.batchSize.max + 1024 * 1024;

const ignore = (): void => {};
const SILENT_LOGGER = { namespace: (): object => SILENT_LOGGER, debug: ignore, warn: ignore, error: ignore };

/**
 * One socket to one broker, carrying one request at a time. It is never reopened, which rules out two faults of
 * kafkajs: half a reply surviving a reconnect, and concurrent connects feeding one parser.
 */
export class BrokerConnection {
  private readonly address: Address;
  private readonly connection: Connection;
  private socket: Socket | undefined;
  private versions: Versions | undefined;
  private failure: unknown;
  private rejectPending: (reason: unknown) => void = ignore;
  private silenceTimer: NodeJS.Timeout | undefined;

  constructor(address: Address) {
    this.address = address;
    // SASL belongs here, as kafkajs's `sasl` option, and TLS in `openSocket`: `tls.connect` takes `onread` too.
    this.connection = new Connection({
      ...address,
      clientId: 'riffle',
      logger: SILENT_LOGGER,
      socketFactory: ({ onConnect }) => this.openSocket(onConnect),
      // `guard` keeps time instead: kafkajs polls for timeouts, and would cut off a large reply on a slow link.
      connectionTimeout: REPLY_TIMEOUT_MILLIS,
      enforceRequestTimeout: false,
    });
    // kafkajs re-arms this timer for ever, about 900 times a second. No request here waits in its queue.
    this.connection.requestQueue.scheduleCheckPendingRequests = ignore;
  }

  get closed(): boolean {
    return this.failure !== undefined;
  }

  /** Connects on first use. Any failure, an abort included, closes the connection. */
  async send<Reply>(request: Request<Reply>, signal: AbortSignal): Promise<Reply> {
    this.versions ??= await this.guard(() => this.greet(), GREETING_TIMEOUT_MILLIS, signal);
    const exchange = request(this.versions);
    return this.guard(() => this.exchange(exchange), REPLY_TIMEOUT_MILLIS, signal);
  }

  close(reason: unknown = closedByPeer(this.address)): void {
    if (this.closed) return;
    this.failure = reason;
    this.rejectPending(reason);
    // Only an error makes kafkajs drop its pending request and its connect timer.
    this.socket?.destroy(new Error('Closed'));
  }

  private async greet(): Promise<Versions> {
    await this.connection.connect();
    const offered = await this.exchange(apiVersionsExchange());
    const choose = ({ key, min, max }: (typeof APIS)[keyof typeof APIS]): number => {
      const version = Math.min(max, offered.get(key) ?? -1);
      if (version >= min) return version;
      throw new RiffleError('UNSUPPORTED', `${formatAddress(this.address)} speaks Kafka, but cannot serve reads.`, {
        hint: "Use the port of a broker, not of a controller. Brokers older than Kafka 0.11 can't be read.",
      });
    };
    return {
      fetch: choose(APIS.fetch),
      listOffsets: choose(APIS.listOffsets),
      metadata: choose(APIS.metadata),
      offered,
    };
  }

  private async exchange<Reply>({ request, decode }: Exchange<Reply>): Promise<Reply> {
    return this.connection.send({
      request,
      response: { decode: async (payload) => ({ payload }), parse: ({ payload }) => decode(payload) },
    });
  }

  /** Settles as `work` does, unless the socket fails, the broker falls silent or `signal` aborts first. */
  private async guard<Result>(work: () => Promise<Result>, timeout: number, signal: AbortSignal): Promise<Result> {
    signal.throwIfAborted();
    if (this.closed) throw this.failure;
    const abort = (): void => this.close(signal.reason);
    signal.addEventListener('abort', abort);
    this.silenceTimer = setTimeout(() => this.close(silence(this.address, timeout)), timeout);
    try {
      return await new Promise<Result>((resolve, reject) => {
        this.rejectPending = reject;
        work().then(resolve, (error) => this.refuseReply(error));
      });
    } finally {
      clearTimeout(this.silenceTimer);
      this.silenceTimer = undefined;
      signal.removeEventListener('abort', abort);
    }
  }

  private refuseReply(error: unknown): void {
    this.close(error instanceof RiffleError ? error : notKafka(this.address));
  }

  private openSocket(onConnect: () => void): Socket {
    const frames = new FrameReader({
      checkSize: (size, opening) => {
        if (!this.versions && size > MAX_GREETING_BYTES) throw notKafka(this.address, opening);
        if (size > MAX_REPLY_BYTES) throw limitError('batchSize', `A reply from ${formatAddress(this.address)}`);
      },
      onFrame: (frame) => {
        this.connection.processData(frame);
        // It keeps an empty remainder, which would pin this frame and make it copy the next.
        this.connection.chunks = [];
      },
    });
    const callback = (count: number): boolean => {
      this.silenceTimer?.refresh();
      try {
        frames.advance(count);
      } catch (error) {
        this.refuseReply(error);
      }
      return true;
    };
    const onread = { buffer: () => frames.room(), callback };
    this.socket = connect({ ...this.address, noDelay: true, onread }, onConnect)
      .on('error', (error) => this.close(socketFailure(this.address, error)))
      .on('end', () => this.close());
    return this.socket;
  }
}
