import { type IncomingHttpHeaders, validateHeaderValue } from 'node:http';
import { type ClientHttp2Session, connect as connectHttp2 } from 'node:http2';
import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import { TLSSocket } from 'node:tls';
import type { RiffleError } from '../../shared/errors.ts';
import { untilAborted, within } from '../system/signals.ts';
import { formatAddress } from './address.ts';
import { type Destination, dial } from './dial.ts';
import { closedByPeer, restate, silence } from './failures.ts';
import { destinationOf, explainHttpError, type HttpRequest, sendOverHttp1 } from './http.ts';
import { type Patience, SilenceWatch } from './silence-watch.ts';

export interface StreamRequest extends HttpRequest {
  readonly url: URL;
  readonly onlyHttp1?: boolean;
  /** A connection that is lost once the request may have arrived is INTERRUPTED, with this hint. */
  readonly ifLost?: string;
  /** Without it, a silent server is waited for as long as its connection lasts. */
  readonly patience?: Patience;
  /** For a reply that may rightly be silent: a cheap GET, to which any answer shows that the server is alive. */
  readonly probe?: URL;
}

/** A stream that cannot be resumed is given up late. */
export const STREAM_PATIENCE_MILLIS = 60_000;

export interface StreamResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  /** The sender waits while this is not read. A cut throws, after all that arrived before it. */
  readonly body: AsyncIterable<Buffer>;
}

interface Link {
  readonly socket: Socket;
  readonly session?: ClientHttp2Session;
}

/** HTTP/2's default of 64 KiB would hold a distant server to that much for each round trip. */
const WINDOW_BYTES = 2 * 1024 * 1024;
const PREFACE_TIMEOUT_MILLIS = 2_000;
/** Keeps a silent stream's place in firewalls on the way, and notices a peer that has vanished. */
const KEEP_ALIVE_MILLIS = 30_000;

/** Requests to one server whose replies may never end. It speaks HTTP/2 where the server does, and otherwise HTTP/1.1. */
export class HttpStreams {
  private lacksClearHttp2 = false;

  /** Sends the request once, on a connection of its own that lasts until `signal` aborts. No redirect is followed. */
  async open(request: StreamRequest, signal: AbortSignal): Promise<StreamResponse> {
    const to = await destinationOf(request.url, request);
    try {
      // Over HTTP/2, Node would leave such a header out in silence.
      for (const [name, value] of Object.entries(request.headers ?? {})) validateHeaderValue(name, value);
    } catch (error) {
      throw explainHttpError(to, error as Error);
    }
    const { socket, session } = await this.connect(to, request, signal);
    let socketError: Error | undefined;
    socket.setKeepAlive(true, KEEP_ALIVE_MILLIS).once('error', (error) => (socketError = error));
    let silent: RiffleError | undefined;
    const { patience } = request;
    const watch =
      patience &&
      new SilenceWatch({
        ...patience,
        server: formatAddress(to.address),
        probe: this.probeOf(request, session),
        giveUp() {
          silent = silence(to.address, patience.millis);
          socket.destroy();
        },
      });
    socket.once('close', () => watch?.end());
    const heard = <Result>(next: Promise<Result>): Promise<Result> => watch?.until(next) ?? next;
    const explain = (error: unknown): RiffleError => {
      signal.throwIfAborted();
      const cause = socketError ?? (session ? undefined : (error as Error));
      const failure = silent ?? (cause ? explainHttpError(to, cause) : closedByPeer(to.address));
      return failure.code === 'UNREACHABLE' && request.ifLost
        ? restate(failure, { code: 'INTERRUPTED', hint: request.ifLost })
        : failure;
    };
    try {
      const sending = session ? overHttp2(session, request) : overHttp1(socket, request);
      const { status, headers, stream, isWhole } = await untilAborted(heard(sending), signal);
      return { status, headers, body: chunksOf(stream, () => !silent && isWhole(), explain, heard) };
    } catch (error) {
      throw explain(error);
    }
  }

