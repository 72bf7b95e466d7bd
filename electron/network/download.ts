import { STATUS_CODES } from 'node:http';
import { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { percentDecoded, splitUrl } from '../../shared/url-credentials.ts';
import { anySignal } from '../system/signals.ts';
import { parseHttpUrl } from './address.ts';
import { credentials } from './credentials.ts';
import { HttpStreams } from './http-streams.ts';
import { type Attempt, extentOf, resumedBody } from './resumed-body.ts';

export interface Download {
  /** The file's name, or else the host. Credentials and the query, which may be signed, are never shown. */
  readonly label: string;
  readonly size: number | undefined;
  /** Throws if the download is cut or stalls, and cannot be resumed. */
  readonly body: AsyncIterable<Buffer>;
}

const PATIENCE = { millis: 30_000 };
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

/** Follows redirects. Credentials go only to the server that they name. */
async function get(
  { url: first, authorization }: ReturnType<typeof parseAddress>,
  more: Readonly<Record<string, string>>,
  label: string,
  signal: AbortSignal,
): Promise<Attempt & { readonly url: URL }> {
  let url = first;
  for (let redirects = 0; redirects <= LIMITS.redirects.max; redirects++) {
    const credential = authorization && url.origin === first.origin && { authorization };
    const request = {
      url,
      headers: { 'user-agent': 'Riffle', ...more, ...credential },
      onlyHttp1: true,
      patience: PATIENCE,
    };
    const connection = new AbortController();
    const response = await new HttpStreams().open(request, anySignal(signal, connection.signal));
    const { location } = response.headers;
    if (!REDIRECTS.includes(response.status) || !location)
      return { ...response, url, hangUp: () => connection.abort() };
    connection.abort();
    url = redirected(url, location, label);
  }
  throw limitError('redirects', `The download of ${label}`, { hint: 'Use the address of the file itself.' });
}

/** A GET that lasts until `signal` aborts. */
export async function download(text: string, signal: AbortSignal): Promise<Download> {
  const address = parseAddress(text);
  const label = percentDecoded(address.url.pathname.split('/').at(-1) ?? '') || address.url.host;
  const response = await get(address, {}, label, signal);
  const { status, url, headers } = response;
  if (status !== 200) throw refusal(status, url, label);
  if (headers['content-type']?.startsWith('text/html')) {
    throw new RiffleError('FILE', `${url.host} sent a web page for ${label}.`, {
      hint: "Use the file's raw or download link. A page may also mean that the server wants you to sign in.",
    });
  }
  // From the first address, as the one that it led to may be signed for a short while.
  const body = resumedBody(response, (range) => get(address, range, label, signal), label, signal);
  return { label, size: extentOf(response)?.size, body };
}
