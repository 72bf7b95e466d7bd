import { excerpt } from '../../../shared/values/cast.ts';
import { ValueError } from '../../../shared/values/value.ts';

/** Each part as it was written. */
export interface Uri {
  readonly scheme?: string;
  readonly host?: string;
  readonly port?: number;
  readonly path?: string;
  readonly query?: string;
  readonly fragment?: string;
}

const PARTS = /^(?:([^:/?#]*):)?((?:\/\/([^/?#]*))?([^?#]*)(?:\?([^#]*))?)(?:#([^#]*))?$/;
const SCHEME = /^[a-z][a-z\d+.-]*$/i;
export const BAD_ESCAPE = /%(?![\da-f]{2})/i;
const ILLEGAL = /[\p{Cc}\p{Z}"<>\\^`{|}]/u;
const BRACKET = /[[\]]/;
const SERVER = /^(?:[^@[\]]*@)?(\[[\da-f.]*:[\da-f:.]+(?:%[\w.]+)?\]|[a-z\d.-]+)(?::(\d*))?$/i;

function isHost(host: string): boolean {
  if (host.startsWith('[')) return URL.canParse(`http://${host.replace(/%.*/, ']')}`);
  if (/^\d+(\.\d+){3}$/.test(host)) return host.split('.').every((byte) => Number(byte) <= 255);
  const labels = host.replace(/\.$/, '').split('.');
  return labels.every((label) => !/^$|^-|-$/.test(label)) && (labels.length === 1 || /^[a-z]/i.test(labels.at(-1)!));
}

/** An authority that is not a host name or an address, as with an underscore, is valid but has neither part. */
function serverOf(authority: string): Pick<Uri, 'host' | 'port'> {
  const [, host, digits] = SERVER.exec(authority) ?? [];
  const port = digits ? Number(digits) : undefined;
  return host && isHost(host) && (port ?? 0) < 2 ** 31 ? { host, port } : {};
}

/** By RFC 2396, as java.net.URI reads it. The URL class would add to the parts and rewrite them. */
export function parseUri(text: string): Uri {
  const [matched, scheme, rest, authority, path = '', query, fragment] = PARTS.exec(text) ?? [];
  if (matched !== undefined && !ILLEGAL.test(text) && !BAD_ESCAPE.test(text) && SCHEME.test(scheme ?? 'none')) {
    if (scheme && rest && !rest.startsWith('/')) return { scheme, fragment };
    const server = serverOf(authority ?? '');
    const isCutShort = (scheme !== undefined && rest === '') || (rest === '//' && fragment === undefined);
    const hasStrayBracket = BRACKET.test(path) || (!server.host && BRACKET.test(authority ?? ''));
    if (!isCutShort && !hasStrayBracket) return { scheme, ...server, path, query, fragment };
  }
  throw new ValueError(`"${excerpt(text)}" is not a valid URL`);
}
