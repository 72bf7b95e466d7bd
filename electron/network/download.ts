import { STATUS_CODES } from 'node:http';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { percentDecoded, splitUrl } from '../../shared/url-credentials.ts';
import { groupDigits } from '../../shared/wording.ts';
import { within } from '../system/signals.ts';
import { addressOf, parseHttpUrl } from './address.ts';
import { credentials } from './credentials.ts';
import { silence } from './failures.ts';
import { HttpStreams, type StreamResponse } from './http-streams.ts';

export interface Download {
  /** The file's name, or else the host. Credentials and the query, which may be signed, are never shown. */
  readonly label: string;
  readonly size: number | undefined;
  /** Throws if the download is cut or stalls. */
  readonly body: AsyncIterable<Buffer>;
}

const SILENCE_MILLIS = 30_000;
const REDIRECTS = [301, 302, 303, 307, 308];

function parseAddress(text: string): { url: URL; authorization?: string } {
  // An @ after the host belongs to the path, as in /npm/data@2/cars.csv.
  const [, start = '', rest = ''] = /^([^/]*\/\/[^/?#]*)?(.*)$/s.exec(text) ?? [];
  const { url, username = '', password = '' } = splitUrl(start);
  return {
    url: parseHttpUrl(url + rest, "The file's URL"),
    authorization:
      username || password ? credentials({ auth: { kind: 'basic', username } }, password).authorization : undefined,
  };
}

function redirected(from: URL, location: string, label: string): URL {
  const subject = `The address to which ${from.host} redirects ${label}`;
  const url = parseHttpUrl(URL.canParse(location, from.href) ? new URL(location, from) : '', subject);
  if (from.protocol === 'https:' && url.protocol === 'http:') {
    throw new RiffleError('TLS', `${subject} is not encrypted.`, {
      hint: 'Download the file yourself, if you trust it.',
    });
  }
  return url;
}

function refusal(status: number, { host }: URL, label: string): RiffleError {
  const message = `${host} answered ${`${status} ${STATUS_CODES[status] ?? ''}`.trim()} for ${label}.`;
  return status === 401 || status === 403
    ? new RiffleError('AUTHENTICATION', message, {
        hint: 'Check the credentials in the URL, or whether it has expired.',
      })
    : new RiffleError('FILE', message, { hint: status >= 500 ? 'Try again later.' : 'Check the URL.' });
}

function inTime<Result>(work: Promise<Result>, url: URL, signal: AbortSignal): Promise<Result> {
  return within(work, { millis: SILENCE_MILLIS, late: () => silence(addressOf(url), SILENCE_MILLIS) }, signal);
}

async function* whole({ body }: StreamResponse, url: URL, label: string, signal: AbortSignal): AsyncGenerator<Buffer> {
  const chunks = body[Symbol.asyncIterator]();
  for (let received = 0; ; ) {
    const chunk = await inTime(chunks.next(), url, signal).catch((error: Error) => {
      signal.throwIfAborted();
      const message = `The download of ${label} broke off after ${groupDigits(received)} bytes: ${error.message}`;
      throw new RiffleError('INTERRUPTED', message, { hint: 'Run again.' });
    });
    if (chunk.done) return;
    received += chunk.value.length;
    yield chunk.value;
  }
}

/** A GET that follows redirects, and lasts until `signal` aborts. Credentials go only to the server that they name. */
export async function download(address: string, signal: AbortSignal): Promise<Download> {
  const { url: first, authorization } = parseAddress(address);
  const label = percentDecoded(first.pathname.split('/').at(-1) ?? '') || first.host;
  let url = first;
  for (let redirects = 0; redirects <= LIMITS.redirects.max; redirects++) {
    const headers = { 'user-agent': 'Riffle', ...(authorization && url.origin === first.origin && { authorization }) };
    const response = await inTime(new HttpStreams().open({ url, headers, onlyHttp1: true }, signal), url, signal);
    const { location, 'content-length': length, 'content-type': type } = response.headers;
    if (REDIRECTS.includes(response.status) && location) {
      url = redirected(url, location, label);
      continue;
    }
    if (response.status !== 200) throw refusal(response.status, url, label);
    if (type?.startsWith('text/html')) {
      throw new RiffleError('FILE', `${url.host} sent a web page for ${label}.`, {
        hint: "Use the file's raw or download link. A page may also mean that the server wants you to sign in.",
      });
    }
    return {
      label,
      size: length === undefined ? undefined : Number(length),
      body: whole(response, url, label, signal),
    };
  }
  throw limitError('redirects', `The download of ${label}`, { hint: 'Use the address of the file itself.' });
}
