import { generateKeyPairSync, randomBytes } from 'node:crypto';
import { isIP } from 'node:net';
import forge from 'node-forge';

const { md, pki } = forge;
const DAY_MILLIS = 86_400_000;
const ALT_NAME_TYPES = { dns: 2, ip: 7 };

/** Both in PEM. The key is PKCS#8, not encrypted. */
export interface Identity {
  readonly certificate: string;
  readonly key: string;
}

export interface CertificateOptions {
  /** The certificate signs itself if there is none. */
  readonly issuer?: Identity;
  readonly isAuthority?: boolean;
  readonly hosts?: readonly string[];
  /** How long it lasts from now. Below zero, it has expired. */
  readonly days?: number;
}

/** A throwaway certificate for tests, with a new key. */
export function issueCertificate(commonName: string, options: CertificateOptions = {}): Identity {
  const { issuer, isAuthority = false, hosts = [], days = 30 } = options;
  const { publicKey, privateKey: key } = generateKeyPairSync('rsa', {
    modulusLength: 2048,
    publicKeyEncoding: { type: 'spki', format: 'pem' },
    privateKeyEncoding: { type: 'pkcs8', format: 'pem' },
  });
  const certificate = pki.createCertificate();
  certificate.publicKey = pki.publicKeyFromPem(publicKey);
  certificate.serialNumber = `01${randomBytes(8).toString('hex')}`;
  certificate.validity.notBefore = new Date(Date.now() + Math.min(days - 1, -1) * DAY_MILLIS);
  certificate.validity.notAfter = new Date(Date.now() + days * DAY_MILLIS);
  certificate.setSubject([{ name: 'commonName', value: commonName }]);
  certificate.setIssuer((issuer ? pki.certificateFromPem(issuer.certificate) : certificate).subject.attributes);
  const altNames = hosts.map((host) =>
    isIP(host) ? { type: ALT_NAME_TYPES.ip, ip: host } : { type: ALT_NAME_TYPES.dns, value: host },
  );
  certificate.setExtensions([
    { name: 'basicConstraints', cA: isAuthority },
    ...(hosts.length > 0 ? [{ name: 'subjectAltName', altNames }] : []),
  ]);
  certificate.sign(pki.privateKeyFromPem(issuer?.key ?? key), md.sha256.create());
  return { certificate: pki.certificateToPem(certificate), key };
}
