import { RiffleError } from '../../../shared/errors.ts';
import type { KafkaSettings } from '../../../shared/kafka-settings.ts';
import { type Address, parseHostAndPort } from '../../network/address.ts';

export { type Address, formatAddress } from '../../network/address.ts';

type Security = Pick<KafkaSettings, 'tls' | 'sasl'>;

const DEFAULT_PORT = 9092;
const SCHEME = /^([a-z_]+):\/\//i;
const HINT = 'Write each broker as host:port, such as localhost:9092, with commas between them.';

/** Takes what people paste: a listener's `PLAINTEXT://` prefix, IPv6 literals, spaces, a missing port. */
export function parseBootstrap(text: string, security: Security = {}): Address[] {
  refuseCredentials(text);
  const entries = text.split(/[\s,]+/).filter(Boolean);
  if (entries.length === 0) throw new RiffleError('INVALID_ADDRESS', 'No broker address was given.', { hint: HINT });
  return entries.map((entry) => parseBrokerAddress(entry, security));
}

export function parseBrokerAddress(entry: string, { tls, sasl }: Security): Address {
  refuseCredentials(entry);
  const scheme = SCHEME.exec(entry)?.[1] ?? '';
  const lacking = (!tls && /ssl|tls|^https$/i.test(scheme) && 'TLS') || (!sasl && /sasl/i.test(scheme) && 'SASL');
  if (lacking) {
    throw new RiffleError('INVALID_SETTINGS', `"${entry}" asks for ${lacking}, which this connection does not use.`, {
      hint: `Set up ${lacking} for the connection.`,
    });
  }
  const address = parseHostAndPort(entry.replace(SCHEME, ''), DEFAULT_PORT);
  if (!address) throw new RiffleError('INVALID_ADDRESS', `"${entry}" is not a broker address.`, { hint: HINT });
  return address;
}

/** The text is not quoted back, as what stands before the @ may be a password. */
function refuseCredentials(text: string): void {
  if (!text.includes('@')) return;
  throw new RiffleError('INVALID_ADDRESS', 'A broker address cannot hold a user name or password.', { hint: HINT });
}
