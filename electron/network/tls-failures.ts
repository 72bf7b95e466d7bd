import type { PeerCertificate } from 'node:tls';
import type { RiffleError } from '../../shared/errors.ts';
import { type Address, formatAddress } from './address.ts';
import { ConnectionError, TransientError } from './failures.ts';

/** OpenSSL and Electron's BoringSSL name the same alerts with different prefixes. */
const CLIENT_CERTIFICATE_ALERT = /CERTIFICATE_REQUIRED|ALERT_(\w*CERTIFICATE|UNKNOWN_CA|ACCESS_DENIED)/;
const UNKNOWN_ISSUER = /SELF_SIGNED_CERT|UNABLE_TO_GET_ISSUER|UNABLE_TO_VERIFY_LEAF|CERT_(UNTRUSTED|SIGNATURE_FAILURE)/;
const NOT_TLS = /WRONG_VERSION_NUMBER|PACKET_LENGTH_TOO_LONG/;
const TURN_TLS_OFF = 'Turn TLS off, or use a port that has it.';

function refusal(message: string, hint: string): ConnectionError {
  return new ConnectionError('TLS', message, { hint, step: 'tls' });
}

/** An error that TLS reports once the handshake seems done: version 1.3 refuses a client's certificate that late. */
export function isTlsAlert({ code = '' }: NodeJS.ErrnoException): boolean {
  return CLIENT_CERTIFICATE_ALERT.test(code);
}

export function tlsFailure(address: Address, error: NodeJS.ErrnoException, hasIdentity: boolean): RiffleError {
  const where = formatAddress(address);
  const reason = `${error.code} ${error.message}`;
  if (isTlsAlert(error)) {
    return hasIdentity
      ? refusal(
          `${where} refused the client certificate.`,
          'Use one that is in date, from a CA that the server trusts.',
        )
      : refusal(`${where} needs a client certificate.`, 'Add your certificate and its key to the TLS settings.');
  }
  if (UNKNOWN_ISSUER.test(reason)) {
    const hint = "Set the CA file to the certificate of the authority that signed the server's.";
    return refusal(`The certificate of ${where} is not signed by a trusted authority.`, hint);
  }
  if (/CERT_HAS_EXPIRED|CERT_NOT_YET_VALID/.test(reason)) {
    const state = reason.includes('EXPIRED') ? 'has expired' : 'is not valid yet';
    const hint = "Check this computer's clock. If it is right, the server or its CA needs a new certificate.";
    return refusal(`The certificate of ${where} ${state}.`, hint);
  }
  if (NOT_TLS.test(reason)) return refusal(`${where} does not speak TLS.`, TURN_TLS_OFF);
  const hint = 'Check that the server offers TLS 1.2 or later, and whether it needs a client certificate.';
  // A network that fails, or a server that is stopping, ends up here too.
  return new TransientError('TLS', `TLS with ${where} failed (${error.code ?? error.message}).`, { hint, step: 'tls' });
}

export function wrongName(host: string, { subjectaltname, subject }: PeerCertificate): RiffleError {
  const names = subjectaltname?.replace(/DNS:|IP Address:/g, '') ?? subject?.CN ?? 'no name';
  const hint = 'Connect by one of those names. Behind a port-forward, map that name to the local address.';
  return refusal(`The server's certificate is for ${names}, not for ${host}.`, hint);
}

/** A broker that is restarting behind a port-forward does the same, so this may pass. */
export function handshakeCutShort(address: Address): RiffleError {
  const message = `${formatAddress(address)} hung up on the TLS handshake, as a port without TLS does.`;
  const hint = `${TURN_TLS_OFF} If this one has, check any port-forward on the way.`;
  return new TransientError('TLS', message, { hint, step: 'tls' });
}

/** The alert that would say why can be lost as the connection is reset. */
export function droppedAfterHandshake(address: Address): RiffleError {
  const message = `${formatAddress(address)} hung up after the TLS handshake, as it would for lack of a good client certificate.`;
  return new TransientError('TLS', message, {
    hint: "Check the client certificate, and the server's log.",
    step: 'tls',
  });
}
