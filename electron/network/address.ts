import { isIPv4, isIPv6 } from 'node:net';
import { RiffleError } from '../../shared/errors.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

const HOST_AND_PORT = /^(?:\[(?<ipv6>[^\]]+)\]|(?<name>[\p{L}\p{N}_.-]+))(?::(?<port>\d{1,5}))?\/?$/u;

export function formatAddress({ host, port }: Address): string {
  return host.includes(':') ? `[${host}]:${port}` : `${host}:${port}`;
}

/** Undefined if `text` is not a host with an optional port. */
export function parseHostAndPort(text: string, defaultPort: number): Address | undefined {
  const groups = HOST_AND_PORT.exec(text)?.groups;
  if (!groups) return isIPv6(text) ? { host: text.toLowerCase(), port: defaultPort } : undefined;
  const { ipv6, name, port: digits } = groups;
  const host = ipv6 !== undefined && isIPv6(ipv6) ? ipv6 : name;
  const port = Number(digits ?? defaultPort);
  if (host === undefined || /^\d+$/.test(host) || port < 1 || port > 65_535) return undefined;
  return { host: host.toLowerCase(), port };
}

/** `subject` starts a sentence. The text is never quoted back, as it may hold a secret. */
export function parseHttpUrl(text: string | URL, subject: string): URL {
  const url = URL.canParse(String(text)) ? new URL(text) : undefined;
  if (url?.protocol !== 'http:' && url?.protocol !== 'https:') {
    throw new RiffleError('INVALID_SETTINGS', `${subject} is not a web address.`, {
      hint: 'Start it with https:// or http://.',
    });
  }
  if (url.username || url.password) {
    throw new RiffleError('INVALID_SETTINGS', `${subject} cannot hold a user name or password.`, {
      hint: 'Enter them in their own fields.',
    });
  }
  return url;
}

export function addressOf({ protocol, hostname, port }: URL): Address {
  return { host: hostname.replace(/^\[|\]$/g, ''), port: Number(port || (protocol === 'https:' ? 443 : 80)) };
}

export function isLoopback({ host }: Address): boolean {
  return host === 'localhost' || host === '::1' || (isIPv4(host) && host.startsWith('127.'));
}
