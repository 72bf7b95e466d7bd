import {
  type ClientDuplexStream,
  type Metadata,
  type MethodDefinition,
  type StatusObject,
  status,
} from '@grpc/grpc-js';
import { silence } from '../network/failures.ts';
import { within } from '../system/signals.ts';
import type { Link } from './link.ts';
import { notKurrent, Refusal } from './refusals.ts';

/** How long a server may take over something that it has at hand. */
const ANSWER_MILLIS = 8_000;

/** How much may wait for the reader before the server is held back. */
const BATCH_BYTES = 512 * 1024;
const BATCH_MESSAGES = 2048;

/** One gRPC call, of any kind: on the wire, each is a stream of messages both ways. Answers are left as bytes. */
export class Call<Request> {
  readonly link: Link;
  private readonly stream: ClientDuplexStream<Request, Buffer>;
  private readonly signal: AbortSignal;
  private waiting: Buffer[] = [];
  private waitingBytes = 0;
  private outcome: StatusObject | undefined;
  private isDrained = false;
  private wake: (() => void) | undefined;

  constructor(link: Link, method: Method<Request>, headers: Metadata, signal: AbortSignal) {
    signal.throwIfAborted();
    this.link = link;
    this.signal = signal;
    this.stream = link.client.makeBidiStreamRequest(method.path, method.requestSerialize, (bytes) => bytes, headers);
    this.stream.on('data', (message: Buffer) => {
      this.waitingBytes += message.length;
      if (this.waiting.push(message) >= BATCH_MESSAGES || this.waitingBytes >= BATCH_BYTES) this.stream.pause();
      this.wakeSoon();
    });
    this.stream.on('status', (outcome: StatusObject) => {
      this.outcome = outcome;
      this.wakeSoon();
    });
    // The status says the same.
    this.stream.on('error', () => {});
    signal.addEventListener('abort', this.cancel);
  }

  send(request: Request): void {
    if (!this.outcome && !this.stream.writableEnded) this.stream.write(request);
  }

  /** Sends all that there is to send. */
  sendAll(requests: readonly Request[]): this {
    for (const request of requests) this.send(request);
    this.stream.end();
    return this;
  }

  /** The messages that have come since last time, or nothing at the end. A failure is a `Refusal`. */
  async next(): Promise<Buffer[] | undefined> {
    for (;;) {
      this.signal.throwIfAborted();
      if (this.outcome) this.drain();
      if (this.waiting.length > 0) break;
      if (this.outcome?.code === status.OK) return undefined;
      if (this.outcome) throw new Refusal(this.outcome);
      await new Promise<void>((resolve) => (this.wake = resolve));
    }
    const batch = this.waiting;
    this.waiting = [];
    this.waitingBytes = 0;
    this.stream.resume();
    return batch;
  }

  /** As `next`, for an answer that must not be long in coming. A silent node is not used again. */
  nextWithin(millis = ANSWER_MILLIS): Promise<Buffer[] | undefined> {
    const late = (): Error => {
      this.link.close();
      return silence(this.link.address, millis);
    };
    return within(this.next(), { millis, late }, this.signal);
  }

  readonly cancel = (): void => {
    this.signal.removeEventListener('abort', this.cancel);
    if (!this.outcome) this.stream.cancel();
    this.wakeSoon();
  };

  /** The status does not wait behind what a paused stream holds. Each `read` emits one message. */
  private drain(): void {
    while (!this.isDrained) this.isDrained = this.stream.read() === null;
  }

  /** grpc-js hands over one message per tick, so the reader is woken once those at hand are through. */
  private wakeSoon(): void {
    if (this.wake) setImmediate(this.wake);
    this.wake = undefined;
  }
}

export type Method<Request> = Pick<MethodDefinition<Request, unknown>, 'path' | 'requestSerialize'>;

/** The one answer to a call, which it then ends. */
export async function answerOf<Request, Answer>(
  call: Call<Request>,
  method: Pick<MethodDefinition<Request, Answer>, 'responseDeserialize'>,
  millis?: number,
): Promise<Answer> {
  try {
    const [answer] = (await call.nextWithin(millis)) ?? [];
    if (!answer) throw notKurrent(call.link.address);
    // A call that is left to end by itself is not reset.
    await call.nextWithin(millis).catch(() => {});
    try {
      return method.responseDeserialize(answer);
    } catch {
      throw notKurrent(call.link.address);
    }
  } finally {
    call.cancel();
  }
}
