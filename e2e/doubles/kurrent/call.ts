import { once } from 'node:events';
import type { Http2ServerRequest, Http2ServerResponse } from 'node:http2';
import { status } from '@grpc/grpc-js';
import type { GroupName } from '../../../shared/subscription-groups.ts';
import type { Connection } from '../listener.ts';
import type { Refusal } from './refusal.ts';

/** A byte that says whether the message is compressed, and four for its length. */
export const PREFIX_BYTES = 5;
const HEADERS = { 'content-type': 'application/grpc' };

export interface Message {
  serializeBinary(): Uint8Array;
}

function printable(text: string): string {
  return text.replace(/[^ -~]+/g, encodeURIComponent);
}

/**
 * One gRPC call, straight on HTTP/2. A grpc-js server writes each message on its own, and would be slower than the
 * clients that the double is to time.
 */
export class Call {
  readonly request: Http2ServerRequest;
  readonly connection: Connection;
  /** What the call is about, for the trailers of a refusal. */
  subject: Partial<GroupName> = {};
  private readonly response: Http2ServerResponse;
  private readonly ended = new AbortController();
  /** Aborts once either side has ended the call. */
  readonly signal: AbortSignal = this.ended.signal;

  constructor(request: Http2ServerRequest, response: Http2ServerResponse, connection: Connection) {
    this.request = request;
    this.response = response;
    this.connection = connection;
    response.stream.once('close', () => this.ended.abort());
  }

  header(name: string): string | undefined {
    return this.request.headers[name]?.toString();
  }

  async *messages(): AsyncGenerator<Uint8Array> {
    let chunks: Buffer[] = [];
    let held = 0;
    let needed = PREFIX_BYTES;
    for await (const chunk of this.request.iterator({ destroyOnReturn: false })) {
      chunks.push(chunk);
      held += chunk.length;
      if (held < needed) continue;
      let rest = Buffer.concat(chunks);
      for (;;) {
        needed = PREFIX_BYTES + (rest.length < PREFIX_BYTES ? 0 : rest.readUInt32BE(1));
        if (rest.length < needed) break;
        yield new Uint8Array(rest.subarray(PREFIX_BYTES, needed));
        rest = rest.subarray(needed);
      }
      chunks = [rest];
      held = rest.length;
    }
    // A cancelled call's messages also end, and half an append must not be written.
    if (this.request.aborted) this.ended.abort();
    this.signal.throwIfAborted();
  }

  async onlyMessage(): Promise<Uint8Array> {
    for await (const message of this.messages()) return message;
    return new Uint8Array();
  }

  send(message: Message): Promise<void> {
    const bytes = message.serializeBinary();
    const prefix = Buffer.alloc(PREFIX_BYTES);
    prefix.writeUInt32BE(bytes.length, 1);
    return this.write(Buffer.concat([prefix, bytes]));
  }

  /** Takes whole frames, and waits for a client that is not reading. */
  async write(frames: Uint8Array): Promise<void> {
    this.signal.throwIfAborted();
    if (!this.response.headersSent) this.response.writeHead(200, HEADERS);
    if (!this.response.write(frames)) await once(this.response, 'drain', { signal: this.signal });
  }

  /** Ending twice is harmless. */
  end(refusal?: Refusal): void {
    if (this.signal.aborted) return;
    this.ended.abort();
    const { response } = this;
    if (response.stream.destroyed || response.stream.closed) return;
    const trailers = {
      'grpc-status': String(refusal?.code ?? status.OK),
      ...(refusal && { 'grpc-message': printable(refusal.message.replaceAll('%', '%25')) }),
      ...Object.fromEntries(Object.entries(refusal?.trailers ?? {}).map(([name, text]) => [name, printable(text)])),
    };
    if (response.headersSent) {
      response.addTrailers(trailers);
      response.end();
    } else {
      response.stream.respond({ ':status': 200, ...HEADERS, ...trailers }, { endStream: true });
    }
    this.request.resume();
  }
}
