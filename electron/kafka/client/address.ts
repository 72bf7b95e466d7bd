import { isIPv6 } from 'node:net';
import { RiffleError } from '../../../shared/errors.ts';

export interface Address {
  readonly host: string;
  readonly port: number;
}

const DEFAULT_PORT = 9092;
const SCHEME = /^([a-z_]+):\/\//i;
const SECURE_SCHEME = /ssl|sasl|tls|^https$/i;
const HOST_AND_PORT = /^(?:\[(?<ipv6>[^\]]+)\]|(?<name>[\p{L}\p{N}_.-]+))(?::(?<port>\d{1,5}))?\/?$/u;
const HINT = 'Write each broker as host:port, such as localhost:9092, with commas between them.';

export function formatAddress({ host, port }: Address): string {
  return isIPv6(host) ? `[${host}]:${port}` : `${host}:${port}`;
}

/** Takes what people paste: a listener's `PLAINTEXT://` prefix, IPv6 literals, spaces, a missing port. */
export function parseBootstrap(text: string): Address[] {
  // The text is not quoted back, as what stands before the @ may be a password.
  if (text.includes('@')) {
    throw new RiffleError('INVALID_ADDRESS', 'A broker address cannot hold a user name or password.', { hint: HINT });
  }
  const entries = text.split(/[\s,]+/).filter(Boolean);
  if (entries.length === 0) throw new RiffleError('INVALID_ADDRESS', 'No broker address was given.', { hint: HINT });
  return entries.map(parseAddress);
}

function parseAddress(entry: string): Address {
  if (SECURE_SCHEME.test(SCHEME.exec(entry)?.[1] ?? '')) {
    throw new RiffleError('UNSUPPORTED', `"${entry}" asks for TLS or SASL, and Riffle connects in plain text only.`, {
      hint: "Use the address of the cluster's PLAINTEXT listener.",
    });
  }
  const bare = entry.replace(SCHEME, '');
  if (isIPv6(bare)) return { host: bare, port: DEFAULT_PORT };

  const { ipv6, name, port: digits } = HOST_AND_PORT.exec(bare)?.groups ?? {};
  const host = ipv6 !== undefined && isIPv6(ipv6) ? ipv6 : name;
  const port = Number(digits ?? DEFAULT_PORT);
  if (host === undefined || /^\d+$/.test(host) || port < 1 || port > 65_535) {
    throw new RiffleError('INVALID_ADDRESS', `"${entry}" is not a broker address.`, { hint: HINT });
  }
  return { host: host.toLowerCase(), port };
}
