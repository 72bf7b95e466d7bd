import { createPrivateKey, type KeyObject, X509Certificate } from 'node:crypto';
import forge from 'node-forge';

const { asn1, pkcs12, pki, util } = forge;

export interface Pkcs12Contents {
  readonly certificates: readonly X509Certificate[];
  readonly keys: readonly KeyObject[];
}

/**
 * Undefined if the password is wrong. Node's own `pfx` option reads no trust store, refuses the ciphers of Java 8,
 * and would trust the client's issuers to sign for servers.
 */
export function readPkcs12(bytes: Buffer, password: string): Pkcs12Contents | undefined {
  const store = asn1.fromDer(bytes.toString('latin1'), false);
  try {
    return contentsOf(open(store, password));
  } catch (error) {
    if (/password|decrypt/i.test((error as Error).message)) return undefined;
    throw error;
  }
}

function open(store: forge.asn1.Asn1, password: string): forge.pkcs12.Pkcs12Pfx {
  try {
    return pkcs12.pkcs12FromAsn1(store, false, password);
  } catch (error) {
    const utf8 = util.encodeUtf8(password);
    if (utf8 === password || (error as Error).message.includes('MAC')) throw error;
    // The checksum, which has just passed, takes the password as UTF-16 and AES as UTF-8. forge gives both the same.
    return pkcs12.pkcs12FromAsn1({ ...store, value: store.value.slice(0, 2) }, false, utf8);
  }
}

/** forge parses only RSA, and leaves anything else as ASN.1. */
function contentsOf({ safeContents }: forge.pkcs12.Pkcs12Pfx): Pkcs12Contents {
  const der = (value: forge.asn1.Asn1): Buffer => Buffer.from(asn1.toDer(value).getBytes(), 'latin1');
  const certificates: X509Certificate[] = [];
  const keys: KeyObject[] = [];
  for (const bag of safeContents.flatMap(({ safeBags }) => safeBags)) {
    if (bag.type === pki.oids.certBag) {
      certificates.push(new X509Certificate(der(bag.cert ? pki.certificateToAsn1(bag.cert) : bag.asn1)));
    } else {
      keys.push(
        createPrivateKey(bag.key ? pki.privateKeyToPem(bag.key) : { key: der(bag.asn1), format: 'der', type: 'pkcs8' }),
      );
    }
  }
  return { certificates, keys };
}
