import type { ConnectionStep } from '../../shared/connection-check.ts';
import { type ErrorCode, RiffleError } from '../../shared/errors.ts';
import { type Address, formatAddress } from './address.ts';

/** An error that can say at which step of connecting it arose. */
export class ConnectionError extends RiffleError {
  readonly step: ConnectionStep | undefined;

  constructor(code: ErrorCode, message: string, details: { hint?: string; step?: ConnectionStep } = {}) {
    super(code, message, details);
    this.step = details.step;
  }
}

/** A failure that may pass: a lost connection, a leader on the move. */
export class TransientError extends ConnectionError {}

/** Its time has been waited already. */
export class Silence extends TransientError {}

const CHECK_SERVER = 'Check that the server is running, and that the host and port are right.';
const CHECK_NETWORK = 'Check the host and port, and any VPN or firewall on the way.';

export function unreachable(message: string, hint: string, step?: ConnectionStep): TransientError {
  return new TransientError('UNREACHABLE', message, { hint, step });
}

export function invalidSettings(message: string, hint: string): ConnectionError {
  return new ConnectionError('INVALID_SETTINGS', message, { hint, step: 'settings' });
}

export function socketFailure(address: Address, error: NodeJS.ErrnoException): RiffleError {
  const where = formatAddress(address);
  if (error.syscall === 'getaddrinfo') {
    const hint = 'Check its spelling, and your VPN or DNS.';
    return unreachable(`The host name "${address.host}" was not found.`, hint, 'lookup');
  }
  if (error.code === 'ECONNREFUSED') return unreachable(`${where} refused the connection.`, CHECK_SERVER, 'connect');
  if (isHangUp(error)) return closedByPeer(address);
  return unreachable(`${where} cannot be reached (${error.code ?? error.message}).`, CHECK_NETWORK, 'connect');
}

export function isHangUp({ code }: NodeJS.ErrnoException): boolean {
  return code === 'ECONNRESET' || code === 'EPIPE';
}

export function closedByPeer(address: Address): TransientError {
  const hint = 'Check the port, whether it needs TLS or a client certificate, and any port-forward on the way.';
  return unreachable(`${formatAddress(address)} closed the connection.`, hint);
}

export function silence(address: Address, millis: number, step?: ConnectionStep): TransientError {
  const message = `${formatAddress(address)} did not answer within ${millis / 1000} seconds.`;
  return new Silence('UNREACHABLE', message, { hint: CHECK_NETWORK, step });
}

/** The same failure, as part of something larger. One that may pass still may. */
export function restate(
  error: RiffleError,
  changes: { code?: ErrorCode; message?: string; hint?: string; step?: ConnectionStep },
): ConnectionError {
  const { code = error.code, message = error.message, hint = error.hint, step = stepOf(error) } = changes;
  return new (error instanceof TransientError ? TransientError : ConnectionError)(code, message, { hint, step });
}

export function stepOf(error: unknown): ConnectionStep | undefined {
  if (error instanceof ConnectionError) return error.step;
  return error instanceof RiffleError ? stepOf(error.cause) : undefined;
}

const MAX_QUOTE_LENGTH = 300;

/** As they are, and as a server's escaping for JSON or a URL leaves them. The longest first, as one may hold another. */
function spellingsOf(secrets: readonly string[]): string[] {
  return secrets
    .filter(Boolean)
    .flatMap((secret) => {
      const inForm = new URLSearchParams({ '': secret }).toString().slice(1);
      return [secret, JSON.stringify(secret).slice(1, -1), inForm, encodeURIComponent(secret)];
    })
    .sort((a, b) => b.length - a.length);
}

/** A server's own words, to end a sentence with. They are left out if they repeat one of `secrets`. */
export function serverSays(words: unknown, secrets: readonly string[]): string {
  if (typeof words !== 'string' || spellingsOf(secrets).some((secret) => words.includes(secret))) return '';
  const line = words.replace(/[\s\p{Cc}]+/gu, ' ').trim();
  return line ? ` ("${line.slice(0, MAX_QUOTE_LENGTH)}")` : '';
}

const MAX_MESSAGE_LENGTH = 4_000;

/** A server's whole message, fit to be shown. */
export function withoutSecrets(words: string, secrets: readonly string[]): string {
  return spellingsOf(secrets)
    .reduce((text, secret) => text.replaceAll(secret, '***'), words)
    .trim()
    .slice(0, MAX_MESSAGE_LENGTH);
}

/** `server` starts the sentence. */
export function redirection(server: string, status: number): RiffleError {
  const hint = 'Riffle follows no redirect, as it would take the credentials along. Enter the final URL.';
  return new RiffleError('INVALID_SETTINGS', `${server} redirects elsewhere (${status}).`, { hint });
}
