import { type IncomingHttpHeaders, type IncomingMessage, request } from 'node:http';
import type { Socket } from 'node:net';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { within } from '../system/signals.ts';
import { addressOf, formatAddress, parseHttpUrl } from './address.ts';
import { loadClientTls, type TlsOptions, type TlsSecrets } from './client-tls.ts';
import { type Destination, dial, explainSocketError } from './dial.ts';
import { invalidSettings, silence, unreachable } from './failures.ts';
import { type ProxySettings, parseProxy } from './socks.ts';

export interface HttpRequest {
  readonly url: string | URL;
  readonly method?: string;
  readonly headers?: Readonly<Record<string, string>>;
  readonly body?: string | Buffer;
  /** For an https URL. Without it, the public authorities are trusted. */
  readonly tls?: TlsOptions;
  readonly tlsSecrets?: TlsSecrets;
  readonly proxy?: ProxySettings;
  readonly proxyPassword?: string;
}

export interface HttpResponse {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: Buffer;
}

const REPLY_TIMEOUT_MILLIS = 15_000;

/** One request on a connection of its own. Any status is returned, and no redirect is followed. */
export async function httpRequest(options: HttpRequest, signal: AbortSignal): Promise<HttpResponse> {
  const url = parseHttpUrl(options.url, 'The URL');
  const to = await destinationOf(url, options);
  const socket = await dial(to, signal);
  try {
    const late = (): Error => silence(to.address, REPLY_TIMEOUT_MILLIS);
    return await within(exchange(socket, url, options), { millis: REPLY_TIMEOUT_MILLIS, late }, signal);
  } catch (error) {
    signal.throwIfAborted();
    throw error instanceof RiffleError ? error : explainHttpError(to, error as Error);
  } finally {
    socket.destroy();
  }
}

export async function destinationOf(url: URL, options: Omit<HttpRequest, 'url'>): Promise<Destination> {
  const address = addressOf(url);
  return {
    address,
    serverName: address.host,
    proxy: options.proxy && parseProxy(options.proxy, options.proxyPassword),
    tls: url.protocol === 'https:' ? await loadClientTls(options.tls ?? {}, options.tlsSecrets) : undefined,
  };
}

async function exchange(socket: Socket, url: URL, options: HttpRequest): Promise<HttpResponse> {
  const response = await sendOverHttp1(socket, url, options);
  return { status: response.statusCode ?? 0, headers: response.headers, body: await readWhole(response, url) };
}

export function sendOverHttp1(
  socket: Socket,
  url: URL,
  { method, headers, body }: Omit<HttpRequest, 'url'>,
): Promise<IncomingMessage> {
  return new Promise((resolve, reject) => {
    const path = url.pathname + url.search;
    request({ createConnection: () => socket, method, path, headers: { host: url.host, ...headers } }, resolve)
      .on('error', reject)
      .end(body);
  });
}

export async function readWhole(body: AsyncIterable<Buffer>, from: URL): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of body) {
    size += chunk.length;
    if (size > LIMITS.httpReplySize.max) throw limitError('httpReplySize', `A reply from ${from.host}`);
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

export function explainHttpError(to: Destination, error: NodeJS.ErrnoException): RiffleError {
  if (error.code === 'ERR_INVALID_CHAR') {
    return invalidSettings('A token holds a character that HTTP cannot carry.', 'Enter it again, on one line.');
  }
  if (!error.code?.startsWith('HPE_')) return explainSocketError(to, error);
  const hint = 'Check the port, and whether the URL should start with https://.';
  return unreachable(`${formatAddress(to.address)} sent a reply that is not HTTP.`, hint);
}
