import { Writable } from 'node:stream';
import Connection from 'kafkajs/src/network/connection.js';
import { RiffleError } from '../../../shared/errors.ts';
import { LIMITS, limitError } from '../../../shared/limits.ts';
import { type Destination, dial, explainSocketError, type InPlaceReader } from '../../network/dial.ts';
import { closedByPeer, silence } from '../../network/failures.ts';
import { formatAddress } from './address.ts';
import { notKafka } from './failures.ts';
import { FrameReader } from './frame-reader.ts';
import { apiVersionsExchange, READING_APIS } from './requests.ts';
import type { Exchange, Versions } from './wire.ts';

const GREETING_TIMEOUT_MILLIS = 5_000;
const REPLY_TIMEOUT_MILLIS = 15_000;
/** A reply opens with its size, and the number of the request that it answers. */
const CORRELATION_AT = 4;
const HEADER_BYTES = 8;
const MAX_GREETING_BYTES = 64 * 1024;
const MAX_REPLY_BYTES = LIMITS.batchSize.max + 1024 * 1024;

const ignore = (): void => {};
const SILENT_LOGGER = { namespace: (): object => SILENT_LOGGER, debug: ignore, warn: ignore, error: ignore };

/**
 * One socket to one broker, carrying one request at a time. It is never reopened, which rules out two faults of
 * kafkajs: half a reply surviving a reconnect, and concurrent connects feeding one parser. Any failure, an abort
 * included, closes it.
 */
export class BrokerSocket {
  /** It was the other end that closed it. */
  dropped = false;
  private readonly to: Destination;
  private readonly connection: Connection;
  private readonly lifetime = new AbortController();
  /** All that kafkajs sees of the socket, whose replies it is handed whole. */
  private outbox: Writable | undefined;
  private greeted = false;
  private rejectPending: (reason: unknown) => void = ignore;
  private silenceTimer: NodeJS.Timeout | undefined;

  constructor(to: Destination) {
    this.to = to;
    this.connection = new Connection({
      ...to.address,
      clientId: 'riffle',
      logger: SILENT_LOGGER,
      socketFactory: ({ onConnect }) => {
        queueMicrotask(onConnect);
        return this.outbox;
      },
      // `guard` keeps time instead: kafkajs polls for timeouts, and would cut off a large reply on a slow link.
      connectionTimeout: REPLY_TIMEOUT_MILLIS,
      enforceRequestTimeout: false,
    });
    // kafkajs re-arms this timer for ever, about 900 times a second. No request here waits in its queue.
    this.connection.requestQueue.scheduleCheckPendingRequests = ignore;
  }

  get closed(): boolean {
    return this.lifetime.signal.aborted;
  }

  async connect(signal: AbortSignal): Promise<void> {
    await this.guard(signal, undefined, async () => {
      const socket = await dial(this.to, this.lifetime.signal, this.reader());
      socket.on('error', (error) => this.drop(explainSocketError(this.to, error)));
      for (const event of ['end', 'close']) socket.on(event, () => this.drop(closedByPeer(this.to.address)));
      const write = (bytes: Buffer, _: unknown, done: () => void): void => {
        socket.write(bytes);
        done();
      };
      this.outbox = Object.assign(new Writable({ write }), { unref: ignore });
      await this.connection.connect();
    });
  }

  async greet(signal: AbortSignal): Promise<Versions> {
    const offered = await this.send(apiVersionsExchange(), signal, GREETING_TIMEOUT_MILLIS);
    this.greeted = true;
    if (READING_APIS.every(({ key, min }) => (offered.get(key) ?? -1) >= min)) return { offered };
    throw new RiffleError('UNSUPPORTED', `${formatAddress(this.to.address)} speaks Kafka, but cannot serve reads.`, {
      hint: "Use the port of a broker, not of a controller. Brokers older than Kafka 0.11 can't be read.",
    });
  }

  send<Reply>(
    { request, decode }: Exchange<Reply>,
    signal: AbortSignal,
    timeout = REPLY_TIMEOUT_MILLIS,
  ): Promise<Reply> {
    return this.guard(signal, timeout, () =>
      this.connection.send({
        request,
        response: { decode: async (payload) => ({ payload }), parse: ({ payload }) => decode(payload) },
      }),
    );
  }

  close(reason: unknown = closedByPeer(this.to.address)): void {
    if (this.closed) return;
    this.lifetime.abort(reason);
    this.rejectPending(reason);
    // Only an error makes kafkajs drop its pending request.
    this.outbox?.destroy(new Error('Closed'));
  }

  /** Settles as `work` does, unless the socket fails, the broker falls silent or `signal` aborts first. */
  private async guard<Result>(
    signal: AbortSignal,
    timeout: number | undefined,
    work: () => Promise<Result>,
  ): Promise<Result> {
    signal.throwIfAborted();
    this.lifetime.signal.throwIfAborted();
    const abort = (): void => this.close(signal.reason);
    signal.addEventListener('abort', abort);
    if (timeout) this.silenceTimer = setTimeout(() => this.close(silence(this.to.address, timeout)), timeout);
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

  private drop(reason: RiffleError): void {
    this.dropped ||= !this.closed;
    this.close(reason);
  }

  private refuseReply(error: unknown): void {
    this.close(error instanceof RiffleError ? error : notKafka(this.to.address));
  }

  private reader(): InPlaceReader {
    const { address } = this.to;
    // kafkajs would ignore a reply to no request, and wait for another.
    const checkCorrelation = (frame: Buffer): void => {
      if (frame.readInt32BE(CORRELATION_AT) !== this.connection.correlationId - 1) throw notKafka(address, frame);
    };
    const frames = new FrameReader({
      checkSize: (size, opening) => {
        if (!this.greeted && size > MAX_GREETING_BYTES) throw notKafka(address, opening);
        if (opening.length >= HEADER_BYTES) checkCorrelation(opening);
        if (size > MAX_REPLY_BYTES) throw limitError('batchSize', `A reply from ${formatAddress(address)}`);
      },
      onFrame: (frame) => {
        checkCorrelation(frame);
        this.connection.processData(frame);
        // It keeps an empty remainder, which would pin this frame and make it copy the next.
        this.connection.chunks = [];
      },
    });
    const advance = (count: number): void => {
      this.silenceTimer?.refresh();
      try {
        frames.advance(count);
      } catch (error) {
        this.refuseReply(error);
      }
    };
    return { room: () => frames.room(), advance };
  }
}