  /**
   * On the request's own connection where that can carry two, which also shows that the way to the server is open.
   * After a graceful GOAWAY, the reply goes on but its session takes no other request.
   */
  private probeOf(
    request: StreamRequest,
    session: Link['session'],
  ): ((signal: AbortSignal) => Promise<unknown>) | undefined {
    if (!request.probe) return undefined;
    const probe = { ...request, url: request.probe, method: 'GET', body: undefined, patience: undefined };
    return async (signal) =>
      session && !session.closed ? (await overHttp2(session, probe)).stream.resume() : this.open(probe, signal);
  }

  /** The version is settled before anything is asked, so that no request has to be repeated for it. */
  private async connect(to: Destination, { url, onlyHttp1 }: StreamRequest, signal: AbortSignal): Promise<Link> {
    if (onlyHttp1 || (!to.tls && this.lacksClearHttp2)) return { socket: await dial(to, signal) };
    const socket = await dial({ ...to, protocols: ['h2', 'http/1.1'] }, signal);
    if (socket instanceof TLSSocket) {
      return { socket, session: socket.alpnProtocol === 'h2' ? startSession(url, socket) : undefined };
    }
    const session = startSession(url, socket);
    if (await answersPreface(session, signal)) return { socket, session };
    socket.destroy();
    this.lacksClearHttp2 = true;
    return { socket: await dial(to, signal) };
  }
}

function startSession(url: URL, socket: Socket): ClientHttp2Session {
  const settings = { initialWindowSize: WINDOW_BYTES, enablePush: false };
  const session = connectHttp2(url.origin, { createConnection: () => socket, settings });
  // Its stream hears of the error too.
  session.on('error', () => {});
  return session.once('connect', () => session.destroyed || session.setLocalWindowSize(WINDOW_BYTES));
}

async function answersPreface(session: ClientHttp2Session, signal: AbortSignal): Promise<boolean> {
  const answer = new Promise<boolean>((resolve) => {
    session.once('remoteSettings', () => resolve(true)).once('close', () => resolve(false));
  });
  const limit = { millis: PREFACE_TIMEOUT_MILLIS, late: () => new Error('No answer to the preface.') };
  const hasAnswered = await within(answer, limit, signal).catch(() => false);
  signal.throwIfAborted();
  return hasAnswered;
}

interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly stream: Readable;
  /** Once the stream has ended: whether the sender ended it. */
  isWhole(): boolean;
}

async function overHttp1(socket: Socket, request: StreamRequest): Promise<Reply> {
  const stream = await sendOverHttp1(socket, request.url, request);
  return { status: stream.statusCode ?? 0, headers: stream.headers, stream, isWhole: () => stream.complete };
}

function overHttp2(session: ClientHttp2Session, { url, method, headers, body }: StreamRequest): Promise<Reply> {
  return new Promise((resolve, reject) => {
    const stream = session.request({ ':method': method, ':path': url.pathname + url.search, ...headers });
    // A stream that is reset, or loses its connection, ends much as a whole one does.
    const isWhole = (): boolean => !stream.rstCode;
    stream.on('response', (reply) => resolve({ status: Number(reply[':status']), headers: reply, stream, isWhole }));
    stream.on('error', reject).on('close', reject).end(body);
  });
}

/** A stream's own iterator would drop what it has buffered when the connection is cut. */
async function* chunksOf(
  stream: Readable,
  isWhole: () => boolean,
  explain: (error: unknown) => RiffleError,
  heard: (next: Promise<void>) => Promise<void>,
): AsyncGenerator<Buffer> {
  let wake = (): void => {};
  for (const event of ['readable', 'end', 'error', 'close']) stream.on(event, () => wake());
  for (;;) {
    const chunk: Buffer | null = stream.read();
    if (chunk) yield chunk;
    else if (stream.readableEnded || stream.destroyed) break;
    else await heard(new Promise<void>((resolve) => (wake = resolve)));
  }
  if (!isWhole()) throw explain(stream.errored);
}
