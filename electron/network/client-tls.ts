import { createHash } from 'node:crypto';
import { createSecureContext, rootCertificates, type SecureContext, type SecureContextOptions } from 'node:tls';
import type { TlsSettings } from '../../shared/kafka-settings.ts';
import { badKeyFile, type KeyFile, openKeyFile, readKeyFile } from './key-file.ts';

export interface TlsSecrets {
  /** The passphrase of the client's key or PKCS#12 file. */
  readonly key?: string;
  /** The password of a PKCS#12 `caFile`. */
  readonly trustStore?: string;
}

export interface TlsOptions extends TlsSettings {
  /** Trusts the public authorities as well as those of `caFile`. */
  readonly alsoPublic?: boolean;
}

/** Whom to trust, and who to be. */
export interface ClientTls {
  readonly context: SecureContext;
  readonly hasIdentity: boolean;
}

const MAX_REMEMBERED = 16;
/** By a digest of all that went into each, since opening a store is slow by design. */
const remembered = new Map<string, Promise<SecureContext>>();

/** Reads the files each time, so that a long read picks up a renewed certificate. */
export async function loadClientTls(options: TlsOptions, secrets: TlsSecrets = {}): Promise<ClientTls> {
  const { caFile, certificateFile, keyFile, alsoPublic = false } = options;
  if (keyFile && !certificateFile) {
    throw badKeyFile('There is a key file, but no client certificate.', 'Add the certificate that goes with the key.');
  }
  const ca = caFile ? await readKeyFile('CA file', caFile) : undefined;
  const certificate = certificateFile ? await readKeyFile('certificate file', certificateFile) : undefined;
  const key = keyFile ? await readKeyFile('key file', keyFile) : undefined;

  const build = async (): Promise<SecureContext> => {
    const trust = ca && (await trustOf(ca, secrets.trustStore, alsoPublic));
    const identity = certificate && (await identityOf(certificate, key, secrets.key));
    try {
      return createSecureContext({ ...trust, ...identity });
    } catch (error) {
      const message = `TLS cannot use these certificates (${(error as NodeJS.ErrnoException).code}).`;
      throw badKeyFile(message, 'Use an RSA key of at least 2,048 bits, or an elliptic-curve key.');
    }
  };
  const files = [ca, certificate, key].map((file) => [file?.label, file?.bytes.toString('base64')]);
  const inputs = JSON.stringify([files, secrets.key, secrets.trustStore, alsoPublic]);
  const digest = createHash('sha256').update(inputs).digest('hex');
  const context = remembered.get(digest) ?? build();
  if (remembered.size > MAX_REMEMBERED) remembered.clear();
  remembered.set(digest, context);
  return { context: await context, hasIdentity: certificate !== undefined };
}

async function trustOf(
  file: KeyFile,
  password: string | undefined,
  alsoPublic: boolean,
): Promise<SecureContextOptions> {
  const { certificates } = await openKeyFile(file, password);
  if (certificates.length === 0) throw holdsNoCertificate(file);
  // As in a Java trust store, an intermediate or the server's own certificate is as good as a root.
  return { ca: [...certificates.map(String), ...(alsoPublic ? rootCertificates : [])], allowPartialTrustChain: true };
}

async function identityOf(
  file: KeyFile,
  keyFile: KeyFile | undefined,
  password?: string,
): Promise<SecureContextOptions> {
  const contents = await openKeyFile(file, password);
  const { certificates } = contents;
  if (certificates.length === 0) throw holdsNoCertificate(file);

  const { label } = keyFile ?? file;
  const [key, ...otherKeys] = (keyFile ? await openKeyFile(keyFile, password) : contents).keys();
  if (!key) throw badKeyFile(`There is no private key in ${label}.`, 'Set the key file to the one that holds it.');
  if (otherKeys.length > 0) {
    throw badKeyFile(`There is more than one private key in ${label}.`, 'Export the one to use to a file of its own.');
  }
  const own = certificates.find((certificate) => certificate.checkPrivateKey(key));
  if (!own) {
    const message = `The private key in ${label} does not match the certificate in ${file.label}.`;
    throw badKeyFile(message, 'Use the key that the certificate was issued for.');
  }
  if (Date.parse(own.validTo) < Date.now()) {
    const day = new Date(own.validTo).toISOString().slice(0, 10);
    throw badKeyFile(`The client certificate in ${file.label} expired on ${day}.`, 'Have it renewed.');
  }
  const chain = [own, ...certificates.filter((certificate) => certificate !== own)];
  return { cert: chain.join(''), key: key.export({ type: 'pkcs8', format: 'pem' }) };
}

function holdsNoCertificate({ label }: KeyFile): Error {
  const hint = 'Use a PEM file with a "-----BEGIN CERTIFICATE-----" line, or a PKCS#12 store.';
  return badKeyFile(`There is no certificate in ${label}.`, hint);
}
