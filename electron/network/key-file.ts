import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import { readFile, stat } from 'node:fs/promises';
import { homedir } from 'node:os';
import type { RiffleError } from '../../shared/errors.ts';
import { LIMITS, limitError } from '../../shared/limits.ts';
import { fileError } from '../system/file-error.ts';
import { ConnectionError, restate } from './failures.ts';

/** A file of certificates or keys, in any format. */
export interface KeyFile {
  /** For the middle of a sentence: "the CA file ca.pem". */
  readonly label: string;
  readonly bytes: Buffer;
}

export interface KeyFileContents {
  readonly certificates: readonly X509Certificate[];
  /** Apart, since a CA file may hold a key that there is no passphrase for. */
  keys(): readonly KeyObject[];
}

const PEM_BLOCK = /-----BEGIN ([A-Z0-9 ]+)-----(.*?)-----END \1-----/gs;
const PEM_HEADER = /(?:Proc-Type|DEK-Info): [\w,-]+/g;
const JAVA_STORE_MAGIC = ['feedfeed', 'cececece'];
const ASN1_SEQUENCE = 0x30;
const ASN1_LONG_LENGTH = 0x80;
/** A PKCS#12 file opens with its version, after a length of at most four bytes. */
const PKCS12_VERSION = Buffer.from([0x02, 0x01, 0x03, ASN1_SEQUENCE]);
const FORMATS = 'Use a PEM file, with "-----BEGIN" lines, or a PKCS#12 store (.p12, .pfx).';

export function badKeyFile(message: string, hint: string): ConnectionError {
  return new ConnectionError('TLS', message, { hint, step: 'files' });
}

export async function readKeyFile(role: string, path: string): Promise<KeyFile> {
  const label = `the ${role} ${path}`;
  const expanded = path.replace(/^~(?=[/\\])/, homedir);
  try {
    const stats = await stat(expanded);
    if (!stats.isFile()) throw badKeyFile(`Could not read ${label}: it is not a file.`, FORMATS);
    if (stats.size > LIMITS.keyFileSize.max) throw limitError('keyFileSize', `The ${role} ${path}`, { hint: FORMATS });
    return { label, bytes: await readFile(expanded) };
  } catch (error) {
    throw restate(fileError(`read ${label}`, error), { step: 'files' });
  }
}

/** Goes by the contents, since a `.jks` from a recent Java is really PKCS#12. */
export async function openKeyFile(file: KeyFile, password = ''): Promise<KeyFileContents> {
  const { label, bytes } = file;
  if (JAVA_STORE_MAGIC.includes(bytes.toString('hex', 0, 4))) {
    const command = 'keytool -importkeystore -srckeystore OLD.jks -destkeystore NEW.p12 -deststoretype PKCS12';
    throw badKeyFile(`Could not read ${label}: it is a JKS store.`, `Convert it to PKCS#12: ${command}`);
  }
  try {
    // Text may start with the same byte, but no second byte of it is that high.
    if (bytes[0] !== ASN1_SEQUENCE || (bytes[1] ?? 0) < ASN1_LONG_LENGTH) return openPem(file, password);
    if (!bytes.subarray(0, 10).includes(PKCS12_VERSION)) {
      return { certificates: [new X509Certificate(bytes)], keys: () => [] };
    }
    const store = (await import('./pkcs12.ts')).readPkcs12(bytes, password);
    if (!store) throw locked(file, password);
    return { certificates: store.certificates, keys: () => store.keys };
  } catch (error) {
    throw error instanceof ConnectionError ? error : damaged(file);
  }
}

function openPem(file: KeyFile, passphrase: string): KeyFileContents {
  // PEM is ASCII, so that UTF-16 only adds zeros to it.
  const text = file.bytes.toString('latin1').replaceAll('\0', '');
  const blocks = [...text.matchAll(PEM_BLOCK)].map(([, type = '', body = '']) => ({ type, pem: tidyPem(type, body) }));
  // One cut off before its end line must not go unnoticed.
  if (blocks.length !== text.split('-----BEGIN ').length - 1) throw damaged(file);
  const openKey = (key: string): KeyObject => {
    try {
      return createPrivateKey({ key, passphrase });
    } catch {
      throw key.includes('ENCRYPTED') ? locked(file, passphrase) : damaged(file);
    }
  };
  return {
    certificates: blocks.filter(({ type }) => type.endsWith('CERTIFICATE')).map(({ pem }) => new X509Certificate(pem)),
    keys: () => blocks.filter(({ type }) => type.endsWith('PRIVATE KEY')).map(({ pem }) => openKey(pem)),
  };
}

/** Undoes the indentation and line breaks of a block that was copied out of YAML or a web page. */
function tidyPem(type: string, body: string): string {
  const headers = body.match(PEM_HEADER);
  const base64 = body.replace(PEM_HEADER, '').replace(/\s/g, '');
  const lines = [...(headers ? [...headers, ''] : []), ...(base64.match(/.{1,64}/g) ?? [])];
  return `-----BEGIN ${type}-----\n${lines.join('\n')}\n-----END ${type}-----\n`;
}

function locked({ label }: KeyFile, password: string): RiffleError {
  const problem = password ? 'the passphrase is wrong' : 'it needs a passphrase';
  return badKeyFile(`Could not open ${label}: ${problem}.`, 'Enter its passphrase in the TLS settings.');
}

function damaged({ label }: KeyFile): RiffleError {
  return badKeyFile(`Could not read ${label}: it is damaged, or in another format.`, FORMATS);
}
